// The rules of the generations, of large objects and of a full heap, one at a time.

package gc

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

func TestHeapSizeIsChecked(t *testing.T) {
	space := must(meta.NewSpace(4 * mib))
	for _, size := range []int64{0, MinHeap - 1, 64 * mib} {
		if _, err := New(Config{Space: space, MaxHeap: size}); err == nil {
			t.Errorf("a heap of %d bytes was accepted", size)
		}
	}
	if err := space.Release(); err != nil {
		t.Error(err)
	}
}

func TestPromotionByAge(t *testing.T) {
	for _, threshold := range []int{0, 1, 6, 15, 16} {
		_, m := newVM(t, checked(16*mib, "-Xmn5m", fmt.Sprint("-XX:MaxTenuringThreshold=", threshold)))
		o, survived := m.Hold(m.newNode(7)), 0
		for m.collectYoung(); m.kindOf(o) == survivor; m.collectYoung() {
			survived++
		}
		if survived != min(threshold, maxAge) || m.kindOf(o) != old || m.valueOf(o.Ref()) != 7 {
			t.Errorf("threshold %d: the object stayed young for %d collections", threshold, survived)
		}
	}
}

func TestDynamicAgeing(t *testing.T) {
	vm, m := newVM(t, checked(64*mib, "-Xmn10m"))
	m.newList(vm.policy.survivorRegions * regionWords / 3 * 3 / 4)
	m.collectYoung()
	if u := vm.Usage(); u.Old != 0 {
		t.Fatalf("the first collection promoted %d bytes", u.Old)
	}
	m.collectYoung()
	if u := vm.Usage(); u.Survivor != 0 {
		t.Errorf("survivors that filled most of their regions stayed young: %+v", u)
	}
}

func TestLongList(t *testing.T) {
	under(t, func(t *testing.T, collector string) {
		const length = 1_000_000
		_, m := newVM(t, checked(128*mib, "-Xmn40m", collector))
		list := m.newList(length)
		m.collectYoung()
		m.checkList(list, length)
		m.collectFull()
		m.checkList(list, length)
	}, serial, parallel)
}

func TestFailedPromotion(t *testing.T) {
	under(t, func(t *testing.T, collector string) {
		vm, m := newVM(t, checked(8*mib, "-Xmn8m", collector))
		vm.policy.edenLimit = vm.policy.edenTarget
		const length = 6 * mib / 24
		list := m.newList(length)
		m.collectYoung()
		if vm.count(reasonPromotion) != 1 {
			t.Fatalf("promotion did not fail: %+v", vm.collections)
		}
		m.checkList(list, length)
		if u := vm.Usage(); u.Old != 24*length || u.Used != u.Old {
			t.Errorf("afterwards: %+v", u)
		}
	})
}

func TestTemporaryLargeArraysNeedNoFullCollection(t *testing.T) {
	vm, m := newVM(t, checked(64*mib))
	holder := m.Hold(m.newNode(0))
	m.collectFull()
	for i := range 200 {
		array := must(m.NewArray([]meta.ClassWord{vm.bytes, vm.objects}[i%2], mib+i))
		m.Heap.SetRef(holder.Ref(), left, array)
	}
	if u := vm.Usage(); u.Activities[Full].Count != 1 || u.Activities[Young].Count == 0 {
		t.Errorf("%+v", u)
	}
}

func TestLargeObjectsMoveToMakeRoom(t *testing.T) {
	under(t, func(t *testing.T, collector string) {
		_, m := newVM(t, checked(16*mib, collector))
		var arrays []thread.Handle
		for i := range 12 {
			arrays = append(arrays, m.Hold(m.newBytes(mib-heap.ElementsOffset)))
			heap.Elements[byte](m.Heap, arrays[i].Ref())[mib/2] = byte(i)
		}
		for i := 0; i < len(arrays); i += 2 {
			arrays[i].Set(heap.Null)
		}
		m.newBytes(8 * mib)
		for i := 1; i < len(arrays); i += 2 {
			if got := heap.Elements[byte](m.Heap, arrays[i].Ref())[mib/2]; got != byte(i) {
				t.Errorf("array %d holds %d", i, got)
			}
		}
	})
}

func TestOutOfMemory(t *testing.T) {
	under(t, func(t *testing.T, collector string) {
		const size = 32 * mib
		vm, m := newVM(t, checked(size, collector))
		vm.config.Verify = false
		list := m.Hold(heap.Null)
		fill := func() {
			t.Helper()
			before := vm.Usage().Activities[Full].Count
			var err error
			for err == nil {
				if _, err = m.NewObject(vm.node, 3); err == nil {
					err = m.prepend(list)
				}
			}
			if fulls := vm.Usage().Activities[Full].Count - before; !isOutOfMemory(err) || fulls > 8 {
				t.Fatalf("%v after %d full collections", err, fulls)
			}
		}
		for range 2 {
			fill()
			if live := 24 * m.length(list); live < size*9/10 {
				t.Errorf("out of memory with only %d bytes live", live)
			}
			m.churn(4 * mib) // a handler may still hold on to everything

			fill()
			m.Throwing++
			m.newBytes(64 * kib)
			m.Throwing--

			m.checkList(list, m.length(list))
			list.Set(heap.Null)
			m.newBytes(size / 2)
		}
		if _, err := m.NewArray(vm.objects, heap.MaxLength); !isOutOfMemory(err) {
			t.Errorf("an array larger than the heap: %v", err)
		}
	})
}

