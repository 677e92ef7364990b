val name = "x"
val script = $$"echo ${HOME and $${name.trim()}"
