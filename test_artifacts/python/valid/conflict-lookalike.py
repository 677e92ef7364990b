"""
Options
=======
>>> print("(")
"""
