let a = #"dir\"#
let b = ##"a "# b \( {"##
let c = #"sum \#(add(1, 2)) ["#
