use strict;
use Test::More;

is(length('abc'), 3;
done_testing;
