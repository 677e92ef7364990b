def report(items)
  <<~TEXT
    1) Items
    #{items.join(", "}
  TEXT
end
