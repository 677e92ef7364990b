note="$(cat <<'_END-NOTE'
Don't skip these:
1) measure the 3" pipe
_END-NOTE
)"
echo "$note"
