// Verification types (JVMS 4.10.1.2). Each is one word, so frames are copied and compared as plain memory.

package verify

import (
	"strconv"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// A vtype has a sort in its first byte, a number of dimensions in its second, and then a number whose meaning depends on the sort.
type vtype uint64

// The sorts. The first nine have the values of their tags in a stack map.
const (
	top vtype = iota
	integer
	float
	double
	long
	null
	uninitializedThis
	named         // numbered by its name
	uninitialized // numbered by the position of its new
	returnAddress // numbered by the position of its subroutine
	doubleHalf    // the second slot of a double
	longHalf

	// These are only the elements of arrays.
	boolean
	byteType
	char
	short

	anyReference // is only asked for: a class, an array, null, or an object that is not initialized
)

const (
	dimension     vtype = 1 << 8
	maxDimensions       = 255
	numberShift         = 16
)

// The classes that the rules mention. Their names are the first to be numbered.
const (
	object = named + iota<<numberShift
	throwable
	cloneable
	serializable
)

const constructor = "<init>"

func (t vtype) numbered(n int) vtype { return t | vtype(n)<<numberShift }
func (t vtype) number() int          { return int(t >> numberShift) }
func (t vtype) dimensions() int      { return int(uint8(t / dimension)) }
func (t vtype) element() vtype       { return t &^ (maxDimensions * dimension) }
func (t vtype) isArray() bool        { return t.dimensions() > 0 }

// is reports whether t is of the given sort, which no array is.
func (t vtype) is(sort vtype) bool { return uint16(t) == uint16(sort) }

func (t vtype) isReference() bool     { return t.is(named) || t.isArray() || t == null }
func (t vtype) isUninitialized() bool { return t.is(uninitialized) || t == uninitializedThis }
func (t vtype) isWide() bool          { return t == long || t == double }
func (t vtype) isHalf() bool          { return t == longHalf || t == doubleHalf }

// half returns the type of the second slot of a long or a double.
func (t vtype) half() vtype { return t - double + doubleHalf }

// onStack returns the type that a value of type t has in a frame.
func (t vtype) onStack() vtype {
	if t >= boolean && t <= short {
		return integer
	}
	return t
}

// appendSlots appends the one or two slots that a value takes.
func appendSlots(slots []vtype, t vtype) []vtype {
	if t.isWide() {
		return append(slots, t, t.half())
	}
	return append(slots, t)
}

// letters has the types that one letter of a descriptor stands for. That of void is top.
var letters = [...]vtype{
	'I': integer, 'F': float, 'D': double, 'J': long, 'Z': boolean, 'B': byteType, 'C': char, 'S': short, 'L': anyReference,
}

// names numbers the names of classes, and remembers what the entries of the constant pool mean.
type names struct {
	numbers map[string]vtype
	classes []namedClass // by number
	entries []vtype      // by pool index: the type of a class or field, or where in params a method's start
	params  []vtype      // for each method: its result, the number of its slots, and their types
}

type namedClass struct {
	name   string
	loaded Class
}

func (v *verifier) nameFirstClasses() {
	v.entries, v.params = zeroed(v.entries, v.pool.Len()), zeroed(v.params, 1)
	for _, name := range [...]string{"java/lang/Object", "java/lang/Throwable", "java/lang/Cloneable", "java/io/Serializable"} {
		v.typeNamed(name)
	}
	v.this = v.typeNamed(v.Class().Name())
	v.classes[v.this.number()].loaded, v.entries[v.file.This] = v.Class(), v.this
}

func (v *verifier) typeNamed(name string) vtype {
	t, ok := v.numbers[name]
	if !ok {
		t = named.numbered(len(v.classes))
		v.numbers[name], v.classes = t, append(v.classes, namedClass{name: name})
	}
	return t
}

// typeOf returns the type that a value of a field or return descriptor has in a frame.
func (v *verifier) typeOf(descriptor string) vtype {
	var dimensions vtype
	for ; descriptor[0] == '['; descriptor = descriptor[1:] {
		dimensions += dimension
	}
	if descriptor[0] == 'L' {
		return dimensions + v.typeNamed(descriptor[1:len(descriptor)-1])
	}
	return (dimensions + letters[descriptor[0]]).onStack()
}

// appendParams appends the slots of a method's parameters, and also returns its result.
func (v *verifier) appendParams(slots []vtype, descriptor string) (_ []vtype, result vtype) {
	length := len("()")
	for param := range classfile.Params(descriptor) {
		slots, length = appendSlots(slots, v.typeOf(param)), length+len(param)
	}
	return slots, v.typeOf(descriptor[length:])
}

// classAt returns the type that a Class entry names.
func (v *verifier) classAt(index classfile.Index) vtype {
	if v.entries[index] == top {
		if name := v.pool.ClassName(index); name[0] == '[' {
			v.entries[index] = v.typeOf(name)
		} else {
			v.entries[index] = v.typeNamed(name)
		}
	}
	return v.entries[index]
}

// fieldAt returns the type of the entry that has the given field descriptor.
func (v *verifier) fieldAt(index classfile.Index, descriptor string) vtype {
	if v.entries[index] == top {
		v.entries[index] = v.typeOf(descriptor)
	}
	return v.entries[index]
}

// methodAt returns the slots of the parameters, and the result, of the entry that has the given method descriptor.
func (v *verifier) methodAt(index classfile.Index, descriptor string) (params []vtype, result vtype) {
	const header = 2
	at := int(v.entries[index])
	if at == 0 {
		at = len(v.params)
		v.params, result = v.appendParams(append(v.params, 0, 0), descriptor)
		v.params[at], v.params[at+1], v.entries[index] = result, vtype(len(v.params)-at-header), vtype(at)
	}
	return v.params[at+header:][:v.params[at+1]], v.params[at]
}

// spell returns t as it appears in a message.
func (v *verifier) spell(t vtype) string {
	element := t.element()
	switch brackets := strings.Repeat("[", t.dimensions()); {
	case t.is(named):
		return "'" + v.classes[t.number()].name + "'"
	case element.is(named):
		return "'" + brackets + "L" + v.classes[t.number()].name + ";'"
	case t.isArray():
		return "'" + brackets + string(".IFDJ.......ZBCS"[element]) + "'"
	case t.is(uninitialized):
		return "uninitialized " + strconv.Itoa(t.number())
	}
	return [...]string{
		top: "top", integer: "integer", float: "float", double: "double", long: "long", null: "null",
		uninitializedThis: "uninitializedThis", returnAddress: "returnAddress",
		doubleHalf: "double_2nd", longHalf: "long_2nd", anyReference: "reference type",
	}[uint8(t)]
}
