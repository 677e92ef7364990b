$text = @"
hello
  "@
