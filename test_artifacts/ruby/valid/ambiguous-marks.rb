class Path
  def /(other) = join(other)
  def %(other) = self./(other)
  def `(command) = [:/, :%, :`, $', $", $/]
  def pattern(text) /([#{text}])/n end
  class <<self
    alias / join
  end
end
marks = [?(, ?", ?#, ?\), ?\C-[, ?/]
sign = marks.empty? ? "(" : ")"
sign = ready ?"(":")"
puts %Q_]})\"'._, %(a (b) #{c(")")} ]), %w[#{], %r!#{a}(!, %#(#
puts "#$"", "#{"#{"("}"}"
assert_match %r{<em>it's</em>}, text
assert_match /it's (/, text
width = 10
half = width /2
rest = width %(3)
sign <<"("
print <<eos, <<~`SHELL`
it's ( #{<<INNER}
)
INNER
eos
  echo ]
  SHELL
puts "two
lines"if half
puts """
it's (
"""
