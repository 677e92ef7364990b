count() { echo $#; }
size() { echo ${#1} ${1##*/}; }
n=$(( 16#ff + 1 ))
tag=$(echo item#4)
# it's only this line that is a comment :)
