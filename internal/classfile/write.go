// Writing a small class file, for the classes that the VM generates.

package classfile

import (
	"encoding/binary"
	"slices"
)

// A Writer gathers a subclass of Object. Its methods have no branches and no handlers.
type Writer struct {
	This, Super Index

	pool            Pool
	flags           Flags
	interfaces      []Index
	codeName        Index
	fields, methods memberTable
	code            []byte // of the next method
}

type memberTable struct {
	count Index
	data  []byte
}

func appendU2(data []byte, values ...Index) []byte {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

// NewWriter starts a class.
func NewWriter(flags Flags, name string, interfaces ...string) *Writer {
	w := &Writer{flags: flags, pool: Pool{data: make([]byte, 0, 1<<10), low: make([]uint16, 1, 64)}}
	w.This, w.Super, w.codeName = w.Class(name), w.Class(objectName), w.pool.addUtf8("Code")
	for _, name := range interfaces {
		w.interfaces = append(w.interfaces, w.Class(name))
	}
	return w
}

// Class adds a Class entry.
func (w *Writer) Class(name string) Index { return w.pool.add(TagClass, "", w.pool.addUtf8(name)) }

// String adds a String entry.
func (w *Writer) String(text string) Index { return w.pool.add(TagString, "", w.pool.addUtf8(text)) }

// Member adds a Fieldref, a Methodref or an InterfaceMethodref.
func (w *Writer) Member(tag Tag, class Index, name, descriptor string) Index {
	return w.pool.addMember(tag, class, name, descriptor)
}

// Field declares a field, and returns a Fieldref for it.
func (w *Writer) Field(flags Flags, name, descriptor string) Index {
	w.fields = memberTable{w.fields.count + 1, appendU2(w.fields.data, Index(flags), w.pool.addUtf8(name), w.pool.addUtf8(descriptor), 0)}
	return w.Member(TagFieldref, w.This, name, descriptor)
}

// Emit adds to the code of the next method.
func (w *Writer) Emit(code ...byte) { w.code = append(w.code, code...) }

// Method declares one with what has been emitted since the last. It has no locals but its parameters.
func (w *Writer) Method(flags Flags, name, descriptor string, maxStack int) {
	data := appendU2(w.methods.data, Index(flags), w.pool.addUtf8(name), w.pool.addUtf8(descriptor), 1)
	w.methods = memberTable{w.methods.count + 1, appendCode(data, w.codeName, uint16(maxStack), uint16(1+ParamSlots(descriptor)), w.code)}
	w.code = w.code[:0]
}

// Native declares a native method.
func (w *Writer) Native(flags Flags, name, descriptor string) {
	w.methods = memberTable{w.methods.count + 1, appendU2(w.methods.data, Index(flags|Native), w.pool.addUtf8(name), w.pool.addUtf8(descriptor), 0)}
}

// Bytes returns the class file.
func (w *Writer) Bytes() []byte {
	const noAttributes = 0
	return slices.Concat(
		appendU2(binary.BigEndian.AppendUint32(nil, magic), 0, Java11, Index(w.pool.Len())), w.pool.data,
		appendU2(nil, Index(w.flags), w.This, w.Super, Index(len(w.interfaces))), appendU2(nil, w.interfaces...),
		appendU2(nil, w.fields.count), w.fields.data,
		appendU2(nil, w.methods.count), w.methods.data, appendU2(nil, noAttributes))
}
