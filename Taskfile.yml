version: "3"

tasks:
  build:
    desc: Build bin/tfgo
    cmds:
      - go build -o bin/ ./cmd/tfgo

  test:
    desc: Run the tests; those that need an engine skip until you run eval "$(.ci/tools)"
    cmds:
      - go test -timeout 40m ./... {{.CLI_ARGS}}

  lint:
    desc: Run go vet and golangci-lint
    cmds:
      - go vet ./...
      - golangci-lint run ./...

  generate:
    desc: Regenerate the generated Go in this repository
    cmds:
      - go generate ./...

  bench:
    desc: Measure whole processes against the baseline
    cmds:
      - go run ./internal/dev/bench {{.CLI_ARGS}}

  ci:
    desc: Install the engines and linters, and run every check
    cmds:
      - .ci/run
