openers = %w[( { < it's]
pattern = %r{\A[(]\d{2}/"}x
note = %q(one (two) ] ')
names = %i|a( b|
rest = (10 % 3) + (openers.size %(2))
