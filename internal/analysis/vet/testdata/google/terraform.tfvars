account = "app"
