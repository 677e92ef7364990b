my %point = (x => 1, y => 2, s => 3);
print $point{y}, $point{s}, $point{q};
my $size = (-s $0) / 2;
my $shape = shift;
print $shape->y(1) if $shape and /^#\(/;
