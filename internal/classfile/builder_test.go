// A builder of class files, well formed or not.

package classfile

import "encoding/binary"

type builder struct {
	minor, major                uint16
	flags                       Flags
	this, super                 Index
	interfaces                  []Index
	fields, methods, attributes [][]byte

	pool []byte
	next Index
}

// newBuilder starts an empty public class T.
func newBuilder() *builder {
	b := &builder{major: Java17, flags: Public | Super, next: 1}
	b.this, b.super = b.class("T"), b.class(objectName)
	return b
}

// pack encodes values in big-endian order. An int takes two bytes.
func pack(values ...any) (out []byte) {
	for _, v := range values {
		if n, ok := v.(int); ok {
			v = uint16(n)
		}
		var err error
		if out, err = binary.Append(out, binary.BigEndian, v); err != nil {
			panic(err)
		}
	}
	return out
}

func table(entries ...[]byte) []byte {
	out := pack(len(entries))
	for _, e := range entries {
		out = append(out, e...)
	}
	return out
}

func (b *builder) constant(tag Tag, values ...any) Index {
	b.pool = append(append(b.pool, byte(tag)), pack(values...)...)
	i := b.next
	if b.next++; tag == TagLong || tag == TagDouble {
		b.next++
	}
	return i
}

func (b *builder) utf8(s string) Index     { return b.constant(TagUtf8, len(s), []byte(s)) }
func (b *builder) class(name string) Index { return b.constant(TagClass, b.utf8(name)) }

func (b *builder) nameAndType(name, descriptor string) Index {
	return b.constant(TagNameAndType, b.utf8(name), b.utf8(descriptor))
}

func (b *builder) ref(tag Tag, name, descriptor string) Index {
	return b.constant(tag, b.this, b.nameAndType(name, descriptor))
}

func (b *builder) attribute(name string, values ...any) []byte {
	body := pack(values...)
	return pack(b.utf8(name), uint32(len(body)), body)
}

func (b *builder) classAttribute(name string, values ...any) {
	b.attributes = append(b.attributes, b.attribute(name, values...))
}

func (b *builder) field(flags Flags, name, descriptor string, attributes ...[]byte) {
	b.fields = append(b.fields, pack(flags, b.utf8(name), b.utf8(descriptor), table(attributes...)))
}

func (b *builder) method(flags Flags, name, descriptor string, attributes ...[]byte) {
	b.methods = append(b.methods, pack(flags, b.utf8(name), b.utf8(descriptor), table(attributes...)))
}

// code makes a body of three nops and a return, with one stack slot and two locals.
func (b *builder) code(handlers []Handler, attributes ...[]byte) []byte {
	return b.attribute("Code", 1, 2, uint32(4), []byte{0, 0, 0, 0xb1}, len(handlers), handlers, table(attributes...))
}

func (b *builder) bytes() []byte {
	return pack(uint32(magic), b.minor, b.major, b.next, b.pool, b.flags, b.this, b.super,
		len(b.interfaces), b.interfaces, table(b.fields...), table(b.methods...), table(b.attributes...))
}

// variables adds a method whose one local is listed with each of the given lengths, in the plain and the generic table.
func (b *builder) variables(plain, generic []int) {
	name, descriptor := b.utf8("v"), b.utf8("LT;")
	listed := func(attribute string, lengths []int) []byte {
		body := []any{len(lengths)}
		for _, length := range lengths {
			body = append(body, 0, length, name, descriptor, 0)
		}
		return b.attribute(attribute, body...)
	}
	b.method(0, "m", "()V", b.code(nil, listed("LocalVariableTable", plain), listed("LocalVariableTypeTable", generic)))
}
