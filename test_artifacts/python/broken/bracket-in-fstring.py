def describe(order):
    lines = order["lines"]
    if not lines:
        return "empty :("
    first = f"first: {lines[0} of {len(lines)}"
    return first.upper()


def show(order):
    print(describe(order))
