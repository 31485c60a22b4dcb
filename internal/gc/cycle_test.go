// What sets the collectors apart: their workers, and what their concurrent cycles do.

package gc

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

const explicitCycles = "-XX:+ExplicitGCInvokesConcurrent -XX:MaxTenuringThreshold=0"

func (vm *testVM) compactions() (n int) {
	for _, c := range vm.collections {
		if c.Full {
			n++
		}
	}
	return n
}

// newShelves returns a table of lists that lie one after the other in the old generation.
func (m *mutator) newShelves(lists, length int) thread.Handle {
	table := m.Hold(must(m.NewArray(m.vm.objects, lists)))
	for i := range lists {
		m.shelve(table, i, length)
	}
	m.collectYoung()
	return table
}

func (m *mutator) shelve(table thread.Handle, i, length int) {
	defer m.CloseScope(m.OpenScope())
	list := m.newList(length)
	m.Heap.SetElement(table.Ref(), i, list.Ref())
}

func (m *mutator) checkShelves(table thread.Handle, step int, length int64) {
	m.vm.tb.Helper()
	defer m.CloseScope(m.OpenScope())
	for i, list := 0, m.Hold(heap.Null); i < m.Heap.Length(table.Ref()); i += step {
		list.Set(m.Heap.Element(table.Ref(), i))
		m.checkList(list, length)
	}
}

func TestWorkersTakePart(t *testing.T) {
	under(t, func(t *testing.T, collector string) {
		vm, m := newVM(t, checked(64*mib, collector, "-Xmn16m"))
		vm.scavenger.crew.restless = true
		table := m.newShelves(2000, 100)
		m.collectFull()
		m.checkShelves(table, 1, 100)
		young, full := vm.collections[0].Workers, vm.collections[1].Workers
		if (young > 1) != (collector != serial) || (full > 1) != (collector != serial && collector != parNew) {
			t.Errorf("%d workers in the young collection, and %d in the full one", young, full)
		}
	})
}

func TestNumberOfWorkers(t *testing.T) {
	for _, test := range []struct {
		flags                           string
		heap                            int64
		processors, inPause, concurrent int
	}{
		{serial + " -XX:ParallelGCThreads=4", 1 << 30, 8, 1, 0}, {"-XX:+UseParallelGC", 1 << 30, 2, 2, 0}, {"-XX:+UseParNewGC", 8 * mib, 8, 1, 0},
		{"-XX:+UseG1GC", 1 << 30, 32, 23, 6}, {"-XX:+UseG1GC", 1 << 30, 1, 1, 1}, {g1, 8 * mib, 1, 3, 2},
	} {
		config := configure(test.heap, test.flags)
		config.Processors = test.processors
		if inPause, concurrent := config.countWorkers(); inPause != test.inPause || concurrent != test.concurrent {
			t.Errorf("%+v: got %d and %d", test, inPause, concurrent)
		}
	}
}

// dropOdd leaves every old region half empty, and runs a cycle. It returns how many old regions there were.
func (m *mutator) dropOdd(table thread.Handle) int {
	for i := 1; i < m.Heap.Length(table.Ref()); i += 2 {
		m.Heap.SetElement(table.Ref(), i, heap.Null)
	}
	before := m.vm.regions.oldRegions()
	m.collectFull()
	return before
}

func TestSweepingLeavesObjectsInPlace(t *testing.T) {
	const lists, length = 4000, 100
	vm, m := newVM(t, checked(64*mib, "-XX:+UseConcMarkSweepGC", explicitCycles))
	table := m.newShelves(lists, length)
	places := append([]heap.Ref(nil), heap.Elements[heap.Ref](m.Heap, table.Ref())...)
	regions := m.dropOdd(table)
	if used, want := vm.Usage().Old, int64(lists/2*length*24+lists*refSize+heap.ElementsOffset); used != want {
		t.Errorf("%d bytes are in use, want %d", used, want)
	}
	for i := 1; i < lists; i += 2 {
		m.shelve(table, i, length*9/10)
		if m.Heap.Element(table.Ref(), i-1) != places[i-1] {
			t.Fatalf("list %d has moved", i-1)
		}
	}
	m.collectYoung()
	m.checkShelves(table, 2, length)
	if vm.regions.oldRegions() != regions || vm.compactions() != 0 {
		t.Errorf("the old generation went from %d to %d regions, with %d compactions", regions, vm.regions.oldRegions(), vm.compactions())
	}
}

func TestEmptiestRegionsAreEvacuated(t *testing.T) {
	vm, m := newVM(t, checked(64*mib, g1, explicitCycles))
	dense := m.newShelves(2000, 100)
	middle := regionOf(m.Heap.Element(dense.Ref(), 1000))
	sparse := m.newShelves(8000, 100)
	regions := m.dropOdd(sparse)
	m.checkShelves(dense, 1, 100)
	m.checkShelves(sparse, 2, 100)
	if vm.regions.oldRegions() > regions*3/4 || vm.countParts(event.Mixed) == 0 || vm.compactions() != 0 {
		t.Errorf("the old generation went from %d to %d regions: %+v", regions, vm.regions.oldRegions(), vm.collections)
	}
	if regionOf(m.Heap.Element(dense.Ref(), 1000)) != middle {
		t.Error("a full region was evacuated")
	}
}

