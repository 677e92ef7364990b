module A exposing (..)

{- outer {- inner -}

one =
    1
