// Native libraries. Those of the JDK whose natives lungo has count as built in, and no other can be loaded.

package lang

import (
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

const libraryPrefix, librarySuffix = "lib", ".so"

func registerLibraries(r *native.Registry) {
	const library = "Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;Ljava/lang/String;"
	r.Add("jdk/internal/loader/NativeLibraries", func() native.Methods {
		return native.Methods{
			"findBuiltinLib(Ljava/lang/String;)Ljava/lang/String;": findBuiltinLib,

			"load(" + library + "ZZZ)Z":      func(c *native.Call) error { return loadLibrary(c, c.Bool(4)) },
			"load(" + library + "ZZ)Z":       func(c *native.Call) error { return loadLibrary(c, c.Bool(3)) },
			"unload(Ljava/lang/String;ZZJ)V": native.Nothing,
			"unload(Ljava/lang/String;ZJ)V":  native.Nothing,
			"findEntry0(" + library + ")J":   no(),
		}
	})
	r.Add("jdk/internal/loader/NativeLibrary", func() native.Methods { return native.Methods{"findEntry0(JLjava/lang/String;)J": no()} })
	r.Add("jdk/internal/jimage/NativeImageBuffer", func() native.Methods {
		return native.Methods{"getNativeMap(Ljava/lang/String;)Ljava/nio/ByteBuffer;": getNativeMap}
	})
}

func findBuiltinLib(c *native.Call) error {
	name := strings.TrimSuffix(strings.TrimPrefix(c.Text(0), libraryPrefix), librarySuffix)
	// AWT's natives are missing, but its colours, shapes and rasters load the library and then call none.
	if !slices.Contains(strings.Fields("java jimage zip nio net extnet management management_ext prefs rmi jaas awt"), name) {
		return c.ReturnRef(heap.Null)
	}
	return c.ReturnText(name)
}

func loadLibrary(c *native.Call, mustSucceed bool) error {
	isBuiltin := c.Bool(2)
	if isBuiltin {
		c.U.Set(c.Ref(0), c.U.ClassOf(c.Ref(0)).Field("handle"), heap.LongValue(1)) // zero would mean that it is not loaded
	} else if mustSucceed {
		return throw.New(throw.UnsatisfiedLinkError, c.Text(1)+": lungo does not support JNI libraries")
	}
	return c.ReturnBool(isBuiltin)
}

// getNativeMap shares the VM's mapping of the run-time image. Given null, Java maps a file itself.
func getNativeMap(c *native.Call) error {
	if c.Text(0) != c.U.JDK.ImagePath() {
		return c.ReturnRef(heap.Null)
	}
	image := c.U.Image.Bytes()
	return c.ReturnNew(c.NewDirectBuffer(mmap.AddrOf(&image[0]), len(image)))
}
