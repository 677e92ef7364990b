#!/bin/sh
# Tcl skips the next line \
  exec tclsh "$0" "$@"
puts {it's Tcl (from here}
