variable "secret" {
  default   = "Hunter2 \"Swordfish\""
  sensitive = true
}

resource "aws_vpc" "marked" {
  instance_tenancy = var.secret                      # error: got \(sensitive\)$
  cidr_block       = "10.0.0.0/${upper(var.secret)}" # error: "\(sensitive\)" is not a valid CIDR
}

# The provider names an element of a set by all that it holds.
resource "aws_s3_bucket_lifecycle_configuration" "beside" {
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

resource "aws_elasticache_replication_group" "by_schema" {
  replication_group_id = "cache"
  description          = "cache"
  auth_token           = "hunter2" # error: got \(sensitive\)$
}
