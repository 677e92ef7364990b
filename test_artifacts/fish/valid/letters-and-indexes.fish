echo [ a\ #b 'it\'s (' $argv[(count $argv)]
set -l names[1] "step [1"
