-module(a).

init(Args) ->
    {ok, {state, Args}.

stop() ->
    ok.
