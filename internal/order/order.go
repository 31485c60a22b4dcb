// Package order has the memory barriers that Go code needs where it shares Java's heap with other threads.
// On x86-64, which keeps stores in order and loads in order, they compile to nothing.
package order

import "runtime"

// Weak reports whether the processor may reorder two loads, or two stores.
const Weak = runtime.GOARCH != "amd64"
