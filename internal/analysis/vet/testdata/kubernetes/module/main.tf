variable "strategy" {}
variable "restart" {}
variable "port" {}

resource "kubernetes_deployment_v1" "this" {
  metadata {
    name = "web"
  }
  spec {
    strategy {
      type = var.strategy # error: got Rolling
    }
    template {
      metadata {}
      spec {
        restart_policy = var.restart # error: got always
        dns_policy     = "Default"
        container {
          name = "web"
          port {
            container_port = 80
          }
        }
        container {
          name = "sidecar"
          port {
            protocol       = "TCP"
            container_port = var.port # error: container\[1\].port\[0\].container_port: .*between 1 and 65535
          }
        }
      }
    }
  }
}
