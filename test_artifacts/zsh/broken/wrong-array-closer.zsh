load_plugins() {
  local file
  local -a found
  found=( $ZDOTDIR/plugins/*.zsh(N.) ]
  for file in $found; do
    source $file
  done
}

load_plugins
