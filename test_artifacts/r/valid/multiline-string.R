query <- paste("select (
  # not a comment
", 'it\'s')
value <- items[order[1]] + table[[keys[2]]]
twice <- \(x) x * 2 # doubles :)
