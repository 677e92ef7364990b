def path = $/
  a/b/* it's (open \
/$
println(path)
