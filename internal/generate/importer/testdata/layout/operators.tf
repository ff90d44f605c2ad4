variable "a" {}

locals {
  mixed = (
    var.a &&
    var.a
    && var.a &&
    var.a
  )
  alone = (
    var.a
    ||
    # Either will do.
    !var.a
  )
  choice = (var.a
    ? 1 :
    2
  )
  apart = (
    var.a
    ?
    1
    :
    2
  )
}
