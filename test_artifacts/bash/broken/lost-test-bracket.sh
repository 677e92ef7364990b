if [ -x /usr/bin/editor ]; then
  editor=editor
elif [ -x /usr/bin/vi; then
  editor=vi
fi
