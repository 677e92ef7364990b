local dirs = { [[C:\tools\]], [[it's (x86\]] }
print(dirs[#dirs]) -- last one :)
