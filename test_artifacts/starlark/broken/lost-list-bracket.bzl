def library(name):
    native.cc_library(
        name = name,
        srcs = ["a.cc", "b.cc",
        hdrs = ["a.h"],
    )
