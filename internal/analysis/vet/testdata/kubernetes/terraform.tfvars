schedule = "daily"
