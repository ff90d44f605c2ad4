resource "kubernetes_namespace_v1" "shop" {
  metadata {
    name   = "Shop_1"         # error: lowercase RFC 1123
    labels = { team = "a b" } # error: valid label
  }
}

resource "kubernetes_service_v1" "web" {
  metadata {
    name = "web"
  }
  spec {
    type = "Loadbalancer" # error: got Loadbalancer
    port {
      port = 80
    }
    port {
      port     = 53
      protocol = "udp" # error: got udp
    }
  }
}

resource "kubernetes_storage_class_v1" "fast" { # error: "storage_provisioner" is required
  metadata {
    name = "fast"
  }
}

variable "schedule" {}

variable "concurrency" {
  default = "Never"
}

resource "kubernetes_cron_job_v1" "report" {
  metadata {
    name = "report"
  }
  spec {
    schedule           = var.schedule    # error: valid Cron
    concurrency_policy = var.concurrency # error: got Never
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
        }
      }
    }
  }
}

module "web" {
  source   = "./module"
  strategy = "Rolling"
  restart  = "always"
  port     = 99999
}
