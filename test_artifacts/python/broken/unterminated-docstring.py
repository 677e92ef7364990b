def area(w, h):
    """Return the area.
    return w * h


def perimeter(w, h):
    """Return the perimeter."""
    return 2 * (w + h)


print(area(2, 3), perimeter(2, 3))
