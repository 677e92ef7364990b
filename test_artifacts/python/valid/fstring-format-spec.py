n, w = 5, 8
print(f"{n:#x} {n:'>{w}} {n:(^9} {{ {n!r} \N{BULLET}")
