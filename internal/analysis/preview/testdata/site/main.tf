variable "stage" {}

variable "replicas" {
  type = number
}

variable "ports" {
  type = set(number)
}

variable "services" {
  type = map(object({
    public = optional(bool, false)
    routes = optional(list(object({ path = string, weight = optional(number, 100) })), [])
  }))
}

locals {
  zones = { for i, zone in ["a", "b", "c"] : zone => cidrsubnet("10.0.0.0/16", 8, i) }
  tags  = { Stage = var.stage, Workspace = terraform.workspace }
}

resource "terraform_data" "network" {
  input = { zones = local.zones, ports = var.ports }
}

resource "null_resource" "subnet" {
  for_each = local.zones
  triggers = merge(local.tags, { cidr = each.value, network = terraform_data.network.id, size = 256 })
}

resource "terraform_data" "file" {
  for_each = fileset(path.module, "files/*.yaml")
  input    = yamldecode(templatefile(each.key, { stage = var.stage }))
}

resource "terraform_data" "never" {
  count = var.stage == "prod" ? 0 : 1
}

module "service" {
  source   = "./service"
  for_each = var.services

  name     = each.key
  routes   = each.value.routes
  replicas = each.value.public ? var.replicas : null
  subnets  = null_resource.subnet
}

# The two calls read each other's outputs, which is no cycle.
module "left" {
  source = "./service/inner"
  text   = module.right.constant
}

module "right" {
  source = "./service/inner"
  text   = upper(module.left.constant)
}

output "names" {
  value = { for key, service in module.service : key => service.names }
}

output "crossed" {
  value = [module.left.echo, module.right.echo, try(terraform_data.never[0].id, "none")]
}
