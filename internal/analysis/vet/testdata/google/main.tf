resource "google_compute_network" "main" {
  name         = "Main"  # error: doesn't match regexp
  routing_mode = "LOCAL" # error: got LOCAL
}

resource "google_project_iam_member" "reader" {
  project = "shop"
  role    = "roles/viewer"
  member  = "reader@example.com" # error: IAM members must have
}

resource "google_compute_firewall" "web" {
  name     = "web"
  network  = "main"
  priority = 70000 # error: got 70000
  allow {
    protocol = "tcp"
  }
}

resource "google_storage_bucket" "files" {
  name     = "shop-files"
  location = "EU"
  autoclass {
    enabled = "sometimes" # error: a bool is required
  }
}

variable "account" {}

variable "tiers" {
  default = ["PREMIUM", "BASIC"]
}

resource "google_service_account" "app" {
  account_id = var.account # error: must be between 6 and 30
}

resource "google_compute_address" "each" {
  count = length(var.tiers)

  name         = "address-${count.index}"
  network_tier = var.tiers[count.index] # error: got BASIC
}

module "database" {
  source       = "./module"
  availability = "MULTI_ZONE"
  day          = 0
  range        = "10.0.0.0"
}
