variable "stage" {
  type = string
}

locals {
  prefix = "app-${lower(replace(var.stage, "_", "-")}"
  bucket = "${local.prefix}-files"
}

output "bucket" {
  value = local.bucket
}
