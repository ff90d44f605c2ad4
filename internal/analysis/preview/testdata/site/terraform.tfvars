stage = "first"

services = {
  "web \"1\"" = { public = true, routes = [{ path = "/a" }, { path = "/b", weight = "5" }] }
  worker      = {}
}
