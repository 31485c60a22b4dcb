// Soft, weak, final and phantom references.

package gc

import (
	"slices"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

func (m *mutator) newReference(strength meta.Strength, to thread.Handle) thread.Handle {
	o := must(m.NewObject(m.vm.reference[strength], 4))
	m.Heap.SetRef(o, referent, to.Ref())
	*heap.Field[int64](m.Heap, o, timestamp) = m.vm.clock
	return m.Hold(o)
}

func (m *mutator) get(reference thread.Handle) heap.Ref { return m.Heap.Ref(reference.Ref(), referent) }

// expectPending takes the pending list as the Reference Handler thread does, and checks what is on it.
func (m *mutator) expectPending(references ...thread.Handle) {
	m.vm.tb.Helper()
	if m.vm.HasPending() != (len(references) > 0) {
		m.vm.tb.Errorf("HasPending is %t", m.vm.HasPending())
	}
	var got, want []heap.Ref
	for o := m.vm.TakePending(); o != heap.Null; {
		got = append(got, o)
		o = m.Heap.Ref(o, discovered)
		m.Heap.SetRef(got[len(got)-1], discovered, heap.Null)
	}
	for _, r := range references {
		want = append(want, r.Ref())
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		m.vm.tb.Errorf("pending: %x, want %x", got, want)
	}
}

func inEachCollection(t *testing.T, test func(t *testing.T, m *mutator, collect func())) {
	under(t, func(t *testing.T, collector string) {
		t.Run("young", func(t *testing.T) {
			_, m := newVM(t, checked(16*mib, collector))
			test(t, m, m.collectYoung)
		})
		// All objects start out old, so that only a full collection or a cycle can judge them.
		t.Run("old", func(t *testing.T) {
			_, m := newVM(t, checked(16*mib, collector, "-XX:PretenureSizeThreshold=1 -XX:+ExplicitGCInvokesConcurrent"))
			test(t, m, m.collectFull)
		})
	})
}

func TestWeakAndPhantom(t *testing.T) {
	inEachCollection(t, func(t *testing.T, m *mutator, collect func()) {
		for _, size := range []int{1, mib} {
			o := m.Hold(m.newBytes(size))
			weak, phantom := m.newReference(meta.Weak, o), m.newReference(meta.Phantom, o)
			m.newReference(meta.Weak, o).Set(heap.Null) // is never enqueued
			collect()
			if m.expectPending(); m.get(weak) != o.Ref() || m.get(phantom) != o.Ref() {
				t.Fatal("a reference does not follow its live referent")
			}
			o.Set(heap.Null)
			collect()
			collect() // the list must survive being moved
			if m.expectPending(weak, phantom); m.get(weak) != heap.Null || m.get(phantom) != heap.Null {
				t.Fatal("a reference was not cleared")
			}
			collect()
			m.expectPending()
		}
	})
}

func TestFinalization(t *testing.T) {
	inEachCollection(t, func(t *testing.T, m *mutator, collect func()) {
		a, b := m.Hold(m.newNode(1)), m.Hold(m.newNode(2))
		m.Heap.SetRef(a.Ref(), left, b.Ref())
		m.Heap.SetRef(b.Ref(), left, a.Ref())
		finalA, finalB := m.newReference(meta.Final, a), m.newReference(meta.Final, b)
		weak, phantom := m.newReference(meta.Weak, a), m.newReference(meta.Phantom, a)
		a.Set(heap.Null)
		b.Set(heap.Null)

		collect()
		m.expectPending(weak, finalA, finalB)
		collect()
		m.expectPending()
		if m.valueOf(m.get(finalA)) != 1 || m.Heap.Ref(m.get(finalA), left) != m.get(finalB) || m.get(phantom) != m.get(finalA) {
			t.Fatal("the objects did not stay whole for their finalizers")
		}
		if m.Heap.Ref(finalA.Ref(), next) != finalA.Ref() {
			t.Error("the final reference is still active")
		}

		finalA.Set(heap.Null)
		finalB.Set(heap.Null)
		collect()
		m.expectPending(phantom)
	})
}

func TestSoftReferencesAge(t *testing.T) {
	inEachCollection(t, func(t *testing.T, m *mutator, collect func()) {
		o := m.Hold(m.newNode(1))
		used, weak := m.newReference(meta.Soft, o), m.newReference(meta.Weak, o)
		o.Set(m.newNode(2))
		unused := m.newReference(meta.Soft, o)
		o.Set(heap.Null)

		m.vm.references.epoch = time.Now().Add(-time.Hour)
		m.collectYoung()
		m.expectPending() // the hour counts only once the clock has shown it
		*heap.Field[int64](m.Heap, used.Ref(), timestamp) = m.vm.clock
		collect()
		if m.expectPending(unused); m.valueOf(m.get(used)) != 1 || m.get(weak) != m.get(used) {
			t.Error("a soft reference in use lost its referent")
		}
	})
}

func TestSoftReferencesGoBeforeOutOfMemory(t *testing.T) {
	for _, size := range []int{20 * kib, mib} {
		vm, m := newVM(t, checked(8*mib))
		o := m.Hold(heap.Null)
		for range 32 * mib / size {
			o.Set(m.newBytes(size))
			m.newReference(meta.Soft, o)
		}
		last := m.newReference(meta.Soft, o)
		o.Set(heap.Null)
		if _, err := m.NewArray(vm.bytes, 9*mib); !isOutOfMemory(err) || m.get(last) != heap.Null {
			t.Errorf("got %v, and the referent is %#x", err, m.get(last))
		}
	}
}

func TestAwaitPending(t *testing.T) {
	vm, m := newVM(t, checked(4*mib))
	o := m.Hold(m.newNode(1))
	weak := m.newReference(meta.Weak, o)
	o.Set(heap.Null)
	m.Blocking(func() {
		inThreads(vm, 2, func(m *mutator, i int) {
			if i == 0 {
				m.collectFull()
			} else if vm.AwaitPending(m.Thread); !vm.HasPending() {
				t.Error("woke with nothing pending")
			}
		})
	})
	m.expectPending(weak)
}
