name=${1:t}
print "${name"
print done
