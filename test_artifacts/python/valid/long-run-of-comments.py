if True:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    # see also:
    pass
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
# and:
value = 1
