#!/bin/bash
src=$1
dest=$2

if [ ! -d "$dest" ]; then
  echo "creating $dest
  mkdir -p "$dest"
fi

for f in "$src"/*.log; do
  cp "$f" "$dest"
done
echo "finished"
