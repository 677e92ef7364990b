setopt extended_glob
files=( **/*.txt(#qN.om[1,3]) )
[[ $name == (#i)readme* ]] && print found
print -l (#i)notes*(N) ${(M)files:#*draft*}
