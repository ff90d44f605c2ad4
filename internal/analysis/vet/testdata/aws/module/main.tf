variable "runtime" {}
variable "ports" {}
variable "billing" {}

resource "aws_lambda_function" "this" {
  function_name = "service"
  role          = "arn:aws:iam::123456789012:role/service"
  filename      = "service.zip"
  handler       = "main.handle"
  runtime       = var.runtime # error: got python3.99
}

resource "aws_lb_target_group" "this" {
  for_each = var.ports

  port = each.value # error: got 70000
}

resource "aws_dynamodb_table" "this" {
  name         = "service"
  billing_mode = var.billing # error: got ON_DEMAND
}
