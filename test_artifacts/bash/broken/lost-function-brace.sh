#!/bin/bash
set -eu

parse_args() {
  while [ $# -gt 0 ]; do
    case "$1" in
      -v) verbose=1 ;;
      *) target=$1 ;;
    esac
    shift
  done

main() {
  parse_args "$@"
  echo "building ${target}"
}

main "$@"
