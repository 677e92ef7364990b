message(STATUS can't find it)
string(REPLACE [ _ name ${name})
set(marks \( } "two
lines )")
