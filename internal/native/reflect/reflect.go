// Package reflect implements the natives through which Java code looks into classes, defines
// them, and arranges them in modules: java.lang.Class, ClassLoader, Module and core reflection.
package reflect

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/throw"
)

// Register adds the package's natives to r, which leaves Reflection.getCallerClass to be added.
// They need nothing of the boot sequence but Universe.Bootstrap, and read assertions whenever Java asks.
func Register(r *native.Registry, assertions *options.Assertions) {
	r.Add("java/lang/Class", classNatives)
	r.Add("java/lang/Class", nestingNatives)
	r.Add("java/lang/Class", memberNatives)
	r.Add("java/lang/Class", assertionOptions{assertions}.classNatives)
	r.Add("java/lang/ClassLoader", loaderNatives)
	r.Add("java/lang/ClassLoader", assertionOptions{assertions}.loaderNatives)
	r.Add("java/lang/Module", moduleNatives)
	r.Add("java/lang/reflect/Array", arrayNatives)
	r.Add("java/lang/reflect/Executable", executableNatives)
	r.Add("java/lang/reflect/Field", fieldNatives)
	r.Add("java/io/ObjectStreamClass", serializationNatives)
	r.Add("jdk/internal/loader/BootLoader", bootLoaderNatives)
	r.Add("jdk/internal/misc/Unsafe", unsafeNatives)
	r.Add("jdk/internal/reflect/Reflection", reflectionNatives)
	r.Add(constantPoolClass, poolNatives)
	r.Add("jdk/internal/reflect/NativeMethodAccessorImpl", methodAccessorNatives)
	r.Add("jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor", methodAccessorNatives)
	r.Add("jdk/internal/reflect/NativeConstructorAccessorImpl", constructorAccessorNatives)
	r.Add("jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor", constructorAccessorNatives)
}

// internalName returns the name of a class or package in a String, with slashes for its dots.
func internalName(u *class.Universe, name heap.Ref) string { return withSlashes(u.SymbolOf(name)) }

// withSlashes does in one pass what strings.ReplaceAll does with a search for each dot.
func withSlashes(name string) string {
	const usualLength = 128
	bytes := append(make([]byte, 0, usualLength), name...)
	for i, b := range bytes {
		if b == '.' {
			bytes[i] = '/'
		}
	}
	return string(bytes)
}

// intern returns the interned String for a symbol.
func intern(c *native.Call, symbol string) (heap.Ref, error) {
	root, err := c.U.Intern(c.T, symbol)
	return c.Heap.Root(root), err
}

// internAll returns a String[] of interned symbols.
func internAll(c *native.Call, symbols ...string) (heap.Ref, error) {
	return c.U.NewArrayOf(c.T, c.U.String, len(symbols), func(i int) (heap.Ref, error) { return intern(c, symbols[i]) })
}

func illegalArgument(message string) error { return throw.New(throw.IllegalArgumentException, message) }
