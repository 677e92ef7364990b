locals {
  # 1) it's literal
  a = "$${open"
  // also ]
  b = "%%{open" /* and { */
}
