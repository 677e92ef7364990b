r <- "(first"
sep <- c(r, "[", letter = "{")
if (r == "(") print(sep) # that's it
