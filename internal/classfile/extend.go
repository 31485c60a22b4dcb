// Adding to a parsed class, for the code that the VM supplies. The input is copied, never changed.

package classfile

import "encoding/binary"

// add appends an entry that consists of two-byte values and then text.
func (p *Pool) add(tag Tag, text string, values ...Index) Index {
	i := Index(p.Len())
	p.data, p.low = append(p.data, byte(tag)), append(p.low, 0)
	p.setOffset(i, len(p.data))
	p.data = append(appendU2(p.data, values...), text...)
	return i
}

func (p *Pool) addUtf8(text string) Index { return p.add(TagUtf8, text, Index(len(text))) }

func (p *Pool) addMember(tag Tag, class Index, name, descriptor string) Index {
	return p.add(tag, "", class, p.add(TagNameAndType, "", p.addUtf8(name), p.addUtf8(descriptor)))
}

// AddMember adds a Fieldref or a Methodref that names a member of c.
func (c *Class) AddMember(tag Tag, name, descriptor string) Index {
	return c.Pool.addMember(tag, c.This, name, descriptor)
}

// appendCode appends a Code attribute without handlers or attributes.
func appendCode(data []byte, name Index, maxStack, maxLocals uint16, code []byte) []byte {
	const otherBytes = 12
	data = binary.BigEndian.AppendUint32(appendU2(data, name), uint32(otherBytes+len(code)))
	data = binary.BigEndian.AppendUint32(appendU2(data, Index(maxStack), Index(maxLocals)), uint32(len(code)))
	return appendU2(append(data, code...), 0, 0)
}

// AddCode gives a Code attribute to a method of c that has none.
func (c *Class) AddCode(m *Member, maxStack, maxLocals uint16, code []byte) {
	p, name := &c.Pool, c.Pool.addUtf8("Code")
	old := reader{data: p.data, pos: int(m.attributes)}
	old.attributes(p)
	table := reader{data: p.data[m.attributes:old.pos]}
	m.attributes = uint32(len(p.data))
	p.data = append(appendCode(appendU2(p.data, table.index()+1), name, maxStack, maxLocals, code), table.rest()...)
}
