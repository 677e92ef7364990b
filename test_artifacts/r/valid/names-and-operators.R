`it's (` <- function(a, b) a %(% b
`%(%` <- function(a, b) a %% b
