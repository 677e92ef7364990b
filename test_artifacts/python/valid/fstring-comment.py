n = 1
text = f"total {
    n + 1  # it's not over }"
} left"
