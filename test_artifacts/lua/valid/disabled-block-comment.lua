---[[
print("live (")
--]]
--[ not long (
--[[ outer [[ inner ]]
print(#arg)
