// The Java side of a call: fields, memory that Java names by address, and constants.

package posix

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf16"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// A Field is an instance field of a class of the boot loader, found on first use.
type Field struct {
	class, name string
	found       atomic.Pointer[class.Field]
}

// NewField names a field and the class that declares it.
func NewField(className, name string) *Field { return &Field{class: className, name: name} }

// The class has been loaded, because the caller has an instance of it.
func (f *Field) find(c *native.Call) *class.Field {
	found := f.found.Load()
	if found == nil {
		found = c.U.Boot.Loaded(f.class).Field(f.name)
		f.found.Store(found)
	}
	return found
}

// Get reads the field of o.
func (f *Field) Get(c *native.Call, o heap.Ref) heap.Value { return c.U.Get(o, f.find(c)) }

// Set writes the field of o.
func (f *Field) Set(c *native.Call, o heap.Ref, v heap.Value) { c.U.Set(o, f.find(c), v) }

// GetField reads a field that the class of o itself declares, for natives that are not hot.
func GetField(c *native.Call, o heap.Ref, name string) heap.Value {
	return c.U.Get(o, c.U.ClassOf(o).Field(name))
}

// SetField writes such a field.
func SetField(c *native.Call, o heap.Ref, name string, v heap.Value) {
	c.U.Set(o, c.U.ClassOf(o).Field(name), v)
}

// SetNew is SetField for a reference that create allocates.
func SetNew(c *native.Call, o thread.Handle, name string, create func() (heap.Ref, error)) error {
	value, err := create()
	if err == nil {
		SetField(c, o.Ref(), name, heap.RefValue(value))
	}
	return err
}

// Closed is the number in a FileDescriptor that is not open.
const Closed = -1

// Descriptors reads and writes the numbers in java.io.FileDescriptor objects.
type Descriptors struct{ number *Field }

// NewDescriptors returns the Descriptors of one VM.
func NewDescriptors() Descriptors { return Descriptors{NewField("java/io/FileDescriptor", "fd")} }

// Of returns the real descriptor behind a FileDescriptor, or Closed for null.
func (d Descriptors) Of(c *native.Call, descriptor heap.Ref) int {
	if descriptor == heap.Null {
		return Closed
	}
	return c.Resources.Real(int(d.number.Get(c, descriptor).Int()))
}

// Arg returns the number in a FileDescriptor argument.
func (d Descriptors) Arg(c *native.Call, i int) int { return d.Of(c, c.Ref(i)) }

// Set changes the number in a FileDescriptor.
func (d Descriptors) Set(c *native.Call, descriptor heap.Ref, fd int) {
	d.number.Set(c, descriptor, heap.IntValue(int32(fd)))
}

// Int returns an int argument in the type that system calls take.
func Int(c *native.Call, i int) int { return int(c.Int(i)) }

// Memory returns the bytes outside the heap whose address and length are the arguments i and i+1.
func Memory(c *native.Call, i int) []byte { return mmap.Slice[byte](mmap.Addr(c.Long(i)), Int(c, i+1)) }

// Bytes returns the part of a byte[] whose array, offset and length are the arguments from i on.
// Java has checked the bounds. The slice is good until the next safepoint.
func Bytes(c *native.Call, i int) []byte {
	return heap.Elements[byte](c.Heap, c.Ref(i))[Int(c, i+1):][:Int(c, i+2)]
}

// ByteString returns a copy of a byte[] argument, or "" for null.
func ByteString(c *native.Call, i int) string {
	if c.Ref(i) == heap.Null {
		return ""
	}
	return string(heap.Elements[byte](c.Heap, c.Ref(i)))
}

// Path returns the file name that a String stands for. As in Java's encoders, half a surrogate pair becomes a question mark.
func Path(c *native.Call, name heap.Ref) string {
	path := c.U.GoString(name)
	if !strings.ContainsRune(path, unicode.ReplacementChar) {
		return path
	}
	chars := c.U.Chars(name)
	runes := utf16.Decode(chars)
	for i, r := range runes {
		if r == unicode.ReplacementChar && chars[0] != unicode.ReplacementChar {
			runes[i] = '?'
		}
		chars = chars[utf16.RuneLen(r):]
	}
	return string(runes)
}

// CString returns the NUL-terminated string whose address is an argument.
func CString(c *native.Call, i int) string {
	return unix.BytePtrToString(mmap.At[byte](mmap.Addr(c.Long(i))))
}

// ReturnBytes returns a new byte[] that holds s.
func ReturnBytes(c *native.Call, s string) error { return c.ReturnNew(c.NewBytes([]byte(s))) }

// Return sets an int or long result, and passes on the exception, if there is one.
func Return[T ~int | ~int32 | ~int64](c *native.Call, result T, exception error) error {
	if exception != nil {
		return exception
	}
	return c.ReturnLong(int64(result)) // the low half of a Value is the int
}

// Constant returns a native that always gives the same integer, of any width.
func Constant(value int64) native.Func { return native.Returns(heap.LongValue(value)) }

// Answer returns a native that always gives the same boolean.
func Answer(value bool) native.Func { return native.Returns(heap.BoolValue(value)) }

// WithSuffix0 adds to methods each name with a 0 appended. Newer JDKs gave many natives
// such a name when they wrapped them in Java methods of the old one.
func WithSuffix0(methods native.Methods) native.Methods {
	both := make(native.Methods, 2*len(methods))
	for signature, f := range methods {
		name, descriptor, _ := strings.Cut(signature, "(")
		both[signature], both[name+"0("+descriptor] = f, f
	}
	return both
}
