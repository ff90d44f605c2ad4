variable "availability" {}
variable "day" {}
variable "range" {}

resource "google_sql_database_instance" "this" {
  database_version = "POSTGRES_16"
  settings {
    tier              = "db-f1-micro"
    availability_type = var.availability # error: got MULTI_ZONE
    maintenance_window {
      day = var.day # error: range \(1 - 7\)
    }
  }
}

resource "google_compute_subnetwork" "this" {
  name          = "database"
  network       = "main"
  ip_cidr_range = var.range # error: not a valid IP CIDR range
}
