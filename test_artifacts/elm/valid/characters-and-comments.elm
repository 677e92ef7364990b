module A exposing (marks)

{- outer {- inner -} it's a comment ( -}


marks : List Char
marks =
    [ '(', '"', '\'', '}' ] -- 1) all of them
