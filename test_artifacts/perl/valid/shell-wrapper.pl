#!/bin/sh
case $1 in -h) exit;; esac
exec perl -x "$0"
#!perl
print 1;
