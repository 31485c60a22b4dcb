// The two kinds of compression that jlink --compress applies to resources.

package classpath

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// A compressed resource starts with the magic, two 64-bit sizes, the offsets of its method's name
// and of an unused configuration, and a flag byte.
const (
	compressedMagic      = 0xCAFEFAFA
	compressedHeaderSize = 29
	compressedMethodWord = 5
)

// decompress removes every layer of compression.
func (x *index) decompress(data []byte) (_ []byte, err error) {
	for err == nil && len(data) >= compressedHeaderSize && u32(data, 0) == compressedMagic {
		body := data[compressedHeaderSize:]
		switch method := x.text(uint64(u32(data, compressedMethodWord))); method {
		case "zip":
			data, err = inflate(body)
		case "compact-cp":
			data, err = x.restorePool(body)
		default:
			err = fmt.Errorf("unknown compression method %q", method)
		}
	}
	return data, err
}

func inflate(data []byte) ([]byte, error) {
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// The constant pool tags with which compact-cp moves Utf8 entries into the image's strings.
const (
	tagSharedString     classfile.Tag = 23
	tagSharedDescriptor classfile.Tag = 25
)

// restorePool puts shared strings back into a class file's constant pool.
func (x *index) restorePool(data []byte) ([]byte, error) {
	in := input{rest: data}
	out := append(make([]byte, 0, 2*len(data)), in.take(8)...) // the magic and the version
	count := in.number(2)
	out = binary.BigEndian.AppendUint16(out, uint16(count))
	for i := uint64(1); i < count && in.err == nil; i++ {
		var text []byte
		switch tag := classfile.Tag(in.number(1)); tag {
		case classfile.TagUtf8:
			text = in.take(int(in.number(2)))
		case tagSharedString:
			text = []byte(x.text(in.packed()))
		case tagSharedDescriptor:
			text = x.sharedDescriptor(&in)
		case classfile.TagLong, classfile.TagDouble:
			i++
			fallthrough
		default:
			out = append(append(out, byte(tag)), in.take(tag.Size())...)
			continue
		}
		out = binary.BigEndian.AppendUint16(append(out, byte(classfile.TagUtf8)), uint16(len(text)))
		out = append(out, text...)
	}
	return append(out, in.rest...), in.err
}

// sharedDescriptor reads a descriptor stored as a skeleton, "(L;I)L;", and a package and simple name for each L.
func (x *index) sharedDescriptor(in *input) (descriptor []byte) {
	skeleton := x.text(in.packed())
	names := input{rest: in.take(int(in.packed()))}
	for _, c := range []byte(skeleton) {
		if descriptor = append(descriptor, c); c != 'L' {
			continue
		}
		if pkg := x.text(names.packed()); pkg != "" {
			descriptor = concat(descriptor, pkg, "/")
		}
		descriptor = concat(descriptor, x.text(names.packed()))
	}
	if names.err != nil {
		in.err = names.err
	}
	return descriptor
}

// packed reads a big-endian integer of four bytes or, if the top bit is set, of as many as the next two bits say.
func (in *input) packed() uint64 {
	head, more := in.number(1), 3
	if head&0x80 != 0 {
		head, more = head&0x1F, max(int(head>>5&3)-1, 0)
	}
	return head<<(8*more) | in.number(more)
}
