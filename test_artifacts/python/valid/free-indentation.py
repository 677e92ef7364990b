def total(a, b):
    x = (a +
  b)
    y = a + \
 b
  # a stray comment
    s = """
  text
"""
    return x + y
