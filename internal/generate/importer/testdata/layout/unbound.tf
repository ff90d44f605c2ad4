provider "acme" {
  alias  = "east"
  region = "east"
}

ephemeral "acme_token" "deploy" {
  provider = acme.east

  scope = "deploy"
}

action "acme_restart" "web" {
  config {
    token = ephemeral.acme_token.deploy.value
  }
}
