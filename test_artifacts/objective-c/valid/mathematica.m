(* 1) it's (* nested *) Mathematica *)
f[x_] := g'[x] /* h // Print["(
"]
