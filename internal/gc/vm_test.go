// A stand-in for the rest of the VM: a few synthetic classes, and threads whose only roots are handles.

package gc

import (
	"errors"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

const (
	kib = 1 << 10
	mib = 1 << 20

	// The fields of a node.
	left, right, value heap.Offset = 8, 12, 16

	// The fields of a Reference.
	referent, next, discovered, timestamp heap.Offset = 8, 12, 16, 24

	mirrorFields = 4 // the words of a mirror before its static fields
)

type testVM struct {
	*Collector
	tb          testing.TB
	collections []event.Collected // changes only while the world is stopped
	clock       int64

	leaf, node, wide, mirror, bytes, objects meta.ClassWord
	reference                                [meta.Phantom + 1]meta.ClassWord
}

// newVM returns a VM and its first thread.
func newVM(tb testing.TB, config Config) (*testVM, *mutator) {
	tb.Helper()
	space := must(meta.NewSpace(uintptr(config.MaxHeap)))
	vm := &testVM{tb: tb}
	config.Space, config.Threads, config.Events = space, thread.NewGroup(heap.New(space), &event.Stream{}), &event.Stream{}
	config.Roots = (*thread.Thread).VisitRoots
	config.Events.Subscribe(func(_ event.Stamp, e event.Event) {
		if c, ok := e.(event.Collected); ok {
			vm.collections = append(vm.collections, c)
		}
	})
	vm.Collector = must(New(config))
	config.Threads.Allocator = vm.Collector
	vm.SetReferenceFields(ReferenceFields{referent, next, discovered, timestamp, func() *int64 { return &vm.clock }})

	define := func(shape meta.Shape, words uint32, shift uint8, refs ...uint32) meta.ClassWord {
		word := must(space.NewClass(0, nil, refs))
		class := space.Class(word)
		class.Shape, class.Words, class.ElementShift = shape, words, shift
		return word
	}
	vm.leaf = define(meta.Instance, 1, 0)
	vm.node = define(meta.Instance, 3, 0, uint32(left), uint32(right))
	vm.wide = define(meta.Instance, 150, 0, 1196, 8, 600, 516)
	vm.mirror = define(meta.Mirror, mirrorFields, 0, 20, 28)
	vm.bytes = define(meta.PrimitiveArray, 0, 0)
	vm.objects = define(meta.ReferenceArray, 0, 2)
	for strength := meta.Soft; strength <= meta.Phantom; strength++ {
		vm.reference[strength] = define(meta.Reference, 4, 0, uint32(next), uint32(discovered))
		space.Class(vm.reference[strength]).Strength = strength
	}

	m := vm.attach()
	tb.Cleanup(func() {
		m.Detach()
		if err := errors.Join(vm.Close(), space.Release()); err != nil {
			tb.Error(err)
		}
	})
	return vm, m
}

// configure returns the configuration that some options of the command line give.
func configure(maxHeap int64, flags ...string) Config {
	args := strings.Fields("-XX:IdleGCInterval=0 " + strings.Join(flags, " ") + " Main")
	return Config{MaxHeap: maxHeap, Processors: 1, Collection: must(options.Parse(args, func(string) string { return "" })).Collection}
}

// checked is the configuration of most tests.
func checked(maxHeap int64, flags ...string) Config {
	config := configure(maxHeap, flags...)
	config.Verify = true
	return config
}

// The options that choose each collector. There are more workers than most machines that test have processors.
const (
	serial   = "-XX:+UseSerialGC"
	parNew   = "-XX:+UseParNewGC -XX:ParallelGCThreads=2"
	parallel = "-XX:+UseParallelGC -XX:ParallelGCThreads=4"
	cms      = "-XX:+UseConcMarkSweepGC -XX:ParallelGCThreads=2"
	g1       = "-XX:+UseG1GC -XX:ParallelGCThreads=3 -XX:ConcGCThreads=2"
)

// under runs test for each of some collectors, or for all.
func under(t *testing.T, test func(t *testing.T, collector string), collectors ...string) {
	if len(collectors) == 0 {
		collectors = []string{serial, parNew, parallel, cms, g1}
	}
	for _, collector := range collectors {
		t.Run(strings.TrimPrefix(strings.Fields(collector)[0], "-XX:+Use"), func(t *testing.T) { test(t, collector) })
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func isOutOfMemory(err error) bool {
	var e *throw.Error
	return errors.As(err, &e) && e.Class == throw.OutOfMemoryError && e.Message == "Java heap space"
}

func (vm *testVM) count(reason event.Reason) (n int) {
	for _, c := range vm.collections {
		if c.Reason == reason {
			n++
		}
	}
	return n
}

func (vm *testVM) countParts(part event.Part) (n int) {
	for _, c := range vm.collections {
		if c.Part == part {
			n++
		}
	}
	return n
}

type mutator struct {
	*thread.Thread
	vm *testVM
}

func (vm *testVM) attach() *mutator {
	t := must(vm.config.Threads.New(4 * kib))
	t.Unblock()
	return &mutator{t, vm}
}

func (m *mutator) collectYoung() {
	m.vm.stopTheWorld(m.Thread, func() { m.vm.collectYoung(reasonStress, false) })
}

func (m *mutator) collectFull() { m.vm.Collect(m.Thread) }

func (m *mutator) kindOf(o thread.Handle) kind { return m.vm.regions.kindOf(o.Ref()) }

func (m *mutator) newNode(v int64) heap.Ref {
	o := must(m.NewObject(m.vm.node, 3))
	*heap.Field[int64](m.Heap, o, value) = v
	return o
}

func (m *mutator) valueOf(o heap.Ref) int64 { return *heap.Field[int64](m.Heap, o, value) }

func (m *mutator) newBytes(length int) heap.Ref { return must(m.NewArray(m.vm.bytes, length)) }

// prepend adds a node to a list. The nodes' values count down to 1.
func (m *mutator) prepend(list thread.Handle) error {
	o, err := m.NewObject(m.vm.node, 3)
	if err != nil {
		return err
	}
	*heap.Field[int64](m.Heap, o, value) = m.length(list) + 1
	m.Heap.SetRef(o, right, list.Ref())
	list.Set(o)
	return nil
}

func (m *mutator) length(list thread.Handle) int64 {
	if list.Ref() == heap.Null {
		return 0
	}
	return m.valueOf(list.Ref())
}

func (m *mutator) newList(length int) thread.Handle {
	list := m.Hold(heap.Null)
	for range length {
		if err := m.prepend(list); err != nil {
			m.vm.tb.Fatal(err)
		}
	}
	return list
}

func (m *mutator) checkList(list thread.Handle, length int64) {
	m.vm.tb.Helper()
	for o := list.Ref(); o != heap.Null; o = m.Heap.Ref(o, right) {
		if got := m.valueOf(o); got != length {
			m.vm.tb.Fatalf("node %d of the list holds %d", length, got)
		}
		length--
	}
	if length != 0 {
		m.vm.tb.Fatalf("the list lost %d nodes", length)
	}
}

func (m *mutator) churn(bytes int) {
	for range bytes / kib {
		m.newBytes(kib - heap.ElementsOffset)
	}
}
