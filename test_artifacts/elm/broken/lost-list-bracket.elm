module Page exposing (view)

import Html exposing (Html, div, h1, p, text)


view : String -> Html msg
view name =
    div []
        [ h1 [] [ text "Welcome :)" ]
        , p [] [ text (greeting name) ]


greeting : String -> String
greeting name =
    "Hello, " ++ name
