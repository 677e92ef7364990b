#[=[ it's a note ]] (
]=]
set(TEXT [==[a " and ) ]=] ]==] #[[ ) ]])
##[[
message(STATUS "live (")
#]]
