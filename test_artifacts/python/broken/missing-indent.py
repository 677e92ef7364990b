class Queue:
    def __init__(self):
        self.items = []

    def pop(self):
        if not self.items:
        return None
        return self.items.pop(0)

    def push(self, item):
        self.items.append(item)
