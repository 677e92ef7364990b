first="$(printf '%s' "$line" | cut -d'"' -f2 | tr -d "(")"
label="${name:-"nobody's (yet"}"
bare="${line//\"/}"
head=${line%%(*}
