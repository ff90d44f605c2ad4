name: app-${stage}
limits: [1, 2.5]
