locals {
  script = trimspace(<<-SCRIPT
    case $1 in a) echo it's ${upper("}")} ;; esac
    echo $${HOME "
  SCRIPT
  )
}
