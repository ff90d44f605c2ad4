variable "sku" {}
variable "rules" {}

resource "azurerm_service_plan" "this" {
  name                = "shop"
  resource_group_name = "shop"
  location            = "westeurope"
  os_type             = "Linux"
  sku_name            = var.sku # error: got P9
}

resource "azurerm_network_security_group" "this" {
  name                = "shop"
  resource_group_name = "shop"
  location            = "westeurope"

  dynamic "security_rule" {
    for_each = var.rules
    content {
      name      = security_rule.value.name
      priority  = security_rule.value.priority # error: security_rule\[1\].priority: .*got 50
      protocol  = security_rule.value.protocol # error: security_rule\[2\].protocol: .*got UDP
      access    = "Allow"
      direction = "Inbound"
    }
  }
}
