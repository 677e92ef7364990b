\ It's Forth
: greet ( -- ) ." hello (" ;
