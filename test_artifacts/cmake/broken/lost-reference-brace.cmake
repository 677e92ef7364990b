set(OUT "${CMAKE_BINARY_DIR/out")
message(STATUS "${OUT}")
