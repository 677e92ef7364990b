#!/usr/bin/env lua (
local text = "one ( \z
              two \
three"
print(`{#text} \{ ( {f("}")}`)