// The program keeps moving lists from shelves that the marker has yet to see to ones that it has, and through young objects.
func TestMarkingFollowsStores(t *testing.T) {
	const lists, length = 1000, 20
	under(t, func(t *testing.T, collector string) {
		vm, m := newVM(t, checked(64*mib, collector, "-Xmn512k -XX:MaxTenuringThreshold=1"))
		table, random := m.newShelves(lists, length), rand.New(rand.NewPCG(1, 2))
		inHand := m.newList(length)
		vm.SetStressInterval(m.Thread, math.MaxInt32) // for the poison, and the marker's short steps
		for vm.countParts(event.FinalMark) < 10 {
			for range 300 {
				i, box := random.IntN(lists), m.newNode(0)
				m.Heap.SetRef(box, left, m.Heap.Element(table.Ref(), i))
				m.Heap.SetElement(table.Ref(), i, inHand.Ref())
				inHand.Set(box)
				m.Blocking(runtime.Gosched)
				inHand.Set(m.Heap.Ref(inHand.Ref(), left))
			}
			m.shelve(table, random.IntN(lists), length)
			vm.stopTheWorld(m.Thread, func() { vm.collectYoung(reasonStress, true) })
		}
		m.checkShelves(table, 1, length)
	}, cms, g1)
}

func TestAFullCollectionEndsACycle(t *testing.T) {
	under(t, func(t *testing.T, collector string) {
		vm, m := newVM(t, checked(16*mib, collector))
		table := m.newShelves(1000, 100)
		var y *cycle
		vm.stopTheWorld(m.Thread, func() {
			vm.collectYoung(reasonStress, true)
			y = vm.cycle
			vm.collectUntil(false, func() bool { return vm.compactions() > 0 })
		})
		m.Blocking(func() { <-y.done })
		m.checkShelves(table, 1, 100)
		if vm.count(reasonConcurrent) != 1 || vm.countParts(event.FinalMark) != 0 {
			t.Errorf("%+v", vm.collections)
		}
	}, cms, g1)
}

func TestRememberedSetsHoldEachCardOnce(t *testing.T) {
	set := rememberedSet{places: make([]heap.Ref, firstPlaces)}
	for i := range heap.Ref(3 * maxRemembered) {
		set.add(firstRegion.start() + i%maxRemembered*cardWords)
	}
	if cards := slices.Compact(slices.Sorted(set.cards)); len(cards) != maxRemembered || set.size != maxRemembered {
		t.Errorf("it has %d cards, and counts %d", len(cards), set.size)
	}
	if set.add(cardWords); set.isCandidate() {
		t.Error("a region with too many cards is still a candidate")
	}
}

func TestMixedCollectionsKeepToTheirBudget(t *testing.T) {
	vm, m := newVM(t, checked(64*mib, "-XX:MaxTenuringThreshold=0"))
	m.newShelves(8000, 100)
	const live, plenty = usableWords / 4, math.MaxInt32
	var regions []regionID
	for r, k := range vm.regions.inUse() {
		if k == old {
			vm.regions.setUsed(r, live)
			regions = append(regions, r)
		}
	}
	e := newEvacuation(vm.regions, &vm.references, regions)
	for b, want := range map[budget]int{
		{0, 0, plenty}: 1, {5 * live, 0, plenty}: 5, {live, 9 * live, plenty}: 3, {plenty, plenty, 2 * live}: 2,
	} {
		if chosen, work := e.condemn(b); len(chosen) != want || work != want*live {
			t.Errorf("%+v gives %d regions and %d words of work", b, len(chosen), work)
		}
	}
}

// Only a dead old object refers to the Reference, and the remark's own young collection promotes it and lists it as pending.
func TestARemarkKeepsWhatItListsAsPending(t *testing.T) {
	vm, m := newVM(t, checked(16*mib, cms, "-XX:MaxTenuringThreshold=0"))
	holder := m.Hold(m.newNode(1))
	m.collectYoung()
	dead := holder.Ref()
	holder.Set(heap.Null)
	var y *cycle
	vm.stopTheWorld(m.Thread, func() {
		vm.collectYoung(reasonStress, true)
		y = vm.cycle
		vm.collectYoung(reasonStress, false)
		y.marker.run(job{step: y.step})
		place := func(class meta.ClassWord, words int) heap.Ref {
			got, _ := vm.claim(m.Thread, words)
			clear(vm.regions.words(got.start, got.words))
			*headerOf(m.Heap, got.start) = header(class)
			return got.start
		}
		weak := place(vm.reference[meta.Weak], 4)
		m.Heap.SetRef(weak, referent, place(vm.node, 3))
		m.Heap.SetRef(dead, left, weak)
	})
	if m.Blocking(func() { <-y.done }); !vm.HasPending() || vm.countParts(event.FinalMark) != 1 {
		t.Errorf("nothing is pending after %+v", vm.collections)
	}
}
