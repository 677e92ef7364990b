[ -n "$1" ] || { echo "no name"; exit 1; }}
echo "hello $1"
