// Touching memory that may be gone.

package mmap

import "runtime/debug"

// Faults runs access, and reports whether that touched a page that has nothing behind it, as
// happens past the end of a mapped file that has shrunk. Any other panic goes on.
func Faults(access func()) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		failure := recover()
		if _, faulted = failure.(interface{ Addr() uintptr }); !faulted && failure != nil {
			panic(failure)
		}
	}()
	access()
	return false
}
