#!/usr/bin/env -S node --title=it's(
const text = "first ( \
second [";
console.log(text);
