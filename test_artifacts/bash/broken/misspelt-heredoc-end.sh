cat <<USAGE
usage: tool FILE
USGAE
