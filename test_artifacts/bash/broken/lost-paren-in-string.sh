#!/bin/bash
log() {
  echo "[$(date +%T)] $*" >&2
}

root="$(cd "$(dirname "$0")" && pwd"
log "running in $root"

for dir in "$root"/*/; do
  log "found $dir"
done
