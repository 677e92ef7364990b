#!/bin/bash
for item in "$@"; do
  case "$item" in
    *.gz)
      base=$(basename "$item" .gz)
      size=$(wc -c < "$item"))
      echo "$base $size"
      ;;
    *)
      echo "skipped $item"
      ;;
  esac
done
