# `make run` and `make test` install whatever they need, given Debian and Go.

export CGO_ENABLED := 0

GOLANGCI_VERSION := v2.15.0
GOLANGCI_DIR := build/golangci-lint-$(GOLANGCI_VERSION)
JAVAC := $(if $(JAVA_HOME),$(JAVA_HOME)/bin/javac,javac)

.PHONY: build run test soak lint bench clean jdk jasmin

build:
	go build -o bin/ ./cmd/lungo ./cmd/lungo-bench

run: build jdk
	"$(JAVAC)" -d build/examples examples/HotLoop.java
	bin/lungo -XX:+PrintCompilation -cp build/examples HotLoop

# Every Go test, and every Java program in the default mode and two others.
test: jdk jasmin
	go test -timeout 60m ./...

# Every Java program in every mode.
soak: jdk jasmin
	LUNGO_MODES=all go test -count=1 -timeout 4h ./tests

lint: $(GOLANGCI_DIR)/golangci-lint
	go vet ./...
	$< run

bench: build jdk
	bin/lungo-bench $(ARGS)

clean:
	rm -rf bin build

jdk:
	@scripts/require "$(JAVAC)" openjdk-17-jdk-headless

# After the JDK, or apt would choose a Java runtime for Jasmin by itself.
jasmin: jdk
	@scripts/require jasmin jasmin-sable

$(GOLANGCI_DIR)/golangci-lint:
	GOBIN="$(CURDIR)/$(GOLANGCI_DIR)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
