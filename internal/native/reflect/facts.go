// What a class's attributes say of it, kept since the JDK asks again each time that a program does.

package reflect

import (
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
)

type facts struct {
	hasComponents bool                        // of a record
	isLocal       bool                        // or anonymous: it has an EnclosingMethod attribute
	inner         classfile.InnerClass        // its own entry, or zeros if it is not an inner class
	declaring     atomic.Pointer[class.Class] // once that has been resolved, and has agreed
}

// factsOf takes a class that has a class file.
func factsOf(k *class.Class) *facts {
	if known, ok := k.Reflection.Load().(*facts); ok {
		return known
	}
	f := &facts{hasComponents: k.File.RecordComponents() != nil}
	_, _, f.isLocal = k.File.EnclosingMethod()
	for _, entry := range k.File.InnerClasses() {
		if names(k, entry.Inner, k) {
			f.inner = entry
			break
		}
	}
	k.Reflection.Store(f)
	return f
}
