//go:build race

// Go's race detector sees no synchronization through memory outside Go's heap. These tell it of some.

package order

import (
	"runtime"
	"unsafe"
)

// Detecting reports whether this is a build for the race detector.
const Detecting = true

// Publish follows a write of *p that others will read only after they have seen a later, releasing store of the caller's.
func Publish[T any](p *T) { runtime.RaceReleaseMerge(unsafe.Pointer(p)) }

// Observe goes before such a read. A write that comes after it is still reported.
func Observe[T any](p *T) { runtime.RaceAcquire(unsafe.Pointer(p)) }
