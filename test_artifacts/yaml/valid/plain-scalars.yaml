title: The baker's 3" tin (large
range: from [0 to 1)
steps:
  - 1) mix }
  - a long line that goes
    "on to the next
