// The image's index, which maps a name such as /java.base/java/lang/Object.class to a place in the file.

package classpath

import (
	"bytes"
	"unsafe"
)

type index struct {
	redirects []byte // an int32 for each hash bucket
	offsets   []byte // a uint32 for each entry, into locations
	locations []byte
	strings   []byte
}

// location holds a resource's attributes. The four parts of its name are offsets into the strings.
type location [8]uint64

const (
	attrEnd = iota
	attrModule
	attrParent
	attrBase
	attrExtension
	attrOffset
	attrCompressedSize // 0 if the resource is stored as it is
	attrSize
)

// hashPrime is the multiplier of the FNV-1 hash, and the image's default seed too.
const hashPrime = 0x01000193

func (x *index) entries() int { return len(x.offsets) / 4 }

func (x *index) hash(name []byte, seed uint32) int {
	for _, b := range name {
		seed = seed*hashPrime ^ uint32(b)
	}
	return int(seed&0x7FFFFFFF) % x.entries()
}

func (x *index) find(name []byte) (location, bool) {
	if x.entries() == 0 {
		return location{}, false
	}
	// A bucket with one name holds its entry, complemented. A bucket with several holds a seed that separates them.
	redirect := int32(u32(x.redirects, x.hash(name, hashPrime)))
	entry := int(^redirect)
	if redirect > 0 {
		entry = x.hash(name, uint32(redirect))
	}
	if redirect == 0 || entry >= x.entries() {
		return location{}, false
	}
	// An absent name can land on any entry.
	loc := x.location(entry)
	var buffer [nameBuffer]byte
	found := x.appendPath(concat(buffer[:0], "/", x.text(loc[attrModule]), "/"), &loc)
	return loc, bytes.Equal(name, found)
}

// location decodes an entry's attributes. Each has a byte with its kind and its length less one, then its value.
func (x *index) location(entry int) (loc location) {
	in := input{rest: x.locations}
	in.take(int(u32(x.offsets, entry)))
	for {
		head := int(in.number(1))
		kind := head >> 3
		if kind == attrEnd || kind >= len(loc) {
			return loc
		}
		loc[kind] = in.number(head&7 + 1)
	}
}

// appendPath appends a resource's name within its module.
func (x *index) appendPath(b []byte, loc *location) []byte {
	if parent := x.text(loc[attrParent]); parent != "" {
		b = concat(b, parent, "/")
	}
	b = concat(b, x.text(loc[attrBase]))
	if extension := x.text(loc[attrExtension]); extension != "" {
		b = concat(b, ".", extension)
	}
	return b
}

// text returns a view of the NUL-terminated string at offset.
func (x *index) text(offset uint64) string {
	s, _, _ := bytes.Cut(x.strings[min(offset, uint64(len(x.strings))):], []byte{0})
	return unsafe.String(unsafe.SliceData(s), len(s))
}
