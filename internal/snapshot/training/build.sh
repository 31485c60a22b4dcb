#!/bin/sh
# Rebuilds training.jar. The fixed date makes it the same each time.
set -e
cd "$(dirname "$0")"
classes=$(mktemp -d)
trap 'rm -r "$classes"' EXIT
javac --release 17 -d "$classes" ./*.java
jar --create --file "${1:-training.jar}" --main-class warmup.Training --date 2000-01-01T00:00:00Z -C "$classes" warmup
