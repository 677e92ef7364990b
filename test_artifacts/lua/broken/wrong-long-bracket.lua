local text = [==[
hello
]=]
print(text)
