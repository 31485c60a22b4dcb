# `make run` and `make test` install whatever they need, given Debian and Go.

export CGO_ENABLED := 0

GOLANGCI_VERSION := v2.15.0
GOLANGCI_DIR := build/golangci-lint-$(GOLANGCI_VERSION)
JAVAC := $(if $(JAVA_HOME),$(JAVA_HOME)/bin/javac,javac)

# On any other processor, the tests also run for ARM64, under emulation.
EMULATED := $(filter-out $(shell go env GOHOSTARCH),arm64)
QEMU := qemu-aarch64-static
ARM64_JDK := build/arm64-jdk

.PHONY: build dist soak-dist soak-server soak-races soak-detector run test test-host test-arm64 soak soak-parsers soak-host soak-arm64 lint bench clean jdk jasmin apps emulator

build:
	go build -o bin/ ./cmd/lungo ./cmd/lungo-bench ./cmd/lungo-view

dist:
	go run ./packaging build/dist

run: build jdk
	"$(JAVAC)" -d build/examples examples/HotLoop.java
	bin/lungo -XX:+PrintCompilation -cp build/examples HotLoop

test: test-host $(EMULATED:%=test-%)

soak: soak-host soak-parsers soak-races soak-detector soak-server soak-dist $(EMULATED:%=soak-%)

# Every Go test, and every Java program in the default mode and two others.
test-host: jdk jasmin apps
	go test -timeout 60m ./...

# The Go tests that run machine code, and half the Java programs in one mode each. The size of the process is the emulator's.
test-arm64: jdk jasmin emulator
	GOARCH=arm64 JAVA_HOME="$(CURDIR)/$(ARM64_JDK)" go test -exec $(QEMU) -skip TestCloseGivesEverythingBack . ./jit/masm ./internal/enter ./internal/vm
	LUNGO_ARCH=arm64 go test -timeout 60m ./tests -run 'TestPrograms|TestBytecode|TestFaultReport'

# Every Java program in every mode, many generated ones, and many VMs in one process.
soak-host: jdk jasmin apps
	LUNGO_VMS=1000 go test -count=1 -timeout 1h -v . -run 'TestCloseGivesEverythingBack|TestEndsRaceWithCalls'
	LUNGO_MODES=all LUNGO_GENERATE=1-200 LUNGO_BYTECODE=0-99999 go test -count=1 -timeout 4h ./tests

# The litmus tests and the other programs that race, at length, with 1, 2 and 16 threads of Go's.
soak-races: jdk jasmin
	LUNGO_SCALE=20 LUNGO_TIMEOUT=10m go test -count=1 -timeout 4h -v ./tests -run TestRaces

# Go's race detector needs cgo, and the VM's addresses would fail its checks of pointers.
DETECTOR := -race -gcflags=all=-d=checkptr=0
soak-detector: export GORACE := halt_on_error=1 atexit_sleep_ms=0
soak-detector: jdk jasmin apps
	@scripts/require gcc gcc
	CGO_ENABLED=1 go test $(DETECTOR) -timeout 60m . ./internal/thread ./internal/gc ./internal/class
	CGO_ENABLED=1 go build $(DETECTOR) -o build/detector/ ./cmd/lungo
	LUNGO_BIN=build/detector/lungo LUNGO_TIMEOUT=20m go test -count=1 -timeout 12h ./tests -run 'TestPrograms|TestRaces|TestServerSoak'

# An hour of a server under load. Its bar for safepoints needs a machine with nothing else to do.
soak-server: jdk
	LUNGO_SOAK=1h go test -count=1 -timeout 2h -v ./tests -run TestServerSoak

# Builds the packages of the last commit twice, and runs Maven and Ant on them.
soak-dist: jdk
	@xargs -n 2 scripts/require <packaging/testdata/needs
	LUNGO_DIST=1 go test -count=1 -timeout 2h ./packaging

# The parsers, and damaged class files against HotSpot.
soak-parsers: jdk jasmin
	scripts/fuzz 2m
	LUNGO_DAMAGE=40000 LUNGO_DAMAGE_RUNS=1000 go test -count=1 -timeout 1h ./tests -run Damage

soak-arm64: jdk jasmin emulator
	LUNGO_ARCH=arm64 LUNGO_MODES=all LUNGO_BYTECODE=0-9999 go test -count=1 -timeout 12h ./tests -skip TestApps
	for size in 16384 65536; do QEMU_PAGESIZE=$$size LUNGO_ARCH=arm64 go test -count=1 -timeout 60m ./tests -run TestPrograms/gc || exit; done

lint: $(GOLANGCI_DIR)/golangci-lint
	GOARCH=amd64 go vet ./...
	GOARCH=arm64 go vet ./...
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

# The libraries that bench/apps drives. After Jasmin, since apt installs one thing at a time.
apps: jasmin
	@cat bench/apps/*/jars | xargs -n 2 scripts/require

emulator: apps
	@scripts/require $(QEMU) qemu-user-static
	@test -d $(ARM64_JDK) || scripts/arm64-jdk $(ARM64_JDK)

$(GOLANGCI_DIR)/golangci-lint:
	GOBIN="$(CURDIR)/$(GOLANGCI_DIR)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
