#!/bin/sh
awk '
BEGIN { count = 0 }
'
