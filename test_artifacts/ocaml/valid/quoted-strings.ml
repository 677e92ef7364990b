let plain = {|it's " (|}
let named = {sql|a |} (|sql}
let extended = {%html x|<a " (|x}
(* {|*)|} {été|*)|été} "\"*)" *)
#if OCAML_VERSION >= (4, 8, 0)
let pair = (1,
#else
let pair = (2,
#endif
  3)
