set -l first $argv[1
echo $first
