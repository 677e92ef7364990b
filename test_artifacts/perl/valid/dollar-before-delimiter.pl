my $path = shift // '';
print 1 if $path =~ m(/$);
print 2 if ($path =~ m[\.txt$]);
print 3 if ($path =~ m#"$#);
print <<"END" . "(";
it's done ]
END
