"""One text in, one FileResult out."""
