let wrap<'T> (item: 'T) = [| item |]
let opener = '('
let quote' = ['"']
let ``it's 1) a test`` () = wrap opener
