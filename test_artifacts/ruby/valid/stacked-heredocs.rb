show(<<~FIRST.strip, <<-'SECOND', [1, 2])
  it's #{items.map { |i| "(#{i}" }.join} ]
FIRST
  raw #{ never closed
  SECOND
list = []
list << ITEM
