my $text = shift;
$text =~ s{\(+}{[}g if $text;
$text =~ s(") <'>;
$text =~ tr/([{/)/;
$text =~ s#^/\)##;
$text =~ y/"//d;
