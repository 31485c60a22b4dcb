version: "2"

run:
  tests: true

linters:
  default: none
  enable:
    - errcheck
    - govet
    - staticcheck
    - unused
  exclusions:
    rules:
      # Its assembly uses what its Go does not, and the linter reads only the Go.
      - path: ^internal/enter/
        linters: [unused]
      # The examples close their VMs as a reader would.
      - path: ^example_test\.go$
        linters: [errcheck]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
