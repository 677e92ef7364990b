my @list = (1, 2, 3);
my $ref = \@list;
for my $i (0 .. $#list) { print $list[$#{$ref}], $#$ref; }
my $group = $);
local $" = '-';
print "old" if $] < 5.010;
