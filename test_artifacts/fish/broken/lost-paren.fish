function recent --description 'List the user\'s newest files'
    set -l limit 5
    if test (count $argv) -gt 0
        set limit $argv[1]
    end
    set -l names (path basename (ls -t | head -n $limit)
    for name in $names
        echo "- $name"
    end
end
