{
  case $1 in
    (a|b)*) print first ;|
    <1-9>) print digit ;;
    *) print rest ;;
  esac
} always {
  print $#
}
