my $self = shift;
my $url = "$self->{scheme://localhost/";
print $url;
