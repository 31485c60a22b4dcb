// Random object graphs, changed in the heap and in a Go model alike, and compared.

package gc

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// A model is what an object must look like.
type model struct {
	class   meta.ClassWord
	words   int
	offsets []heap.Offset // of some of its references, which are the only ones that the test sets
	refs    []*model
	dataAt  heap.Offset
	data    []byte
	mark    uint32 // without the age
}

// A root is held by a handle or by a root cell.
type root struct {
	get   func() heap.Ref
	set   func(heap.Ref)
	model *model
}

// A graph is the objects of one thread.
type graph struct {
	*mutator
	random *rand.Rand
	roots  []root
}

func newGraph(m *mutator, seed uint64) *graph {
	g := &graph{mutator: m, random: rand.New(rand.NewPCG(seed, 0))}
	for range 24 {
		handle, cell := m.Hold(heap.Null), must(m.Heap.NewRoot(heap.Null))
		g.roots = append(g.roots, root{get: handle.Ref, set: handle.Set}, root{
			get: func() heap.Ref { return m.Heap.Root(cell) },
			set: func(o heap.Ref) { m.Heap.SetRoot(cell, o) },
		})
	}
	return g
}

// length is mostly small, and now and then about the size from which an object is large, or several regions.
func (g *graph) length(elementSize int) int {
	switch n := g.random.IntN(1000); {
	case n < 3:
		return g.random.IntN(3*regionBytes) / elementSize
	case n < 6:
		return (maxSmallWords*heap.WordSize - 32 + g.random.IntN(32)) / elementSize
	case n < 60:
		return g.random.IntN(2000)
	}
	return g.random.IntN(40)
}

func (g *graph) allocate() (o heap.Ref, m *model, err error) {
	vm, h := g.vm, g.Heap
	m = &model{}
	addRun := func(at heap.Offset, n int) {
		for i := 0; i < n; i += 1 + g.random.IntN(1+n/4) {
			m.offsets = append(m.offsets, at+heap.Offset(n-1-i)*refSize)
		}
	}
	var length, dataSize int
	switch n := g.random.IntN(20); {
	case n < 1:
		m.class, m.words = vm.leaf, 1
	case n < 2:
		m.class, m.words, m.dataAt, dataSize = vm.wide, 150, 604, 592
	case n < 3:
		length = g.length(refSize)
		m.class, m.words = vm.mirror, mirrorFields+(length+1)/2+1
		m.dataAt, dataSize = heap.Offset(m.words-1)*heap.WordSize, heap.WordSize
		addRun(mirrorFields*heap.WordSize, length)
	case n < 6:
		length = g.length(1)
		m.class, m.words, m.dataAt, dataSize = vm.bytes, heap.ArrayWords(length, 0), heap.ElementsOffset, length
	case n < 10:
		length = g.length(refSize)
		m.class, m.words = vm.objects, heap.ArrayWords(length, 2)
		addRun(heap.ElementsOffset, length)
	default:
		m.class, m.words, m.dataAt, dataSize = vm.node, 3, value, 8
	}
	if o, err = g.NewObject(m.class, m.words); err != nil {
		return heap.Null, nil, err
	}
	if slices.ContainsFunc(vm.regions.words(o, m.words)[1:], func(w uint64) bool { return w != 0 }) {
		panic("a new object is not zero")
	}
	if class := h.Class(m.class); class.Shape.IsArray() {
		*heap.Field[int32](h, o, heap.LengthOffset) = int32(length)
	} else if class.Shape == meta.Mirror {
		*heap.Field[int32](h, o, heap.MirrorWordsOffset) = int32(m.words)
		*heap.Field[int32](h, o, heap.MirrorStaticRefsOffset) = int32(length)
	}
	for _, offset := range h.RefMap(h.Class(m.class)) {
		m.offsets = append(m.offsets, heap.Offset(offset))
	}
	m.refs = make([]*model, len(m.offsets))
	m.data = bytes.Repeat([]byte{byte(g.random.Uint32())}, dataSize)
	copy(g.data(o, m), m.data)
	m.mark = g.random.Uint32() &^ heap.MarkAgeMask
	h.Mark(o).Store(m.mark)
	return o, m, nil
}

func (g *graph) data(o heap.Ref, m *model) []byte {
	return mmap.Slice[byte](g.Heap.Address(o, m.dataAt), len(m.data))
}

// pick returns an object some steps from a root, or null.
func (g *graph) pick() (heap.Ref, *model) {
	r := g.roots[g.random.IntN(len(g.roots))]
	o, m := r.get(), r.model
	for m != nil && len(m.refs) > 0 && g.random.IntN(8) > 0 {
		i := g.random.IntN(len(m.refs))
		if m.refs[i] == nil {
			break
		}
		o, m = g.Heap.Ref(o, m.offsets[i]), m.refs[i]
	}
	return o, m
}

// store puts o in some field or root. What was there often becomes a child of o, so that the graph grows.
func (g *graph) store(o heap.Ref, m *model) {
	var previous heap.Ref
	var previousModel *model
	if parent, p := g.pick(); p != nil && len(p.refs) > 0 && g.random.IntN(4) > 0 {
		i := g.random.IntN(len(p.refs))
		previous, previousModel, p.refs[i] = g.Heap.Ref(parent, p.offsets[i]), p.refs[i], m
		g.Heap.SetRef(parent, p.offsets[i], o)
	} else if r := &g.roots[g.random.IntN(len(g.roots))]; m != nil && len(m.refs) > 0 {
		previous, previousModel, r.model = r.get(), r.model, m
		r.set(o)
	}
	if m != nil && len(m.refs) > 0 && g.random.IntN(16) > 0 {
		i := g.random.IntN(len(m.refs))
		m.refs[i] = previousModel
		g.Heap.SetRef(o, m.offsets[i], previous)
	}
}

