# An engine accepts all of this for some values of the variables.
variable "unset" {}

variable "name" {
  default = ""
}

# Blocks for an attribute leave fields out, and one dynamic block may make none.
resource "aws_security_group" "blocks" {
  name        = "web"
  name_prefix = null
  ingress {
    from_port = "80"
    to_port   = 80
    protocol  = "tcp"
  }
  dynamic "ingress" {
    for_each = var.unset
    content {
      from_port = 0
      to_port   = 0
      protocol  = "-1"
    }
  }
  egress = []
  tags   = { Owner = var.unset, Count = 1, Absent = null }
}

# An unknown value satisfies what is required, and what needs one of several.
resource "aws_instance" "unknown" {
  instance_type = var.unset
  launch_template {
    id = var.unset
  }
  root_block_device {
    volume_size = 20
  }
  dynamic "root_block_device" {
    for_each = var.unset
    content {}
  }
  vpc_security_group_ids = [aws_security_group.blocks.id, "sg-1"]
}

# The provider crashes on this unknown value, which costs only this resource.
resource "aws_dynamodb_table" "keys" { # warning: it is not vetted, since .* crashed
  name = "keys"
  global_secondary_index {
    name            = "by-date"
    projection_type = "ALL"
    key_schema {
      attribute_name = "date"
      key_type       = var.unset
    }
  }
}

resource "aws_ssm_parameter" "write_only" {
  name             = "password"
  type             = "SecureString"
  value_wo         = ephemeral.aws_ssm_parameter.source.value
  value_wo_version = 1
}

ephemeral "aws_ssm_parameter" "source" {
  arn = var.unset
}

resource "aws_s3_bucket" "absent" {
  count  = 0
  bucket = "x${var.name}"
}

resource "aws_s3_object" "perhaps" {
  count  = var.unset ? 1 : 0
  bucket = "files"
  key    = var.name # warning: if it is created: key must not be empty
}

resource "aws_s3_bucket" "old" {
  acl = "private" # warning: deprecated
}

resource "terraform_data" "built_in" {}

# Its provider speaks protocol 6, and has nested attributes.
resource "helm_release" "nested" {
  name  = "web"
  chart = "web"
  set   = [{ name = "replicas", value = 2 }, { name = "image", value = var.unset }]
}

resource "kubernetes_manifest" "dynamic" {
  manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = var.unset }, data = null }
  wait {
    fields = { "status.phase" = "Ready" }
  }
}

# The plan has the location in another spelling.
resource "azurerm_resource_group" "spelled" {
  name     = "shop"
  location = "West Europe"
}

resource "azurerm_storage_account" "reader" {
  name                     = "shop${azurerm_resource_group.spelled.location}" # warning: unless its provider rewrites azurerm_resource_group.spelled.location:
  resource_group_name      = azurerm_resource_group.spelled.name
  location                 = azurerm_resource_group.spelled.location
  account_tier             = "Standard"
  account_replication_type = "LRS"
}
