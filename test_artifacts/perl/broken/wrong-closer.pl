use strict;

my %routes = (
    home  => [qw(GET /)],
    login => [qw(GET POST /login)),
    about => [qw(GET /about)],
);

for my $name (sort keys %routes) {
    print "$name: @{ $routes{$name} }\n";
}
