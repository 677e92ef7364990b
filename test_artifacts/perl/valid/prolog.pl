% It's Prolog :)
:- module(marks, [opener/1]).
/* 1) the openers */
opener(0'().
opener(0''').
opener('[').
mask(16'ff, "\x41\").
