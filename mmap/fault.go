// Touching memory that may be gone.

package mmap

import (
	"runtime"
	"runtime/debug"
)

// Faults runs access, and reports whether that touched a page that has nothing behind it, as
// happens past the end of a mapped file that has shrunk. It takes any error of Go's runtime for that,
// since an emulator may not give the address.
func Faults(access func()) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		failure := recover()
		if _, faulted = failure.(runtime.Error); !faulted && failure != nil {
			panic(failure)
		}
	}()
	access()
	return false
}
