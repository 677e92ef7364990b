_tool() {
  _arguments \
    '(-q --quiet)'{-q,--quiet}'[don'\''t print]' \
    '--sep=[split on \]]:sep:(\\ ,)' \
    '1:dir:_files -W C:\'
}
