(* a 3" nail *)
fun isOpen c = c = #"("
