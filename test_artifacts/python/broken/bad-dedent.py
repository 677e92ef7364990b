def summarize(rows):
    total = 0
    for row in rows:
        if row.active:
            total += row.amount
      count = len(rows)
    return total / count


def main():
    print(summarize([]))
