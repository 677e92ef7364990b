module A exposing (..)


point =
    { x = 1, y = 2 ]
