// SHA-512 by Go's library.

package routine

import (
	"crypto/sha512"
	"hash"
	"reflect"
	"sync"

	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

// A hasher has only ever been given whole blocks, so its state is all that it remembers. Saving and
// restoring it by the library's own means would take half as long again as a block, so it is set in place.
type hasher struct {
	hash.Hash
	state *[8]uint64 // nil if this release of Go keeps it otherwise
}

func newHasher() *hasher {
	h := &hasher{Hash: sha512.New()}
	if inner := reflect.Indirect(reflect.ValueOf(h.Hash)); inner.Kind() == reflect.Struct {
		if field := inner.FieldByName("h"); field.IsValid() && field.Type() == reflect.TypeOf(h.state).Elem() {
			h.state = mmap.At[[8]uint64](mmap.Addr(field.UnsafeAddr()))
		}
	}
	return h
}

func hasSHA512(*coder) bool { return newHasher().state != nil }

func compressSHA512(c *coder, _, _, _, _ masm.Reg) {
	hashers := sync.Pool{New: func() any { return newHasher() }}
	c.endInGo(func(state *[8]uint64, data mmap.Addr, size int, result outcome) outcome {
		h := hashers.Get().(*hasher)
		*h.state = *state
		_, _ = h.Write(mmap.Slice[byte](data, size)) // a hash never fails to write
		*state = *h.state
		hashers.Put(h)
		return result
	})
}
