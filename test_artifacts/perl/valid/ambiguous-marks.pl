use strict;
sub one($) { 1 }
sub two :prototype(\[$@]$) ($x, $) { 2 }
my $three = sub ($) { 3 };
sub base : Chained(/) PathPart(
    it's \)
) { print $out<<"END" }
(
END
method y { return @y; }
my @groups = (split(/ /, ${(}), split ' ', $));
print "Perl ${]} for $main'user, \${ and $h{'}'} $h->{a}{b} @{[ join \"(\", @y ]}\n" if $^] < 6;
local *SEPARATOR = *";
my $bits = (1<<index($all, $_)) | $bits<<SHIFT;
my $rate = ($i++ / 2) + $#{$list} / 3 + ($? / 256);
my @files = (<lib/*.pm>, < a"b >);
for (@files) {
    if ($_) { next }
    /=/ and next;
    s{(} # a note )
     {[}gx;
    print qq{a {b} ( @{[ map { "$_(" } @y ]}}, q #note
      (it's);
}
my @words = map { lc } /(\w+)"/g;
&main'old(1);
print $out <<~EOT, <<'RAW';
    it's ( ${\ join(")", @y)}
    EOT
@{[ (
RAW
format STDOUT =
@<<< it's (
$rate
.

=head1 Notes

1) it's prose

=cut

1; __END__
it's (
