(* outer (* inner *) it's "a *) in a string" ] *)
let one = 1
(* the character '"' opens no string { *)
let two = [| one; one |]
