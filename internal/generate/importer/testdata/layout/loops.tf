variable "a" {}

locals {
  colon = [
    for x in var.a
    : x
  ]
  in = {
    for k, v in
    var.a :
    k => v
    if v != null
  }
  both = [for x in
    var.a
    : x
  ]
}
