variable "name" {
  type = string
}

variable "routes" {
  type = list(object({ path = string, weight = number }))
}

variable "replicas" {
  default  = 1
  nullable = false
}

variable "subnets" {}

resource "terraform_data" "replica" {
  count = var.replicas
  input = {
    name   = format("%s-%02d", var.name, count.index)
    cidr   = element(values(var.subnets)[*].triggers.cidr, count.index)
    subnet = element([for subnet in var.subnets : subnet.id], count.index)
    size   = var.subnets["a"].triggers.size
    routes = jsonencode(var.routes)
    module = path.module
  }
}

resource "tls_cert_request" "site" {
  private_key_pem = terraform_data.replica[0].id
  dns_names       = [for route in var.routes : "${trim(route.path, "/")}.example.com"]

  dynamic "subject" {
    for_each = length(var.routes) > 0 ? [var.routes[0]] : []
    iterator = first
    content {
      common_name   = var.name
      serial_number = first.value.weight
    }
  }
}

module "inner" {
  source = "./inner"
  count  = length(var.routes)
  text   = "${tls_cert_request.site.subject[0].common_name}${var.routes[count.index].path}"
}

output "names" {
  value = module.inner[*].echo
}
