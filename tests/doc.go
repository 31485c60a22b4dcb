// Package tests runs lungo as a user does, and compares what it does with what
// HotSpot does: on the Java programs under programs/, in every execution mode,
// and on good and bad command lines. docs/running-tests.md describes it.
package tests
