module A

let product = List.fold (*) 1 [ 1; 2; 3 ]
(* outer (* inner *) it's a comment ] *)
let double = ((*) 2)
