type ('a, 'b) pair = { left : 'a; right : 'b }
let step n' = function
  | '(' -> (n' + 1)
  | '"' | '\'' | ']' -> n'
  | _ -> List.fold_left ( * ) 1 [n']
