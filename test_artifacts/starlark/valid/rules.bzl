"""Rules (for 1) the build."""

def library(name, **kwargs):
    native.genrule(name = name, cmd = "echo $( > $@", **kwargs)
