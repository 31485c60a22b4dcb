// Package tests runs lungo as a user does, and compares what it does with what
// HotSpot does: on the Java programs under programs/, in every execution mode,
// and on good and bad command lines. docs/testing.md describes it.
package tests
