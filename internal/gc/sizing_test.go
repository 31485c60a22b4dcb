// The options that size the generations and place objects, and the heap's footprint.

package gc

import (
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
)

func TestYoungSizes(t *testing.T) {
	for flags, want := range map[string][2]int{ // of eden and a survivor space, in KiB
		"":                               {4096, 512},
		"-Xmn10m":                        {8192, 1024},
		"-Xmn10m -XX:SurvivorRatio=3":    {6144, 2048},
		"-XX:NewSize=20m":                {16384, 2048},
		"-XX:MaxNewSize=2560k":           {2048, 256},
		"-XX:NewRatio=4":                 {6400, 768},
		"-XX:-UseAdaptiveSizePolicy":     {13056, 1536},
		"-Xmn1k -XX:SurvivorRatio=65536": {256, 256},
	} {
		vm, _ := newVM(t, checked(256*mib, flags))
		if u := vm.Usage(); [2]int{int(u.EdenCapacity / kib), int(u.SurvivorCapacity / kib)} != want {
			t.Errorf("%s: %+v", flags, u.Sizes)
		}
	}
}

func TestEdenFollowsTheGoals(t *testing.T) {
	for flags, want := range map[string]int{ // in MiB, if collections take 2% of the time and 1 ms for each MiB
		serial: 4, parallel: 128, serial + " -XX:GCTimeRatio=99": 128, parallel + " -XX:GCTimeRatio=9": 4,
		parallel + " -XX:MaxGCPauseMillis=20": 9, g1 + " -XX:MaxGCPauseMillis=1": 1, parallel + " -XX:MaxGCPauseMillis=1 -Xmn10m": 8,
	} {
		vm, _ := newVM(t, checked(3<<30, flags))
		p := &vm.policy
		for range 10 {
			p.edenCost.learn(time.Millisecond, mebibyte)
			p.resizeEden(time.Second/5, 10*time.Second)
			p.setLimits()
		}
		if p.edenLimit != want*mebibyte {
			t.Errorf("%s: eden has %d regions", flags, p.edenLimit)
		}
	}
}

func TestTargetSurvivorRatio(t *testing.T) {
	for ratio, want := range map[string]int{"20": 1, "40": maxAge} {
		vm, m := newVM(t, checked(64*mib, "-Xmn10m -XX:TargetSurvivorRatio="+ratio))
		m.newBytes(100 * kib)
		m.newList(300 * kib / 24)
		if m.collectYoung(); vm.policy.threshold != want {
			t.Errorf("with 30%% of a survivor space in use and a target of %s%%, the threshold is %d", ratio, vm.policy.threshold)
		}
	}
}

func TestPretenuring(t *testing.T) {
	under(t, func(t *testing.T, collector string) {
		vm, m := newVM(t, checked(16*mib, collector, "-XX:PretenureSizeThreshold=1k"))
		for size, want := range map[int]kind{kib - 8: eden, kib: old, mib: oldLarge} {
			child := m.Hold(m.newNode(5))
			array := m.Hold(must(m.NewArray(vm.objects, (size-heap.ElementsOffset)/refSize)))
			elements := heap.Elements[heap.Ref](m.Heap, array.Ref())
			elements[len(elements)-1] = child.Ref() // without a card mark, as compiled code stores into a new object
			child.Set(heap.Null)
			got := m.kindOf(array)
			if m.collectYoung(); got != want || m.valueOf(m.Heap.Element(array.Ref(), len(elements)-1)) != 5 {
				t.Errorf("an array of %d bytes started out as kind %d, or lost its element", size, got)
			}
		}
		m.churn(64 * mib)
	})
}

func TestWithoutBuffers(t *testing.T) {
	vm, m := newVM(t, checked(16*mib, "-XX:-UseTLAB"))
	if m.newList(10); m.BufferEnd != 0 || vm.Usage().Eden != 240 {
		t.Errorf("the buffer ends at %d: %+v", m.BufferEnd, vm.Usage().Sizes)
	}
}

func TestQuietCardsAreNotRead(t *testing.T) {
	vm, m := newVM(t, checked(256*mib, "-XX:MaxTenuringThreshold=0"))
	table := m.Hold(must(m.NewArray(vm.objects, 64*mib/refSize)))
	read := func() (regions int) {
		vm.regions.summary.visit(vm.regions, func(from, to regionID) bool { regions += int(to - from); return true })
		return regions
	}
	vm.config.Verify, vm.regions.summary.threshold = false, 0
	for range 2 + quietCollections {
		m.collectYoung()
	}
	quiet := read()
	if len(vm.regions.summary.quiet) == 0 {
		t.Skip("the kernel does not show its page table")
	}
	child := m.newNode(7)
	m.Heap.SetElement(table.Ref(), 10*mib, child)
	stirred := read()
	m.collectYoung()
	if quiet >= stirred || stirred >= 64*mebibyte || m.valueOf(m.Heap.Element(table.Ref(), 10*mib)) != 7 {
		t.Errorf("the cards of %d regions were read, and after a store those of %d", quiet, stirred)
	}
}

func TestIdleProcessGivesMemoryBack(t *testing.T) {
	under(t, func(t *testing.T, collector string) {
		vm, m := newVM(t, checked(256*mib, collector, "-XX:MaxTenuringThreshold=0"))
		kept := m.newList(1000)
		m.newList(24 * mib / 24).Set(heap.Null)
		before := vm.regions.touched
		m.Blocking(vm.shrink)
		m.checkList(kept, 1000)
		if after := vm.regions.touched; before < 24*mebibyte || after > 6*mebibyte || (vm.compactions() == 0) != vm.config.Collector.IsConcurrent() {
			t.Errorf("%d regions were resident and %d are, after %d compactions", before, after, vm.compactions())
		}
	}, serial, cms, g1)
}

func TestIdleProcessIsNoticed(t *testing.T) {
	config, idle := checked(16*mib, "-XX:IdleGCInterval=20"), make(chan struct{})
	config.OnIdle = func() { close(idle) }
	vm, m := newVM(t, config)
	m.collectYoung()
	if m.Blocking(func() { <-idle }); vm.count(reasonIdle) != 1 {
		t.Errorf("%+v", vm.collections)
	}
}
