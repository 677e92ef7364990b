a <- r"(a " and a ))"
b <- R'---[it's ]' (]---'
d <- c(r"{C:\dir\}", r"(\d+[)")
