REBOL [Title: "Marks"]
print {it's (}
