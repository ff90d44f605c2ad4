variable "secret" {
  default   = "Hunter2 \"Swordfish\""
  sensitive = true
}

resource "aws_vpc" "marked" {
  instance_tenancy = var.secret                      # error: got \(sensitive\)$
  cidr_block       = "10.0.0.0/${upper(var.secret)}" # error: invalid CIDR address: \(sensitive\)$
}

# The provider names an element of a set by all that it holds.
resource "aws_s3_bucket_lifecycle_configuration" "beside" { # error: Given Value: \(sensitive\)
  bucket = "logs"
  rule {
    id     = "a"
    status = "Enabled"
    filter {}
    transition {
      days          = -1         # error: transition\[\*\].days value must be at least 0
      storage_class = var.secret # error: Given Value: \(sensitive\)
    }
  }
}

resource "aws_connect_user" "by_schema" {
  instance_id          = "a"
  name                 = "a"
  routing_profile_id   = "a"
  security_profile_ids = ["a"]
  password             = "hunter2" # error: got \(sensitive\)$
  phone_config {
    phone_type = "SOFT_PHONE"
  }
}
