// The constant pool (JVMS 4.4), kept as a table of offsets into the class file.

package classfile

import (
	"encoding/binary"
	"math"
)

// Index is a constant pool index.
type Index uint16

// Tag is the kind of a constant pool entry.
type Tag uint8

// The constant pool tags.
const (
	TagUtf8               Tag = 1
	TagInteger            Tag = 3
	TagFloat              Tag = 4
	TagLong               Tag = 5
	TagDouble             Tag = 6
	TagClass              Tag = 7
	TagString             Tag = 8
	TagFieldref           Tag = 9
	TagMethodref          Tag = 10
	TagInterfaceMethodref Tag = 11
	TagNameAndType        Tag = 12
	TagMethodHandle       Tag = 15
	TagMethodType         Tag = 16
	TagDynamic            Tag = 17
	TagInvokeDynamic      Tag = 18
	TagModule             Tag = 19
	TagPackage            Tag = 20
)

// tags gives each tag's name, the size of its fixed part (0 if the tag is unknown) and the version that introduced it.
var tags = [256]struct {
	name        string
	size, since uint8
}{
	TagUtf8:               {"Utf8", 2, Java1},
	TagInteger:            {"Integer", 4, Java1},
	TagFloat:              {"Float", 4, Java1},
	TagLong:               {"Long", 8, Java1},
	TagDouble:             {"Double", 8, Java1},
	TagClass:              {"Class", 2, Java1},
	TagString:             {"String", 2, Java1},
	TagFieldref:           {"Fieldref", 4, Java1},
	TagMethodref:          {"Methodref", 4, Java1},
	TagInterfaceMethodref: {"InterfaceMethodref", 4, Java1},
	TagNameAndType:        {"NameAndType", 4, Java1},
	TagMethodHandle:       {"MethodHandle", 3, Java7},
	TagMethodType:         {"MethodType", 2, Java7},
	TagDynamic:            {"Dynamic", 4, Java11},
	TagInvokeDynamic:      {"InvokeDynamic", 4, Java7},
	TagModule:             {"Module", 2, Java9},
	TagPackage:            {"Package", 2, Java9},
}

func (t Tag) String() string {
	if tags[t].size == 0 {
		return "Invalid"
	}
	return tags[t].name
}

// Size returns how many bytes follow the tag in an entry, not counting the text of a Utf8. It is 0 for an unknown tag.
func (t Tag) Size() int { return int(tags[t].size) }

// Loadable reports whether an entry with this tag can be pushed on the stack or passed to a bootstrap method.
func (t Tag) Loadable() bool {
	return TagInteger <= t && t <= TagString || TagMethodHandle <= t && t <= TagDynamic
}

// RefKind is the kind of a method handle (JVMS 5.4.3.5).
type RefKind uint8

// The method handle kinds.
const (
	RefGetField RefKind = 1 + iota
	RefGetStatic
	RefPutField
	RefPutStatic
	RefInvokeVirtual
	RefInvokeStatic
	RefInvokeSpecial
	RefNewInvokeSpecial
	RefInvokeInterface
)

// Pool is a constant pool. Every accessor but Tag requires an index with the matching tag.
type Pool struct {
	data []byte // the whole class file, and then what has been added to it
	// low and high have the halves of the offset of the byte after each entry's tag, which is 0 for an unusable index.
	// Few pools reach past 64 KiB, and high is empty in the others.
	low, high []uint16
	major     uint16
}

func (p *Pool) offset(i Index) int {
	if len(p.high) == 0 {
		return int(p.low[i])
	}
	return int(p.low[i]) | int(p.high[i])<<16
}

// setOffset is for entries in the order of their offsets.
func (p *Pool) setOffset(i Index, offset int) {
	if p.low[i] = uint16(offset); offset > math.MaxUint16 {
		p.high = append(p.high, make([]uint16, len(p.low)-len(p.high))...)
		p.high[i] = uint16(offset >> 16)
	}
}

// Len returns constant_pool_count, which is one more than the highest index.
func (p *Pool) Len() int { return len(p.low) }

// Tag returns the tag of entry i, or 0 if i is out of range or unusable.
func (p *Pool) Tag(i Index) Tag {
	if int(i) >= len(p.low) || p.offset(i) == 0 {
		return 0
	}
	return Tag(p.data[p.offset(i)-1])
}

func (p *Pool) entry(i Index) []byte { return p.data[p.offset(i):] }
func (p *Pool) first(i Index) Index  { return Index(binary.BigEndian.Uint16(p.entry(i))) }
func (p *Pool) second(i Index) Index { return Index(p.Bits32(i)) }

// Utf8 returns the text of a Utf8 entry, in modified UTF-8.
func (p *Pool) Utf8(i Index) string {
	b := p.entry(i)
	return view(b[2 : 2+int(binary.BigEndian.Uint16(b))])
}

// Bits32 returns the bits of an Integer or Float entry.
func (p *Pool) Bits32(i Index) uint32 { return binary.BigEndian.Uint32(p.entry(i)) }

// Bits64 returns the bits of a Long or Double entry.
func (p *Pool) Bits64(i Index) uint64 { return binary.BigEndian.Uint64(p.entry(i)) }

// ClassName returns the internal name in a Class entry, which for an array class is its descriptor.
func (p *Pool) ClassName(i Index) string { return p.Utf8(p.first(i)) }

// String returns the text of a String entry, in modified UTF-8.
func (p *Pool) String(i Index) string { return p.Utf8(p.first(i)) }

// MethodType returns the descriptor in a MethodType entry.
func (p *Pool) MethodType(i Index) string { return p.Utf8(p.first(i)) }

// NameAndType returns the parts of a NameAndType entry.
func (p *Pool) NameAndType(i Index) (name, descriptor string) {
	return p.Utf8(p.first(i)), p.Utf8(p.second(i))
}

// Member returns the parts of a Fieldref, Methodref or InterfaceMethodref entry.
func (p *Pool) Member(i Index) (class Index, name, descriptor string) {
	name, descriptor = p.NameAndType(p.second(i))
	return p.first(i), name, descriptor
}

// MethodHandle returns the parts of a MethodHandle entry.
func (p *Pool) MethodHandle(i Index) (kind RefKind, member Index) {
	b := p.entry(i)
	return RefKind(b[0]), Index(binary.BigEndian.Uint16(b[1:]))
}

// Dynamic returns the parts of a Dynamic or InvokeDynamic entry. Pass bootstrap to [Class.Bootstrap].
func (p *Pool) Dynamic(i Index) (bootstrap int, name, descriptor string) {
	name, descriptor = p.NameAndType(p.second(i))
	return int(p.first(i)), name, descriptor
}

// optionalUtf8 is Utf8 for the places where index 0 stands for no text.
func (p *Pool) optionalUtf8(i Index) string {
	if i == 0 {
		return ""
	}
	return p.Utf8(i)
}
