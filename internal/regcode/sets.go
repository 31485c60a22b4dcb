// Sets of slots, one for each instruction: in words while they are worked out, and in as few bytes as will do from then on.

package regcode

import (
	"sync"
	"sync/atomic"
)

type set []uint64

func (s set) add(i int)    { s[i/64] |= 1 << (i % 64) }
func (s set) remove(i int) { s[i/64] &^= 1 << (i % 64) }

func (s set) addAll(other set) {
	for w, bits := range other {
		s[w] |= bits
	}
}

// A draft is the sets of an analysis that is under way.
type draft struct {
	size, words int // of each set
	bits        []uint64
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

// newDraft returns count empty sets of the numbers below size.
func newDraft(count, size int) *draft {
	d, words := drafts.Get().(*draft), size/64+1
	*d = draft{size, words, append(d.bits[:0], make([]uint64, count*words)...)}
	return d
}

func (d *draft) at(index int) set { return d.bits[index*d.words : (index+1)*d.words] }

// finish returns what d holds, and frees it.
func (d *draft) finish() *sets {
	count, width := len(d.bits)/d.words, (d.size+7)/8
	s := &sets{width, make([]byte, count*width)}
	for index := range count {
		from, to := d.at(index), s.at(index)
		for i := range to {
			to[i] = byte(from[i/8] >> (i % 8 * 8))
		}
	}
	drafts.Put(d)
	return s
}

// sets are what an analysis has found.
type sets struct {
	width int
	bits  []byte
}

func (s *sets) at(index int) []byte { return s.bits[index*s.width : (index+1)*s.width] }

func (s *sets) has(index, i int) bool {
	return i/8 < s.width && s.bits[index*s.width+i/8]&(1<<(i%8)) != 0
}

// lazySets are found when they are first needed, which for most methods is never. Threads that race find the same.
type lazySets struct{ atomic.Pointer[sets] }

func (l *lazySets) get(find func() *sets) *sets {
	if l.Load() == nil {
		l.CompareAndSwap(nil, find())
	}
	return l.Load()
}
