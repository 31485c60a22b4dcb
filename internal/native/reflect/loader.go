// Defining classes, and finding those that a loader has.

package reflect

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

func loaderNatives() native.Methods {
	const domain = "Ljava/security/ProtectionDomain;"
	return native.Methods{
		"defineClass0(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[BII" + domain + "ZILjava/lang/Object;)Ljava/lang/Class;": defineForLookup,
		"defineClass1(Ljava/lang/ClassLoader;Ljava/lang/String;[BII" + domain + "Ljava/lang/String;)Ljava/lang/Class;":                    defineFrom(arrayBytes),
		"defineClass2(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/nio/ByteBuffer;II" + domain + "Ljava/lang/String;)Ljava/lang/Class;": defineFrom(bufferBytes),

		"findBootstrapClass(Ljava/lang/String;)Ljava/lang/Class;": findBootstrapClass,
		"findLoadedClass0(Ljava/lang/String;)Ljava/lang/Class;":   findLoadedClass,
	}
}

func unsafeNatives() native.Methods {
	return native.Methods{
		"defineClass0(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)Ljava/lang/Class;": func(c *native.Call) error {
			return returnDefined(c, request{name: 1, loader: 5, domain: 6, bytes: arrayBytes}, class.Definition{Source: unknownSource})
		},
	}
}

// unknownSource is what HotSpot's log says of a class whose loader does not say where it came from.
const unknownSource = "__JVM_DefineClass__"

// A request says which arguments of a native are what. The bytes, their offset and their length follow the name.
type request struct {
	loader, name, domain int
	bytes                func(c *native.Call, source heap.Ref) []byte
}

func arrayBytes(c *native.Call, array heap.Ref) []byte { return heap.Elements[byte](c.Heap, array) }

// bufferBytes returns the contents of a direct buffer.
func bufferBytes(c *native.Call, buffer heap.Ref) []byte {
	k := c.U.ClassOf(buffer)
	address, capacity := c.U.Get(buffer, k.FindField("address", "J")), c.U.Get(buffer, k.FindField("capacity", "I"))
	return mmap.Slice[byte](mmap.Addr(address), int(capacity.Int()))
}

// define completes d from the arguments, and makes the class.
func define(c *native.Call, r request, d class.Definition) (k *class.Class, err error) {
	if err := c.NonNull(r.name + 1); err != nil {
		return nil, err
	}
	data, offset, length := r.bytes(c, c.Ref(r.name+1)), int(c.Int(r.name+2)), int(c.Int(r.name+3))
	switch {
	case length < 0:
		return nil, throw.New(throw.ArrayIndexOutOfBoundsException, "")
	case offset < 0 || offset+length > len(data):
		return nil, throw.Newf(throw.ArrayIndexOutOfBoundsException,
			"Array region %d..%d out of bounds for length %d", offset, offset+length, len(data))
	}
	d.Data, d.Name = data[offset:offset+length], internalName(c.U, c.Ref(r.name))
	if c.U.Image.ExtentOf(d.Data).Size == 0 && mmap.Faults(func() { d.Data = slices.Clone(d.Data) }) {
		return nil, throw.UnsafeFault()
	}
	d.Named = c.Ref(r.name) != heap.Null
	d.ProtectionDomain = c.T.Hold(c.Ref(r.domain))
	if d.Loader, err = c.U.LoaderOf(c.Ref(r.loader)); err != nil {
		return nil, err
	}
	return c.U.Define(c.T, &d)
}

func returnDefined(c *native.Call, r request, d class.Definition) error {
	k, err := define(c, r, d)
	if err != nil {
		return err
	}
	return c.ReturnClass(k)
}

func defineFrom(bytes func(*native.Call, heap.Ref) []byte) native.Func {
	return func(c *native.Call) error {
		d := class.Definition{Source: c.Text(6)}
		if d.Source == "" {
			d.Source = unknownSource
		}
		return returnDefined(c, request{loader: 0, name: 1, domain: 5, bytes: bytes}, d)
	}
}

// The flags of ClassLoader.defineClass0.
const (
	nestmateClass       = 1
	hiddenClass         = 2
	strongLoaderLink    = 4
	accessVMAnnotations = 8
)

func defineForLookup(c *native.Call) (err error) {
	lookup, initialize, flags := c.Class(1), c.Bool(7), c.Int(8)
	if lookup == nil {
		return illegalArgument("Lookup class is null")
	}
	d := class.Definition{
		Source: lookup.String(), ClassData: c.T.Hold(c.Ref(9)),
		Hidden: flags&hiddenClass != 0, Strong: flags&strongLoaderLink != 0, Privileged: flags&accessVMAnnotations != 0,
	}
	if flags&nestmateClass != 0 {
		if d.NestHost, err = c.U.NestHost(c.T, lookup); err != nil {
			return err
		}
	}
	k, err := define(c, request{loader: 0, name: 2, domain: 6, bytes: arrayBytes}, d)
	if err == nil && initialize {
		err = c.U.Initialize(c.T, k)
	} else if err == nil {
		err = c.U.Link(c.T, k)
	}
	if err != nil {
		return err
	}
	return c.ReturnClass(k)
}

func findBootstrapClass(c *native.Call) error {
	name := internalName(c.U, c.Ref(0))
	if !classfile.ValidClassName(name) {
		return c.ReturnClass(nil)
	}
	k, err := c.U.Find(c.T, c.U.Boot, name)
	if err != nil {
		return err
	}
	return c.ReturnClass(k)
}

func findLoadedClass(c *native.Call) error {
	loader, err := c.U.LoaderOf(c.This())
	if err != nil {
		return err
	}
	return c.ReturnClass(loader.Loaded(internalName(c.U, c.Ref(1))))
}
