set name "$(string trim -c '"' -- $argv[1])"
echo "step (1 of 2: $name"
echo {a,b}(seq 3)[2]
