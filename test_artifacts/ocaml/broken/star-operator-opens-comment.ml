let sum items = List.fold_left (+) 0 items

let product items = List.fold_left (*) 1 items

let () =
  let items = [1; 2; 3] in
  Printf.printf "%d\n" (sum items);
  Printf.printf "%d\n" (product items)
