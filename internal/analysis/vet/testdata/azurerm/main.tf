resource "azurerm_resource_group" "main" {
  name     = "shop." # error: may not end with a period
  location = "westeurope"
}

resource "azurerm_public_ip" "web" {
  name                = "web"
  resource_group_name = "shop"
  location            = "westeurope"
  allocation_method   = "static" # error: got static
}

resource "azurerm_log_analytics_workspace" "main" {
  name                = "shop"
  resource_group_name = "shop"
  location            = "westeurope"
  retention_in_days   = 7 # error: range \(30 - 730\)
}

resource "azurerm_key_vault" "main" {
  name                = "shop-vault"
  resource_group_name = "shop"
  location            = "westeurope"
  sku_name            = "standard"
  tenant_id           = "contoso" # error: valid UUID
}

# The subnet is not known before apply, so plan does not find this one either.
resource "azurerm_network_interface" "web" {
  name                = "web"
  resource_group_name = "shop"
  location            = "westeurope"
  ip_configuration {
    name                          = "main"
    subnet_id                     = azurerm_public_ip.web.id
    private_ip_address_allocation = "dynamic" # error: got dynamic
  }
}

variable "environment" {}

variable "replication" {
  default = { dev = "LRS", prod = "GEO" }
}

resource "azurerm_storage_account" "files" {
  name                     = "shop-${var.environment}" # error: lowercase letters and numbers
  resource_group_name      = "shop"
  location                 = "westeurope"
  account_tier             = "Standard"
  account_replication_type = var.replication[var.environment] # error: got GEO
}

module "network" {
  source = "./module"
  sku    = "P9"
  rules = [
    { name = "web", priority = 100, protocol = "Tcp" },
    { name = "ssh", priority = 50, protocol = "Tcp" },
    { name = "dns", priority = 300, protocol = "UDP" },
  ]
}
