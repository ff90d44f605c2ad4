variable "unset" {}

# The provider's paths end at a set, and are wrong at random deep down.
resource "aws_athena_workgroup" "deep" {
  name = "deep"
  configuration {
    result_configuration {
      encryption_configuration {
        encryption_option = "NONE" # error: got NONE
        kms_key_arn       = "key"  # error: invalid ARN
      }
    }
  }
}

resource "aws_instance" "sets" {
  ami           = "ami-1"
  instance_type = "t3.micro"
  instance_typo = "t3.micro" # error: did you mean instance_type\?
  ebs_block_device {
    device_name = "b"
    volume_type = "gp3"
  }
  dynamic "ebs_block_device" {
    for_each = ["c", "d"]
    content {
      device_name = ebs_block_device.value
    }
  }
  ebs_block_device {
    device_name = "e"
    volume_type = "gp" # error: ebs_block_device\[3\].volume_type: .*got gp$
  }
  root_block_device = {} # error: it is a nested block
  metadata_options {}    # error: there are 2 such blocks
  metadata_options {}
}

# The provider says this once for each of the three.
resource "aws_ssm_parameter" "once" { # error: one of `insecure_value,value,value_wo` must be specified
  name = "once"
  type = "String"
}

resource "aws_vpc" "whatever_the_count" {
  count            = var.unset
  instance_tenancy = "shared" # error: got shared
}

resource "aws_vcp" "typo" {} # error: hashicorp/aws .* has no resource of the type aws_vcp

data "aws_ami" "data" {
  name_regex = "(" # error: missing closing
}

resource "azuread_group" "a" {} # warning: no block of hashicorp/azuread is vetted
resource "azuread_group" "b" {}

module "remote" { # warning: its resources are not vetted: it is not installed
  source = "example.com/acme/remote/aws"
}

module "absent" { # error: its resources are not vetted: there is no configuration
  source = "./absent"
}
