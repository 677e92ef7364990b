--[==[ it's a note ]] (
]=] still a note ]==]
local text = [=[ grid[row[1]] " { ]=]
local list = { [[)]], [ [[key(]] ] = 1 }
print(text, list[list[1]])
