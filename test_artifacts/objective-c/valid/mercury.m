:- module marks.
% 1) it's Mercury
opener(0'().
