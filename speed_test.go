// The benchmarks that docs/embedding.md quotes.

package lungo_test

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/lungo-vm/lungo"
)

func BenchmarkBoundCall(b *testing.B) {
	_, fixture := newVM(b)
	add := must(lungo.Bind2[int32, int32, int32](ctx, fixture, "add"))
	cancellable, cancel := context.WithCancel(ctx)
	defer cancel()
	run := func(ctx context.Context, more func() bool) {
		for sum := int32(0); more(); {
			next, err := add(ctx, sum, 1)
			if sum++; err != nil || next != sum {
				b.Error(next, err)
				return
			}
		}
	}
	b.Run("background", func(b *testing.B) { b.ReportAllocs(); run(ctx, b.Loop) })
	b.Run("cancellable", func(b *testing.B) { b.ReportAllocs(); run(cancellable, b.Loop) })
	b.Run("parallel", func(b *testing.B) { b.ReportAllocs(); b.RunParallel(func(pb *testing.PB) { run(ctx, pb.Next) }) })
}

func BenchmarkCall(b *testing.B) {
	_, fixture := newVM(b)
	object := must(fixture.New(ctx))
	greet := must(lungo.Bind1[string, string](ctx, object, "same"))
	check(b, fixture.Native(ctx, "twice", func(x int32) int32 { return 2 * x }))
	for _, c := range []struct {
		name string
		call func()
	}{
		{"by name", func() { must(lungo.Call[int](ctx, fixture, "add", 1, 2)) }},
		{"bound string", func() { must(greet(ctx, "hello")) }},
		{"new object", func() { must(fixture.New(ctx)) }},
		{"field", func() { must(lungo.Get[string](ctx, object, "label")) }},
		{"100 callbacks", func() { must(fixture.Call(ctx, "sumOfTwice", 100)) }},
		{"function argument", func() { must(fixture.Call(ctx, "locked", object, func() int { return 1 })) }},
		{"function with context", func() { must(fixture.Call(ctx, "locked", object, func(context.Context) int { return 1 })) }},
		{"exception", func() { _, _ = fixture.Call(ctx, "divide", 1, 0) }},
		{"error from Go", func() { _, _ = fixture.Call(ctx, "locked", object, func() (int, error) { return 0, io.EOF }) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.ReportAllocs(); b.Loop(); {
				c.call()
			}
		})
	}
}

func sliceOf[T any](n int, element func(int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = element(i)
	}
	return all
}

// both times a value of each size on its way to a parameter of keep, and back from the result of kept.
func both[T any](b *testing.B, fixture *lungo.Class, name, param string, sizes []int, value func(n int) T) {
	keep := "keep(" + param + ")"
	for _, n := range sizes {
		b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
			v := value(n)
			must(fixture.Call(ctx, keep, v))
			run := func(direction string, call func()) {
				b.Run(direction, func(b *testing.B) {
					for b.ReportAllocs(); b.Loop(); {
						call()
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/element")
				})
			}
			run("to Java", func() { must(fixture.Call(ctx, keep, v)) })
			run("to Go", func() { must(lungo.Get[T](ctx, fixture, "kept")) })
		})
	}
}

// An element of a string is a byte of its UTF-8.
func BenchmarkConvert(b *testing.B) {
	_, fixture := newVM(b, lungo.WithMaxHeap(1<<30))
	const object = "java.lang.Object"
	bytes, elements := []int{10, 10_000, 100_000_000}, []int{10, 10_000, 1_000_000}
	for _, text := range [][2]string{{"ASCII", "plain text"}, {"Latin-1", "déjà vus"}, {"Chinese", "你好吗 "}} {
		both(b, fixture, text[0], object, bytes, func(n int) string { return strings.Repeat(text[1], n/10) })
	}
	both(b, fixture, "bytes", object, bytes, func(n int) []byte { return slices.Repeat([]byte{1}, n) })
	both(b, fixture, "buffer", "java.nio.ByteBuffer", bytes, func(n int) []byte { return slices.Repeat([]byte{1}, n) })
	both(b, fixture, "float64s", object, elements, func(n int) []float64 { return slices.Repeat([]float64{1}, n) })
	both(b, fixture, "ints", "int[]", elements, func(n int) []int { return sliceOf(n, func(i int) int { return i }) })
	both(b, fixture, "boxes", "java.util.List", elements, func(n int) []int { return sliceOf(n, func(i int) int { return i }) })
	both(b, fixture, "anys", object, elements, func(n int) []any { return sliceOf(n, func(i int) any { return float64(i) }) })
	both(b, fixture, "strings", object, elements, func(n int) []string { return sliceOf(n, strconv.Itoa) })
	both(b, fixture, "nested", object, elements, func(n int) [][]float64 { return slices.Repeat([][]float64{{1, 2, 3}}, n) })
	both(b, fixture, "objects", object, elements, func(n int) []*lungo.Object { return slices.Repeat([]*lungo.Object{must(fixture.New(ctx))}, n) })
	both(b, fixture, "map", object, elements, func(n int) map[string]int {
		m := map[string]int{}
		for i := range n {
			m[strconv.Itoa(i)] = i
		}
		return m
	})
}

// Each call waits in Java until all have come, so that each needs a thread of its own.
func BenchmarkGoroutines(b *testing.B) {
	for _, n := range []int{10, 1000, 10_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			vm, _ := newVM(b, lungo.WithMaxHeap(1<<30))
			phaser := must(must(vm.Class(ctx, "java.util.concurrent.Phaser")).New(ctx, n))
			meet := func() {
				var all sync.WaitGroup
				for range n {
					all.Go(func() { must(phaser.Call(ctx, "arriveAndAwaitAdvance")) })
				}
				all.Wait()
			}
			for meet(); b.Loop(); {
				meet()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/call")
		})
	}
}

func BenchmarkNewAndClose(b *testing.B) {
	for _, sharing := range []string{"on", "off"} {
		b.Run("snapshot "+sharing, func(b *testing.B) {
			newVM(b)
			for b.Loop() {
				vm, _ := start(lungo.WithFlags("-Xshare:" + sharing))
				check(b, vm.Close(ctx))
			}
		})
	}
}
