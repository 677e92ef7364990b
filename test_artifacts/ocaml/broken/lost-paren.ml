type 'a tree = Leaf | Node of 'a * 'a tree list

(* Sum of a tree's values *)
let rec total = function
  | Leaf -> 0
  | Node (value, children) ->
      List.fold_left (fun acc child -> acc + total child value children

let is_leaf = function
  | Leaf -> true
  | Node _ -> false
