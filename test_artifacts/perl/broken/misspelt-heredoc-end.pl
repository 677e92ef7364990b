use strict;

sub banner {
    my ($name) = @_;
    return <<"BANNER";
Welcome, $name
Type help to begin
BANNERS
}

print banner('guest');
