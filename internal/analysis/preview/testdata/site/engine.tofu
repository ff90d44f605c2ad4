resource "terraform_data" "engine" {
  input = "OpenTofu"

  lifecycle {
    enabled = var.replicas > 1
  }
}

resource "terraform_data" "off" {
  lifecycle {
    enabled = false
  }
}
