// SHA-512 by Go's library, which takes and gives a state only in the form in which it saves a whole hash.

package routine

import (
	"crypto/sha512"
	"encoding"
	"encoding/binary"
	"hash"
	"sync"

	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

// savedState is where the words of the state start in that form, after a tag.
const savedState = 4

type savable interface {
	hash.Hash
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// A hasher has only ever been given whole blocks.
type hasher struct {
	savable
	saved []byte
}

func (h *hasher) save() (err error) {
	h.saved, err = h.AppendBinary(h.saved[:0])
	return err
}

func (h *hasher) compress(state *[8]uint64, blocks []byte) error {
	if h.savable == nil {
		h.savable = sha512.New().(savable)
		if err := h.save(); err != nil {
			return err
		}
	}
	words := (*[sha512.Size]byte)(h.saved[savedState:])
	for i, word := range state {
		binary.BigEndian.PutUint64(words[8*i:], word)
	}
	if err := h.UnmarshalBinary(h.saved); err != nil {
		return err
	}
	_, _ = h.Write(blocks) // a hash never fails to write
	if err := h.save(); err != nil {
		return err
	}
	for i := range state {
		state[i] = binary.BigEndian.Uint64(h.saved[savedState+8*i:])
	}
	return nil
}

func compressSHA512(c *coder, _, _, _, _ masm.Reg) {
	hashers := sync.Pool{New: func() any { return new(hasher) }}
	c.endInGo(func(state, data mmap.Addr, size int, result outcome) outcome {
		h := hashers.Get().(*hasher)
		if h.compress(mmap.At[[8]uint64](state), mmap.Slice[byte](data, size)) != nil {
			return refused
		}
		hashers.Put(h)
		return result
	})
}
