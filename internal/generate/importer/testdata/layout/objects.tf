variable "a" {
  type = object({
    b = string,
    c = string
    d : string
    e = string
  })
}

locals {
  signs = {
    a : 1
    b = 2
    c = 3
  }
  commas = {
    a = 1,
    b = 2,
    c = 3
    d = 4
  }
  computed = {
    (var.a.b) = 1,
    (var.a.c) : 2
    (var.a.d) = 3
  }
}
