parts=( ${(s:[:)line} ${(j:]:)words} )
if (( # > 0 )) { print some }
case $1 {
  (a|b)) print group ;;
  ((c|d)e) print nested ;;
}
