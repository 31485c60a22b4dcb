// Adding to a parsed class, for the code that the VM supplies. The input is copied, never changed.

package classfile

import (
	"encoding/binary"
	"slices"
)

// add appends an entry that consists of two-byte values and then text.
func (p *Pool) add(tag Tag, text string, values ...Index) Index {
	p.data = append(p.data, byte(tag))
	p.offsets = append(p.offsets, uint32(len(p.data)))
	for _, value := range values {
		p.data = binary.BigEndian.AppendUint16(p.data, uint16(value))
	}
	p.data = append(p.data, text...)
	return Index(len(p.offsets) - 1)
}

func (p *Pool) addUtf8(text string) Index { return p.add(TagUtf8, text, Index(len(text))) }

// AddMember adds a Fieldref or a Methodref that names a member of c.
func (c *Class) AddMember(tag Tag, name, descriptor string) Index {
	p := &c.Pool
	return p.add(tag, "", c.This, p.add(TagNameAndType, "", p.addUtf8(name), p.addUtf8(descriptor)))
}

// AddCode gives a Code attribute without handlers to a method of c that has none.
func (c *Class) AddCode(m *Member, maxStack, maxLocals uint16, code []byte) {
	order := binary.BigEndian
	body := order.AppendUint32(order.AppendUint16(order.AppendUint16(nil, maxStack), maxLocals), uint32(len(code)))
	body = append(append(body, code...), 0, 0, 0, 0) // no handlers, and no attributes
	head := order.AppendUint32(order.AppendUint16(nil, uint16(c.Pool.addUtf8("Code"))), uint32(len(body)))
	m.Attributes = Attributes{&c.Pool, slices.Concat(head, body, m.Attributes.data)}
}
