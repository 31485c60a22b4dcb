// The class record: what allocation, dispatch, type checks and the collector know of a class.

package meta

import (
	"sync/atomic"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/mmap"
)

// A ClassWord is the offset of a class record. Every object starts with one.
type ClassWord Offset

// A Shape says how to find the size of an object and the references in it.
type Shape uint8

// The shapes of objects.
const (
	Instance       Shape = iota
	Reference            // a java.lang.ref.Reference; its map leaves out the referent
	Mirror               // a java.lang.Class, which also holds its class's static fields
	PrimitiveArray       // the array shapes come last
	ReferenceArray
)

// IsArray reports whether objects of shape s are arrays.
func (s Shape) IsArray() bool { return s >= PrimitiveArray }

// Strength tells the kinds of java.lang.ref.Reference apart.
type Strength uint8

// The strengths of references, in the order in which the collector treats them.
const (
	Strong Strength = iota
	Soft
	Weak
	Final
	Phantom
)

// DisplaySize is the depth to which a subclass test is a single comparison.
const DisplaySize = 8

// NoFastAllocation is a size that no allocation buffer has room for.
const NoFastAllocation = 1<<31 - 1

// Class is the record of a class. Its vtable follows it.
type Class struct {
	Shape        Shape
	ElementShift uint8 // log2 of the size of an array's element
	ElementMask  uint8 // the bits that bastore keeps
	Strength     Strength
	ID           uint32 // finds the class's Go side
	Words        uint32 // the size of an instance, in units of 8 bytes
	// FastWords is Words once instances can be made without the VM's help, and NoFastAllocation until then.
	FastWords uint32
	Mirror    Offset    // the root that holds the java.lang.Class
	Component ClassWord // of an array
	// DisplayOffset is where in their records all subclasses name this class. It is zero
	// for interfaces, arrays and very deep classes, which are looked up in Table instead.
	DisplayOffset uint32
	RefMap        Offset // the offsets of an instance's reference fields
	RefCount      uint32
	Array         ClassWord // of this class, once there is one
	// CloneWords is like FastWords, for Object.clone.
	CloneWords uint32
	// Mortal says that the class can be unloaded. Its Mirror is then a weak root, which each instance keeps alive.
	Mortal bool
	// HasFinalizer says that each instance is to be registered for finalization.
	HasFinalizer bool
	Flags        uint16                 // the access flags, as in the class file
	Table        atomic.Uint64          // a Table
	Display      [DisplaySize]ClassWord // the superclasses, from Object down to this class
	// Verdicts repeats some of the table's answers about types, each in the place that VerdictOffset gives.
	Verdicts [verdictCount]atomic.Uint32
	// Initializer is the Context.Serial of the thread that is initializing the class, and otherwise zero.
	Initializer atomic.Uint32
}

// Offsets into a class record, for native code.
const (
	ClassShape         = int32(unsafe.Offsetof(Class{}.Shape))
	ClassElementShift  = int32(unsafe.Offsetof(Class{}.ElementShift))
	ClassElementMask   = int32(unsafe.Offsetof(Class{}.ElementMask))
	ClassFastWords     = int32(unsafe.Offsetof(Class{}.FastWords))
	ClassCloneWords    = int32(unsafe.Offsetof(Class{}.CloneWords))
	ClassHasFinalizer  = int32(unsafe.Offsetof(Class{}.HasFinalizer))
	ClassFlags         = int32(unsafe.Offsetof(Class{}.Flags))
	ClassArray         = int32(unsafe.Offsetof(Class{}.Array))
	ClassMirror        = int32(unsafe.Offsetof(Class{}.Mirror))
	ClassComponent     = int32(unsafe.Offsetof(Class{}.Component))
	ClassDisplayOffset = int32(unsafe.Offsetof(Class{}.DisplayOffset))
	ClassTable         = int32(unsafe.Offsetof(Class{}.Table))
	ClassDisplay       = int32(unsafe.Offsetof(Class{}.Display))
	classVerdicts      = int32(unsafe.Offsetof(Class{}.Verdicts))
	ClassInitializer   = int32(unsafe.Offsetof(Class{}.Initializer))
	ClassVtable        = int32(unsafe.Sizeof(Class{}))
)

// Class returns the record that w names.
func (b Base) Class(w ClassWord) *Class { return mmap.At[Class](b.Addr(Offset(w))) }

// NewClass allocates a class record with its vtable and its reference map.
func (s *Space) NewClass(key journal.Key, vtable []MethodWord, refMap []uint32) (ClassWord, error) {
	mapStart := int(ClassVtable) + 4*len(vtable)
	at, err := s.AllocateFor(key, mapStart+4*len(refMap))
	if err != nil {
		return 0, err
	}
	c := s.Class(ClassWord(at))
	c.FastWords, c.CloneWords = NoFastAllocation, NoFastAllocation
	c.RefMap, c.RefCount = at+Offset(mapStart), uint32(len(refMap))
	c.Table.Store(uint64(s.emptyTable))
	copy(mmap.Slice[MethodWord](s.Addr(at+Offset(ClassVtable)), len(vtable)), vtable)
	copy(s.RefMap(c), refMap)
	return ClassWord(at), nil
}

// RefMap returns the offsets of the reference fields in an instance of c.
func (b Base) RefMap(c *Class) []uint32 {
	return mmap.Slice[uint32](b.Addr(c.RefMap), int(c.RefCount))
}

// VtableOffset returns where in a class record the method with the given vtable index is named.
func VtableOffset(index int) int32 { return ClassVtable + 4*int32(index) }

// KnownSubtype reports whether the records say that c is a subtype of super. They may not have been told yet.
func (b Base) KnownSubtype(c *Class, super ClassWord) bool {
	if at := b.Class(super).DisplayOffset; at != 0 {
		return c.Display[(at-uint32(ClassDisplay))/4] == super
	}
	return b.Lookup(c, Offset(super)) == IsSubtype
}
