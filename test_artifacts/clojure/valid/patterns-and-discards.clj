#!/usr/bin/env bb (
(def opener #"[(\"]") ; it's a pattern (
#_(unused)
#?(:clj \newline :cljs \[)
