// The speed of allocation, and of each collection by the object.

package gc

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

func BenchmarkAllocate(b *testing.B) {
	for _, size := range []int{32, kib, 64 * kib, 4 * mib} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			_, m := newVM(b, configure(1<<30))
			b.SetBytes(int64(size))
			for b.Loop() {
				m.newBytes(size - heap.ElementsOffset)
			}
		})
	}
}

// newTree builds a tree as nested constructor calls do. Like the other shapes, it must fit in eden.
func (m *mutator) newTree(depth int) heap.Ref {
	if depth == 0 {
		return heap.Null
	}
	o := m.newNode(0)
	m.Heap.SetRef(o, left, m.newTree(depth-1))
	m.Heap.SetRef(o, right, m.newTree(depth-1))
	return o
}

// newTable builds a hash table, whose chains hop about in memory.
func (m *mutator) newTable(entries int) thread.Handle {
	table, random := m.Hold(must(m.NewArray(m.vm.objects, entries))), rand.New(rand.NewPCG(1, 2))
	for range entries {
		i, key, entry := random.IntN(entries), m.newBytes(8), m.newNode(0)
		m.Heap.SetRef(entry, left, key)
		m.Heap.SetRef(entry, right, m.Heap.Element(table.Ref(), i))
		m.Heap.SetElement(table.Ref(), i, entry)
	}
	return table
}

var benchmarked = flag.String("collector", serial, "the options of the collector that BenchmarkCollect times")

// BenchmarkCollect reports the best time of one collection in which everything survives.
func BenchmarkCollect(b *testing.B) {
	const depth, objects = 20, 1 << 20
	for _, shape := range []struct {
		name  string
		build func(*mutator) thread.Handle
	}{
		{"tree", func(m *mutator) thread.Handle { return m.Hold(m.newTree(depth)) }},
		{"list", func(m *mutator) thread.Handle { return m.newList(objects) }},
		{"table", func(m *mutator) thread.Handle { return m.newTable(objects / 2) }},
	} {
		for i, collect := range []func(*mutator){(*mutator).collectYoung, (*mutator).collectFull} {
			b.Run([]string{"young/", "full/"}[i]+shape.name, func(b *testing.B) {
				_, m := newVM(b, configure(1<<30, "-Xmn80m", *benchmarked))
				best, cheapest := time.Hour, time.Hour
				for b.Loop() {
					m.churn(kib)
					root := shape.build(m)
					start := now()
					collect(m)
					end := now()
					best, cheapest = min(best, end.Sub(start.Time)), min(cheapest, end.processorSince(start))
					root.Set(heap.Null)
					m.collectFull()
				}
				b.ReportMetric(float64(best)/objects, "ns/object")
				b.ReportMetric(float64(cheapest)/objects, "cpu-ns/object")
			})
		}
	}
}
