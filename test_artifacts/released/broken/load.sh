#!/bin/bash
main() {
  prepare
  if [ -f "$1" ]; then
    load "$1"
