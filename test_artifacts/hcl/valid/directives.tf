locals {
  a = "%{ if var.x == "}" }(%{ endif }"
  b = "${lookup(var.m, \"key\")}"
}
