table = {
    "a":
    1,
}
if table: pass
class Empty: ...
last = lambda v: v[1:
]
