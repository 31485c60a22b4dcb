// Lists, texts and tables in metaspace, in which the Go side of a VM is saved for another process.

package meta

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/lungo-vm/lungo/mmap"
)

// A List is a slice in metaspace. Its elements must hold no Go pointers.
type List[T any] struct {
	Start Offset
	Len   uint32
}

// In returns the elements of l.
func (l List[T]) In(b Base) []T { return mmap.Slice[T](b.Addr(l.Start), int(l.Len)) }

// ListOf is the inverse of In, for values that already lie in metaspace.
func ListOf[T any](b Base, values []T) List[T] {
	return List[T]{b.OffsetOf(mmap.AddrOf(unsafe.SliceData(values))), uint32(len(values))}
}

// A Text is a string in metaspace.
type Text List[byte]

// Text returns a view of t.
func (b Base) Text(t Text) string { return unsafe.String(mmap.At[byte](b.Addr(t.Start)), t.Len) }

// A Saver copies values to metaspace. After an error it makes only empty ones.
type Saver struct {
	*Space
	Err error
}

// Save copies values.
func Save[T any](s *Saver, values []T) (l List[T]) {
	if len(values) > 0 && s.Err == nil {
		var zero T
		if l.Start, s.Err = s.allocate(len(values)*int(unsafe.Sizeof(zero)), uint64(unsafe.Alignof(zero))); s.Err == nil {
			l.Len = uint32(len(values))
			copy(l.In(s.Base), values)
		}
	}
	return l
}

// SaveText copies text.
func (s *Saver) SaveText(text string) Text { return Text(Save(s, []byte(text))) }

// An Index is a hash table from texts to numbers other than zero, probed linearly. The zero Index is empty.
type Index List[indexEntry]

type indexEntry struct {
	key         Text
	hash, value uint32
}

// hashText is the same in every process, unlike hash/maphash, and takes a word at a time, unlike hash/fnv.
func hashText(text string) uint32 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(len(text))
	for ; len(text) >= 8; text = text[8:] {
		hash = bits.RotateLeft64((hash^binary.LittleEndian.Uint64([]byte(text[:8])))*odd, 32)
	}
	for i := range len(text) {
		hash = bits.RotateLeft64(hash, 8) ^ uint64(text[i])
	}
	return uint32(hash * odd >> 32)
}

// SaveIndex copies a map.
func SaveIndex[V ~uint32](s *Saver, values map[string]V) Index {
	entries := make([]indexEntry, len(values)*3/2+1)
	for key, value := range values {
		hash := hashText(key)
		*s.probe(entries, key, hash) = indexEntry{s.SaveText(key), hash, uint32(value)}
	}
	return Index(Save(s, entries))
}

// Find returns the value of key, or zero.
func (b Base) Find(index Index, key string) uint32 {
	if index.Len == 0 {
		return 0
	}
	return b.probe(List[indexEntry](index).In(b), key, hashText(key)).value
}

// probe returns the entry that holds key, or the empty one where it belongs.
func (b Base) probe(entries []indexEntry, key string, hash uint32) *indexEntry {
	for i := hash % uint32(len(entries)); ; i = (i + 1) % uint32(len(entries)) {
		if e := &entries[i]; e.value == 0 || e.hash == hash && b.Text(e.key) == key {
			return e
		}
	}
}
