use Test::More;
like ')', qr/[)]/, q{it's a closer};
done_testing;
