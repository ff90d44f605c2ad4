retention = 10
