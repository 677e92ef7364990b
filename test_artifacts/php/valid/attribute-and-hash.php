<?php
# don't count this (
#[Route("/a", methods: [
    "GET",
])]
function show($m) { return "{$m["k)"]} {"; }