func (g *graph) step() {
	g.Poll()
	if g.random.IntN(8) == 0 {
		g.store(g.pick())
		return
	}
	o, m, err := g.allocate()
	switch {
	case isOutOfMemory(err):
		for i := range g.roots {
			g.roots[i].set(heap.Null)
			g.roots[i].model = nil
		}
	case err != nil:
		panic(err)
	case g.random.IntN(2) == 0:
		g.store(o, m)
	}
}

// compare checks that the heap's graph is the model's, with the same sharing.
func (g *graph) compare() error {
	type pair struct {
		o heap.Ref
		m *model
	}
	var work []pair
	for _, r := range g.roots {
		work = append(work, pair{r.get(), r.model})
	}
	places, models := map[*model]heap.Ref{nil: heap.Null}, map[heap.Ref]*model{heap.Null: nil}
	for i := 0; i < len(work); i++ {
		o, m := work[i].o, work[i].m
		place, placed := places[m]
		if _, seen := models[o]; placed != seen || placed && place != o {
			return fmt.Errorf("a reference to %#x should be to %#x", o, place)
		} else if placed {
			continue
		}
		places[m], models[o] = o, m
		switch h := g.Heap; {
		case h.ClassWord(o) != m.class || h.Words(o, h.ClassOf(o)) != m.words:
			return fmt.Errorf("%#x has changed its class or size", o)
		case h.Mark(o).Load()&^heap.MarkAgeMask != m.mark:
			return fmt.Errorf("%#x has lost its lock bits or hash", o)
		case !bytes.Equal(g.data(o, m), m.data):
			return fmt.Errorf("%#x has lost its data", o)
		}
		for j, offset := range m.offsets {
			work = append(work, pair{g.Heap.Ref(o, offset), m.refs[j]})
		}
	}
	return nil
}

func (g *graph) run(steps int) error {
	for round := range 10 {
		for range steps / 10 {
			g.step()
		}
		if round == 7 || g.random.IntN(10) == 0 {
			g.collectFull()
		}
		if err := g.compare(); err != nil {
			return err
		}
	}
	return nil
}

func TestRandomGraphs(t *testing.T) {
	const cycles = " -XX:InitiatingHeapOccupancyPercent=0 -XX:MaxGCPauseMillis=1"
	seed := *firstSeed
	under(t, func(t *testing.T, collector string) {
		for _, test := range []struct {
			name, flags           string
			heap                  int64
			threads, steps, every int
		}{
			{name: "smallest heap", heap: MinHeap, threads: 1, steps: 30000},
			{name: "tiny heap", heap: 5 * mib, threads: 1, steps: 40000},
			{name: "tiny eden", flags: "-Xmn512k -XX:MaxTenuringThreshold=3" + cycles, heap: 32 * mib, threads: 1, steps: 30000},
			{name: "no survivors", flags: "-Xmn1m -XX:MaxTenuringThreshold=0" + cycles, heap: 8 * mib, threads: 1, steps: 30000},
			{name: "eden too large", flags: "-Xmn6m -XX:MaxTenuringThreshold=1", heap: 6 * mib, threads: 2, steps: 20000},
			{name: "pretenuring", flags: "-Xmn1m -XX:PretenureSizeThreshold=100" + cycles, heap: 16 * mib, threads: 2, steps: 15000},
			{name: "threads", flags: "-Xmn1m -XX:MaxTenuringThreshold=2 -XX:-UseTLAB" + cycles, heap: 12 * mib, threads: 6, steps: 5000},
			{name: "stress", flags: "-XX:MaxTenuringThreshold=4", heap: 16 * mib, threads: 1, steps: 800, every: 1},
			{name: "stress with threads", heap: 4 * mib, threads: 3, steps: 1000, every: 13},
		} {
			seed++
			t.Run(test.name, func(t *testing.T) {
				vm, first := newVM(t, checked(test.heap, collector, test.flags))
				vm.SetStressInterval(first.Thread, test.every)
				vm.scavenger.crew.restless, vm.regions.summary.threshold = true, int(seed%2)*minSummarized
				first.Blocking(func() {
					inThreads(vm, test.threads, func(m *mutator, i int) {
						if err := newGraph(m, 100*seed+uint64(i)).run(test.steps); err != nil {
							t.Error(err)
						}
					})
				})
				u := vm.Usage().Activities
				t.Logf("%d young and %d full collections, %d after a failed promotion; %d remarks, %d mixed",
					u[Young].Count, u[Full].Count, vm.count(reasonPromotion), vm.countParts(event.FinalMark), vm.countParts(event.Mixed))
				if u[Young].Count == 0 || u[Full].Count == 0 {
					t.Error("the test did not reach both kinds of collection")
				}
			})
		}
	})
}

var firstSeed = flag.Uint64("seed", 0, "decides the random graphs")

// inThreads runs f in n new threads at once. The caller must be blocked.
func inThreads(vm *testVM, n int, f func(m *mutator, i int)) {
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() {
			m := vm.attach()
			f(m, i)
			m.Detach()
		})
	}
	all.Wait()
}
