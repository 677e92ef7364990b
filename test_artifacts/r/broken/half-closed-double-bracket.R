column_means <- function(frame) {
  out <- list()
  for (name in names(frame)) {
    values <- frame[[name]
    out[[name]] <- mean(values, na.rm = TRUE)
  }
  out
}

print(column_means(cars))
