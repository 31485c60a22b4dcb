//go:build !race

// Without the race detector, there is nobody to tell.

package order

// Detecting reports whether this is a build for the race detector.
const Detecting = false

// Publish does nothing.
func Publish[T any](*T) {}

// Observe does nothing.
func Observe[T any](*T) {}
