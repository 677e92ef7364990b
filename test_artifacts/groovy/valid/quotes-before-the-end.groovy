assert '''it='a'''' == """it="a""""
_ * _./.+(/
matches /a[(]/
println(total / (count / 2))
