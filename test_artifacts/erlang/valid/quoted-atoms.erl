-module(a).
-export([tokens/0]).
%% 1) the parser's tokens
tokens() -> [{'(', "100%"}, {'it\'s', <<"ends in $">>}, #{'}' => 16#ff}].
