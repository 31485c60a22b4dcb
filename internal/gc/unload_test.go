// Weak root cells, and the way from an object to the mirror of its class.

package gc

import (
	"testing"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

func (m *mutator) newWeakRoot(v int64) heap.Root {
	root := must(m.Heap.NewRoot(m.newNode(v)))
	m.Heap.Weaken(root)
	return root
}

// expectRoot checks the value of the node in root. Zero stands for a cleared root.
func (m *mutator) expectRoot(root heap.Root, want int64) {
	m.vm.tb.Helper()
	if o := m.Heap.Root(root); (o == heap.Null) != (want == 0) || want != 0 && m.valueOf(o) != want {
		m.vm.tb.Errorf("the root holds %#x, want a node with the value %d", o, want)
	}
}

func TestOnlyAFullCollectionClearsWeakRoots(t *testing.T) {
	_, m := newVM(t, checked(16*mib))
	lost, held, strengthened, finalized := m.newWeakRoot(1), m.newWeakRoot(2), m.newWeakRoot(3), m.newWeakRoot(4)
	m.Hold(m.Heap.Root(held))
	m.Heap.Strengthen(strengthened)
	referent := m.Hold(m.Heap.Root(finalized))
	m.newReference(meta.Final, referent)
	m.collectYoung()
	m.expectRoot(lost, 1)
	referent.Set(heap.Null)
	m.collectFull()
	m.expectRoot(lost, 0)
	m.expectRoot(held, 2)
	m.expectRoot(strengthened, 3)
	m.expectRoot(finalized, 4)
}

func TestAnInstanceKeepsTheMirrorOfAMortalClass(t *testing.T) {
	vm, m := newVM(t, checked(16*mib))
	for class, instance := range map[meta.ClassWord]heap.Ref{
		vm.leaf: must(m.NewObject(vm.leaf, 1)), vm.bytes: m.newBytes(mib),
	} {
		held, mirror := m.Hold(instance), m.newWeakRoot(int64(class))
		m.Heap.Class(class).Mortal, m.Heap.Class(class).Mirror = true, meta.Offset(mirror)
		defer func() {
			m.collectFull()
			m.expectRoot(mirror, int64(class))
			held.Set(heap.Null)
			m.collectFull()
			m.expectRoot(mirror, 0)
		}()
	}
}

// A pinner keeps one weak root, and notes what another holds afterwards.
type pinner struct {
	pinned, other heap.Root
	found         []heap.Ref
}

func (p *pinner) BeforeFull(t *thread.Thread) { t.Hold(t.Heap.Root(p.pinned)) }

func (p *pinner) AfterFull(t *thread.Thread, _ int64) {
	p.found = append(p.found, t.Heap.Root(p.other))
}

func TestAnUnloaderHearsOfFullCollections(t *testing.T) {
	config, p := checked(16*mib), &pinner{}
	config.Unloader = p
	vm, m := newVM(t, config)
	p.pinned, p.other = m.newWeakRoot(1), m.newWeakRoot(2)
	m.collectYoung()
	vm.CollectClasses(m.Thread, false, func() bool { return false })
	vm.CollectClasses(m.Thread, false, func() bool { return true })
	m.expectRoot(p.pinned, 1)
	if len(p.found) != 1 || p.found[0] != heap.Null || m.OpenScope() != 0 {
		t.Errorf("it found %x, and %d handles are left", p.found, m.OpenScope())
	}
}