func TestHeapFollowsLiveData(t *testing.T) {
	vm, m := newVM(t, configure(4<<30, "-Xmn5m"))
	m.churn(100 * mib)
	if u := vm.Usage(); u.Committed > 8*mib || u.Max != 4<<30 {
		t.Errorf("with only garbage: %+v", u)
	}
	list := m.newList(96 * mib / 24)
	if u := vm.Usage(); u.Used < 96*mib || u.Committed < u.Used || u.Committed > 128*mib {
		t.Errorf("with 96 MiB live: %+v", u)
	}
	list.Set(heap.Null)
	m.collectFull()
	if u := vm.Usage(); u.Used != 0 || u.Committed > 48*mib {
		t.Errorf("with nothing live: %+v", u)
	}
	m.checkList(m.newList(64*mib/24), 64*mib/24)
}

// Arrays that are never written take no memory, and push other objects to where a reference needs all of its bits.
func TestTopOfTheLargestHeap(t *testing.T) {
	_, m := newVM(t, checked(meta.MaxHeap))
	for range 14 {
		m.Hold(m.newBytes(heap.MaxLength))
	}
	list := m.newList(1000)
	if list.Ref() < 1<<31 {
		t.Fatalf("the list is at %#x", list.Ref())
	}
	for _, collect := range []func(){m.collectYoung, m.collectFull, m.collectYoung} {
		collect()
		m.checkList(list, 1000)
	}
}

func TestEdenAdapts(t *testing.T) {
	vm, _ := newVM(t, checked(3<<30))
	p := &vm.policy
	for _, step := range []struct {
		pause, period float64 // in milliseconds
		want          int     // in MiB
	}{
		{0.9, 1, 4}, {0, 100, 4}, // a burst
		{6, 100, 4}, {6, 100, 8}, // a little too much, for a while
		{30, 100, 32}, {2, 100, 32}, {500, 1000, 128}, {500, 1000, 128}, {1, 1000, 128}, {1, 1000, 112},
	} {
		if p.resizeEden(time.Duration(step.pause*1e6), time.Duration(step.period*1e6)); p.edenTarget != step.want*mebibyte {
			t.Fatalf("%+v: eden has %d MiB", step, p.edenTarget/mebibyte)
		}
	}
}

func TestEvents(t *testing.T) {
	vm, m := newVM(t, checked(16*mib))
	m.Hold(m.newNode(1))
	for len(vm.collections) == 0 {
		m.churn(kib)
	}
	m.collectFull()
	young, full := vm.collections[0], vm.collections[1]
	if young.ID != 0 || young.Full || young.Reason != reasonAllocation || young.Before < mib || young.After != 24 {
		t.Errorf("young: %+v", young)
	}
	if full.ID != 1 || !full.Full || full.Reason != reasonExplicit || full.After != 24 || full.Capacity < full.Before {
		t.Errorf("full: %+v", full)
	}
}

func TestThreadsDetachWithTheirBuffers(t *testing.T) {
	vm, m := newVM(t, checked(4*mib))
	cell := must(m.Heap.NewRoot(heap.Null))
	const threads = 2000
	m.Blocking(func() {
		for range threads {
			inThreads(vm, 1, func(m *mutator, _ int) {
				list := m.Hold(m.Heap.Root(cell))
				if err := m.prepend(list); err != nil {
					t.Error(err)
				}
				m.Heap.SetRoot(cell, list.Ref())
			})
		}
	})
	m.collectYoung()
	m.checkList(m.Hold(m.Heap.Root(cell)), threads)
}

func TestStressPoisonsStaleReferences(t *testing.T) {
	vm, m := newVM(t, checked(64*mib))
	vm.SetStressInterval(m.Thread, 1)
	stale := m.newNode(1)
	for i := range 20 {
		m.newNode(2)
		if word := m.Heap.ClassWord(stale); word >= meta.RecordsStart || m.BufferEnd != 0 || len(vm.collections) != i+2 {
			t.Fatalf("after %d collections, the class word is %#x and the buffer ends at %d", len(vm.collections), word, m.BufferEnd)
		}
	}
}

func TestVerifierFindsFaults(t *testing.T) {
	for want, corrupt := range map[string]func(m *mutator, old, young heap.Ref){
		"card is clean":  func(m *mutator, old, young heap.Ref) { *heap.Field[heap.Ref](m.Heap, old, left) = young },
		"not an object":  func(m *mutator, old, young heap.Ref) { m.Heap.SetRef(young, left, old+1) },
		"a thread holds": func(m *mutator, _, young heap.Ref) { m.Hold(young + regionWords) },
		"class word":     func(m *mutator, old, _ heap.Ref) { *headerOf(m.Heap, old) = poisonWord },
	} {
		vm, m := newVM(t, checked(4*mib))
		o := m.Hold(m.newNode(1))
		m.collectFull()
		corrupt(m, o.Ref(), m.newNode(2))
		vm.retireBuffers()
		if err := vm.check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
