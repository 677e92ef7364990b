my @names = @ARGV;
print <<"END";
1) Names: @{[ join(", ", @names ]}
END
