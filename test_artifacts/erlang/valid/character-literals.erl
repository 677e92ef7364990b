-module(a).
-export([kind/1]).
kind($() -> open;
kind($") -> quote;
kind($%) -> {comment, $\\};
kind(C) when C =:= $]; C =:= $' -> other.
