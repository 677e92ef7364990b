version <- "3.4.1
name <- "bootstrap"
# the "name
