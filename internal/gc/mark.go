// Marking: finding the live objects, for a full collection in its pause, or for a cycle while the program runs.

package gc

import (
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	// markBatch is about as many cache misses as a processor can wait for at once.
	markBatch = 16
	// A long array is traced in slices of so many references, which keeps steps short and lets workers share it.
	sliceRefs = 1024
)

// A marker traces the objects in some kinds of region. The low half of an entry of its work stacks is an object.
// The high half is zero if that has yet to be marked, and otherwise numbers one of its slices after the first.
type marker struct {
	*regionTable
	discovery *discovery
	crew      *crew
	workers   int
	marks     bitmap
	traced    kindRange
	// A concurrent marker marks only the first word of each object, and each worker counts the live words of each region
	// here. If it is nil, the marks are those that compaction needs.
	liveWords [][]uint32
	used      int // the most workers that have been at work at once
}

// visitRoot marks the object at once, so that many roots to it do not fill the stack.
func (m *marker) visitRoot(root *heap.Ref) {
	if w := m.crew.leader(); !m.isAlive(*root) {
		w.push(uint64(*root))
		m.trace(w, 1)
	}
}

// isAlive implements tracer. What is not traced counts as alive, which keeps young objects off the stacks of a cycle.
func (m *marker) isAlive(o heap.Ref) bool {
	return !m.traced.has(m.kinds.ofShared(o)) || m.marks.isMarked(o)
}

// keep implements tracer.
func (m *marker) keep(field *heap.Ref) { m.visitRoot(field) }

// finish implements tracer.
func (m *marker) finish() { m.run(job{workers: m.workers, step: m.step}) }

func (m *marker) run(j job) bool {
	workers, finished := m.crew.run(j)
	m.used = max(m.used, workers)
	return finished
}

func (m *marker) step(w *worker) bool {
	if w.len() == 0 {
		return false
	}
	m.trace(w, m.crew.stride())
	return true
}

// trace takes up to n entries from the stack: it marks each object, and reaches what that refers to.
// It reads the headers of a batch of objects first, so that their cache misses overlap.
func (m *marker) trace(w *worker, n int) {
	var batch [markBatch]struct {
		object heap.Ref
		class  meta.ClassWord
	}
	var liveWords []uint32
	if m.liveWords != nil {
		liveWords = m.liveWords[w.index]
	}
	base, sp := m.heap.Base, w.sp
	for n > 0 && sp != w.bottom {
		size := 0
		for ; size < markBatch && n > 0 && sp != w.bottom; n-- {
			sp -= entrySize
			entry := *mmap.At[uint64](sp)
			if o := heap.Ref(entry); entry>>32 != 0 {
				_, run := m.discovery.measure(o, m.heap.ClassOf(o))
				sp, n = m.reachSlice(sp, run[entry>>32*sliceRefs:]), 0
			} else {
				batch[size].object, batch[size].class = o, mmap.At[header](address(base, o)).class()
				size++
			}
		}
		for _, next := range batch[:size] {
			o, class := next.object, base.Class(next.class)
			words := int(class.Words)
			if class.Shape >= meta.Mirror {
				words = m.heap.Words(o, class)
			}
			bits, mine := m.marks.bits(o), bitOf(o)
			if liveWords == nil {
				mine = bitsOf(o, words)
			}
			was := *bits
			if w.shared {
				was = atomic.OrUint64(bits, mine)
			} else {
				*bits = was | mine
			}
			if was&bitOf(o) != 0 {
				continue
			}
			if liveWords != nil {
				liveWords[regionOf(o)] += uint32(words)
			} else if spill := int(o%blockWords) + words - blockWords; spill > 0 {
				blockOf(m.marks, o).spill = uint32(spill)
			}

			if class.Shape != meta.Instance && class.Shape != meta.PrimitiveArray {
				sp = m.reachRun(sp, o, class)
			}
			if class.Mortal {
				if child := mirrorOf(base, class); !m.isAlive(child) {
					sp = push(sp, uint64(child))
				}
			}
			for refMap, i := base.Addr(class.RefMap), mmap.Addr(class.RefCount); i > 0; i-- {
				if child := *slot(address(base, o), *mmap.At[uint32](refMap + 4*i - 4)); child != heap.Null && !m.isAlive(child) {
					sp = push(sp, uint64(child))
				}
			}
		}
	}
	w.sp = sp
}

// reachRun reaches the references in o that its class's map leaves out.
func (m *marker) reachRun(sp mmap.Addr, o heap.Ref, class *meta.Class) mmap.Addr {
	_, run := m.discovery.measure(o, class)
	if class.Shape == meta.Reference && m.claims(o, class, run[0]) {
		return sp
	}
	for slice := (len(run) - 1) / sliceRefs; slice > 0; slice-- {
		sp = push(sp, uint64(slice)<<32|uint64(o))
	}
	return m.reachSlice(sp, run)
}

// claims reports whether the referent of the Reference o is to be judged once marking is over, and not traced.
func (m *marker) claims(o heap.Ref, class *meta.Class, referent heap.Ref) bool {
	return !m.isAlive(referent) && m.discovery.offer(o, class.Strength)
}

// reachSlice reaches the first slice of run.
func (m *marker) reachSlice(sp mmap.Addr, run []heap.Ref) mmap.Addr {
	for i := min(len(run), sliceRefs) - 1; i >= 0; i-- {
		if child := run[i]; !m.isAlive(child) {
			sp = push(sp, uint64(child))
		}
	}
	return sp
}
