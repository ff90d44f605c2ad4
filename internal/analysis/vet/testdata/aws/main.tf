resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/33" # error: invalid CIDR address
}

resource "aws_sqs_queue" "jobs" {
  delay_seconds = 1000 # error: range \(0 - 900\)
}

resource "aws_iam_role" "app" {
  assume_role_policy = "{" # error: invalid JSON
}

resource "aws_s3_bucket_lifecycle_configuration" "logs" {
  bucket = "logs"
  rule {
    id     = "expire"
    status = "enabled" # error: must be one of
    filter {}
    expiration {
      days = 30
    }
  }
}

# The target group is not known before apply, so plan does not find this one either.
resource "aws_lb_listener" "web" {
  load_balancer_arn = aws_lb.web.arn
  default_action {
    type             = "foward" # error: to be one of
    target_group_arn = aws_lb.web.arn
  }
}

resource "aws_lb" "web" {
  subnets = [aws_vpc.main.id]
}

variable "retention" {}

resource "aws_cloudwatch_log_group" "app" {
  retention_in_days = var.retention # error: got 10
}

resource "aws_ebs_volume" "data" {
  availability_zone = "eu-west-1a"
  size              = 10
  kms_key_id        = local.key # error: invalid ARN
}

variable "key" {
  default = "data"
}

locals {
  key = "alias/${var.key}"
}

module "service" {
  source  = "./module"
  runtime = "python3.99"
  ports   = { http = 80, admin = 70000 }
  billing = "ON_DEMAND"
}
