=begin
1) it's a note {
=end
puts DATA.read
__END__
free text ( with a " mark
