half = (total / 2) + (extra / 3)
parts = line.split /[,(]/
case line
when /\A"[^)]*#/ then puts half
end
ratio = sizes[0] / (sizes[1] / 2)
