// Attribute tables (JVMS 4.7), and the attributes of fields and methods.

package classfile

import (
	"encoding/binary"
	"iter"
)

// Attributes is a view of an attributes table. The zero value is an empty table.
type Attributes struct {
	pool  *Pool
	start uint32 // of its count, in the pool's data
}

// entries yields each attribute's name index and body.
func (a Attributes) entries() iter.Seq2[Index, reader] {
	return func(yield func(Index, reader) bool) {
		if a.pool == nil {
			return
		}
		const countSize, headerSize = 2, 6
		data, at := a.pool.data, a.start+countSize
		for range binary.BigEndian.Uint16(data[a.start:]) {
			name, body := Index(binary.BigEndian.Uint16(data[at:])), at+headerSize
			at = body + binary.BigEndian.Uint32(data[at+2:])
			if !yield(name, reader{data: data[:at], pos: int(body)}) {
				return
			}
		}
	}
}

// Find returns the body of the first attribute with the given name.
// A predefined attribute does not count in a class file that is older than its definition.
func (a Attributes) Find(name string) ([]byte, bool) {
	r, ok := a.open(name)
	return r.rest(), ok
}

// open is Find for a reader. If there is no such attribute, it reads as zeros.
func (a Attributes) open(name string) (reader, bool) {
	for i, body := range a.entries() {
		if a.pool.Utf8(i) == name {
			if a.pool.major < since(name) {
				break
			}
			return body, true
		}
	}
	return reader{}, false
}

// since returns the version from which an attribute's name has its predefined meaning.
// Annotations are missing on purpose: HotSpot honours them in any version, and weavers rely on it.
func since(attribute string) uint16 {
	switch attribute {
	case "Signature", "EnclosingMethod", "LocalVariableTypeTable":
		return Java5
	case "StackMapTable":
		return Java6
	case "BootstrapMethods":
		return Java7
	case "NestHost", "NestMembers":
		return Java11
	case "Record":
		return Java16
	case "PermittedSubclasses":
		return Java17
	}
	return Java1
}

// index returns the content of an attribute that is one constant pool index.
func (a Attributes) index(name string) (Index, bool) {
	r, ok := a.open(name)
	return r.index(), ok
}

// indexes returns the content of an attribute that is a table of constant pool indexes, or nil if it is absent.
func (a Attributes) indexes(name string) []Index {
	r, ok := a.open(name)
	if !ok {
		return nil
	}
	return r.indexes()
}

// Signature returns the generic signature of the table's owner.
func (a Attributes) Signature() (string, bool) {
	i, ok := a.index("Signature")
	return a.pool.optionalUtf8(i), ok
}

// ConstantValue returns the initial value of a static field.
func (m *Member) ConstantValue() (Index, bool) {
	if !m.Flags.Is(Static) {
		return 0, false
	}
	return m.Attributes().index("ConstantValue")
}

// Exceptions returns the Class entries in a method's throws clause.
func (m *Member) Exceptions() []Index { return m.Attributes().indexes("Exceptions") }

// Parameter is an entry of MethodParameters.
type Parameter struct {
	// Name is 0 for a nameless parameter. It is unchecked: a bad one is for reflection to report.
	Name  Index
	Flags Flags
}

// Parameters returns a method's MethodParameters, or nil if it has no such attribute.
func (m *Member) Parameters() []Parameter {
	r, ok := m.Attributes().open("MethodParameters")
	if !ok {
		return nil
	}
	list := make([]Parameter, r.u1())
	for i := range list {
		list[i] = Parameter{r.index(), Flags(r.u2())}
	}
	return list
}
