case "$1"
in
  start|up) echo starting ;;
  (stop) echo stopping ;;
  -[a-z]*) echo flag ;&
  *) echo other
esac
