// Calls from Go: overloads, conversions, objects and exceptions.

package lungo_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/lungo-vm/lungo"
)

func TestOverloads(t *testing.T) {
	vm, fixture := newVM(t, stressed)
	builder := must(must(vm.Class(ctx, "java.lang.StringBuilder")).New(ctx))
	for _, test := range []struct {
		want string
		args []any
	}{
		{"int", []any{1}}, {"int", []any{int16(1)}}, {"int", []any{byte(200)}}, {"long", []any{1 << 40}}, {"long", []any{int64(1)}},
		{"char", []any{uint16('a')}}, {"double", []any{float32(1)}}, {"Object", []any{true}}, {"Object", []any{fixture}},
		{"String", []any{"a"}}, {"String", []any{new("a")}}, {"CharSequence", []any{builder}}, {"int[]", []any{[]int32{1}}},
		{"Object", []any{[]string{"a"}}}, {"Runnable", []any{func() {}}}, {"IntUnaryOperator", []any{func(x int) int { return x }}},
		{"String and 2", []any{"a", 1, nil}}, {"String and 3", []any{"a", []any{1, 2, 3}}},
	} {
		is(t, test.want)(fixture.Call(ctx, "pick", test.args...))
	}
	is(t, "char")(fixture.Call(ctx, "pick(char)", 'a'))
	is(t, "String and 0")(fixture.Call(ctx, "pick(java.lang.String, java.lang.Object...)", "a"))
	fails(t, "ambiguous for (nil)")(fixture.Call(ctx, "pick", nil))
	fails(t, "no add of Fixture takes (int, string). There is:\n\tstatic add(int,int)")(fixture.Call(ctx, "add", 1, "2"))
	fails(t, "takes (chan int)")(fixture.Call(ctx, "pick", make(chan int)))
	fails(t, "no method missing")(fixture.Call(ctx, "missing"))
	fails(t, "no method <clinit>")(fixture.Call(ctx, "<clinit>"))
	fails(t, "no method <init>")(builder.Call(ctx, "<init>"))
	fails(t, "no new of")(builder.Call(ctx, "new"))
	fails(t, "no greet of")(fixture.Call(ctx, "greet", "a"))
	fails(t, "InstantiationException")(must(vm.Class(ctx, "java.util.AbstractList")).New(ctx))
	fails(t, "ClassNotFoundException: no.Such")(vm.Class(ctx, "no.Such"))
}

func roundTrip[T any](t *testing.T, fixture *lungo.Class, value T, javaType string) {
	t.Helper()
	is(t, javaType)(fixture.Call(ctx, "typeOf", value))
	is(t, value)(lungo.Call[T](ctx, fixture, "same", value))
}

func TestConversions(t *testing.T) {
	vm, fixture := newVM(t, stressed)
	roundTrip(t, fixture, true, "Boolean")
	roundTrip(t, fixture, byte(200), "Byte")
	roundTrip(t, fixture, int8(-3), "Byte")
	roundTrip(t, fixture, uint16(0xffff), "Character")
	roundTrip(t, fixture, -7, "Integer")
	roundTrip(t, fixture, math.MinInt64, "Long")
	roundTrip(t, fixture, uint32(math.MaxUint32), "Long")
	roundTrip(t, fixture, float32(1.5), "Float")
	roundTrip(t, fixture, math.Inf(-1), "Double")
	roundTrip(t, fixture, "é\x00😀", "String")
	roundTrip(t, fixture, new(3.5), "Double")
	roundTrip(t, fixture, (*string)(nil), "null")
	roundTrip(t, fixture, []byte{0, 255}, "byte[]")
	roundTrip(t, fixture, []bool{}, "boolean[]")
	roundTrip(t, fixture, []uint32{1, math.MaxUint32}, "long[]")
	roundTrip(t, fixture, []string{"a", ""}, "String[]")
	roundTrip(t, fixture, [][]float64{{1}, {2, 3}}, "Object[]")
	roundTrip(t, fixture, []any{int32(1), "a", nil, []int16{-1}}, "Object[]")
	roundTrip(t, fixture, map[string][]int{"a": {1}, "b": {}}, "LinkedHashMap")
	roundTrip(t, fixture, map[string]*string{"a": new("b"), "c": nil, "d": new("é"), "e": nil}, "LinkedHashMap")
	roundTrip(t, fixture, []any{true, int8(-1), uint16(0xffff), int16(-1), int64(-1), float32(0.5), 0.5, "déjà"}, "Object[]")
	for _, param := range []string{"int[]", "short[]", "double[]"} {
		copyOf, arrays := "copyOf("+param+", int)", must(vm.Class(ctx, "java.util.Arrays"))
		is(t, []float64{-1, 2, 0})(lungo.Call[[]float64](ctx, arrays, copyOf, []int{-1, 2}, 3))
		if param != "double[]" {
			is(t, []int{-1, 2, 0})(lungo.Call[[]int](ctx, arrays, copyOf, []int{-1, 2}, 3))
			fails(t, "element 1: 4294967296 does not fit")(arrays.Call(ctx, copyOf, []int{1, 1 << 32}, 2))
		}
	}
	is(t, "a-b")(must(vm.Class(ctx, "java.lang.String")).Call(ctx, "join(java.lang.CharSequence, java.lang.Iterable)", "-", []string{"a", "b"}))
	is(t, []int{1, 2})(lungo.Call[[]int](ctx, must(vm.Class(ctx, "java.util.List")), "of", 1, 2))
	is(t, nil)(fixture.Call(ctx, "count"))

	circle := []any{nil}
	circle[0] = circle
	fails(t, "contains itself")(fixture.Call(ctx, "same", circle))
	fails(t, "argument 1 of narrow(short): 40000 does not fit in short")(fixture.Call(ctx, "narrow", 40000))
	fails(t, "does not fit in long")(fixture.Call(ctx, "same", uint64(math.MaxUint64)))
	fails(t, "element 1: cannot convert chan int")(fixture.Call(ctx, "same", []any{1, make(chan int)}))
	fails(t, "a []int32 cannot be the key")(lungo.Call[map[any]any](ctx, must(vm.Class(ctx, "java.util.Map")), "of", []int32{1}, 2))
	fails(t, "300 does not fit in uint8")(lungo.Call[byte](ctx, fixture, "add", 100, 200))
	fails(t, "cannot convert double to int")(lungo.Call[int](ctx, fixture, "same", 1.0))
	fails(t, "cannot convert java.lang.String to int")(lungo.Call[int](ctx, fixture, "same", "1"))
	if _, err := lungo.Call[string](ctx, fixture, "same", nil); !errors.Is(err, lungo.ErrNull) {
		t.Errorf("null as a string gives %v", err)
	}
}

func TestArraysAndBuffersAreWrittenTo(t *testing.T) {
	vm, fixture := newVM(t, stressed)
	arrays, same, wider := must(vm.Class(ctx, "java.util.Arrays")), []float32{3, 1, 2}, []int{3, -1, 2}
	must(arrays.Call(ctx, "sort", same))
	must(arrays.Call(ctx, "sort(int[])", wider))
	is(t, []float32{1, 2, 3})(same, nil)
	is(t, []int{-1, 2, 3})(wider, nil)

	data := make([]byte, 3)
	must(fixture.Call(ctx, "fill", data))
	must(fixture.Call(ctx, "fill", []byte(nil)))
	is(t, []byte{200, 201, 202})(data, nil)
	is(t, []byte{201, 202})(lungo.Call[[]byte](ctx, must(vm.Class(ctx, "java.nio.ByteBuffer")), "wrap", data, 1, 2))
}

func TestBufferLargerThanTheHeap(t *testing.T) {
	_, fixture := newVM(t, lungo.WithMaxHeap(16<<20))
	data := sliceOf(20<<20+7, func(i int) byte { return byte(i % 251) })
	must(fixture.Call(ctx, "keep(java.nio.ByteBuffer)", data))
	is(t, true)(bytes.Equal(must(lungo.Get[[]byte](ctx, fixture, "kept")), data), nil)
}

func TestClassesThatCanBeUnloaded(t *testing.T) {
	unloaded := 0
	vm, fixture := newVM(t, lungo.WithEvents(func(_ lungo.Stamp, e lungo.Event) {
		if e, ok := e.(lungo.ClassUnloaded); ok && e.Name == "Fixture$Echo" {
			unloaded++
		}
	}))
	for i := range 150 {
		echo := must(lungo.Call[*lungo.Class](ctx, fixture, "mortal"))
		classOf := func() *lungo.Object {
			return must(lungo.Call[*lungo.Object](ctx, echo, "classOf", func() int { return i }))
		}
		if !classOf().Is(classOf()) {
			t.Fatal("each function gets a class of its own, which lasts as long as the loader")
		}
		if i%50 == 49 {
			fails(t, "OutOfMemoryError")(fixture.Call(ctx, "large", 100<<20)) // which lets go of what Go no longer reaches
		}
	}
	check(t, vm.Close(ctx))
	if unloaded < 100 {
		t.Errorf("only %d classes were unloaded", unloaded)
	}
}

func TestObjects(t *testing.T) {
	vm, fixture := newVM(t, stressed)
	list := must(must(vm.Class(ctx, "java.util.ArrayList")).New(ctx, []int{5, 6, 7}))
	is(t, int32(6))(list.Call(ctx, "remove", 1))
	is(t, "[5, 7]")(list.String(), nil)
	is(t, []int64{5, 7})(lungo.As[[]int64](ctx, list))
	is(t, "java.util.ArrayList")(must(list.Class(ctx)).String(), nil)
	is(t, int32(5))(must(lungo.Call[*lungo.Object](ctx, list, "iterator")).Call(ctx, "next"))
	is(t, "Fixture")(must(lungo.Call[*lungo.Class](ctx, must(vm.Class(ctx, "java.lang.Class")), "forName", "Fixture")).String(), nil)

	instance, again := must(fixture.New(ctx)), must(lungo.Call[*lungo.Object](ctx, fixture, "same", list))
	is(t, []bool{true, false, false})([]bool{list.Is(again), list.Is(instance), list.Is(nil)}, nil)
	check(t, lungo.Set(ctx, instance, "label", "mine"))
	check(t, lungo.Set(ctx, fixture, "counter", 41))
	is(t, "mine")(lungo.Get[string](ctx, instance, "label"))
	is(t, 41)(lungo.Get[int](ctx, fixture, "counter"))
	fails(t, "is final")(nil, lungo.Set(ctx, fixture, "CONSTANT", "a"))
	fails(t, "cannot convert java.util.ArrayList to java.lang.String")(nil, lungo.Set(ctx, instance, "label", list))
	fails(t, "not static")(lungo.Get[any](ctx, fixture, "label"))

	again.Release()
	again.Release()
	fails(t, "released")(again.Call(ctx, "size"))
	fails(t, "released")(fixture.Call(ctx, "same", again))
	is(t, int32(2))(list.Call(ctx, "size"))
	fails(t, "null")((*lungo.Object)(nil).Call(ctx, "size"))
	_, other := newVM(t)
	fails(t, "another VM")(other.Call(ctx, "same", list))
}

// Each side drops many times what the other's heap can hold, without releasing anything.
func TestEachCollectorFreesForTheOther(t *testing.T) {
	_, fixture := newVM(t, lungo.WithMaxHeap(32<<20))
	kept := must(lungo.Call[*lungo.Object](ctx, fixture, "same", "kept"))
	for range 40 {
		must(lungo.Call[*lungo.Object](ctx, fixture, "large", 4<<20))
	}
	is(t, "kept")(lungo.As[string](ctx, kept))
	fails(t, "OutOfMemoryError")(fixture.Call(ctx, "large", 40<<20))

	before := goHeap()
	for range 100 {
		must(fixture.Call(ctx, "fill", make([]byte, 4<<20)[:1:4<<20]))
	}
	if grown := goHeap() - before; grown > 100<<20 {
		t.Errorf("Go's heap still has %d MiB of buffers", grown>>20)
	}
}

func TestExceptions(t *testing.T) {
	_, fixture := newVM(t, stressed)
	_, err := fixture.Call(ctx, "fail")
	e, _ := errors.AsType[*lungo.Exception](err)
	if e == nil || !e.InstanceOf("java.lang.RuntimeException") || e.InstanceOf("java.io.IOException") {
		t.Fatalf("the error is %#v", err)
	}
	frame := "\tat " + e.Stack[0] + "\n"
	is(t, true)(strings.HasPrefix(frame, "\tat Fixture.fail(Fixture.java:"), nil)
	is(t, "java.lang.IllegalStateException: outer\n"+frame+"Caused by: java.io.FileNotFoundException: inner\n"+frame)(e.StackTrace(), nil)
	is(t, "outer")(e.Object.Call(ctx, "getMessage"))
	_, err = fixture.Call(ctx, "failInCircle")
	is(t, 2)(strings.Count(err.(*lungo.Exception).StackTrace(), "Caused by"), nil)

	_, fixture = newVM(t)
	fails(t, "StackOverflowError")(fixture.Call(ctx, "recurse", 0))
	fails(t, "UnsatisfiedLinkError")(fixture.Call(ctx, "twice", 1))
}

func TestBind(t *testing.T) {
	vm, fixture := newVM(t)
	add, divide := must(lungo.Bind2[int, int, int](ctx, fixture, "add")), must(lungo.Bind2[int32, int32, int32](ctx, fixture, "divide"))
	mix := must(lungo.Bind6[byte, uint16, int64, float32, float64, bool, float64](ctx, fixture, "mix"))
	for i := range 30000 { // through all the tiers
		if sum, mixed := must(add(ctx, -i, -1)), must(mix(ctx, 255, 0x8000, 1<<40, 0.5, float64(i), true)); sum != -i-1 || mixed != -(0x7fff+1<<40+0.5+float64(i)) {
			t.Fatalf("call %d gives %d and %v", i, sum, mixed)
		}
	}
	cancellable, cancel := context.WithCancel(ctx)
	defer cancel()
	for _, ctx := range []context.Context{ctx, cancellable} {
		is(t, 0.0)(testing.AllocsPerRun(1000, func() { must(add(ctx, 1, 2)) }), nil)
	}
	fails(t, "argument 2 of add(int,int): 4294967296 does not fit in int")(add(ctx, 1, 1<<32))
	fails(t, "ArithmeticException: / by zero")(divide(ctx, 1, 0))
	is(t, lungo.Void{})(must(lungo.Bind0[lungo.Void](ctx, fixture, "count"))(ctx))
	is(t, int16(-2))(must(lungo.Bind1[int16, int16](ctx, fixture, "narrow"))(ctx, -2))
	is(t, "long")(must(lungo.Bind1[int, string](ctx, fixture, "pick"))(ctx, 1))

	times := must(vm.Class(ctx, "java.time.LocalTime"))
	is(t, "01:02:03")(must(must(lungo.Bind3[int, int, int, *lungo.Object](ctx, times, "of"))(ctx, 1, 2, 3)).String(), nil)
	is(t, 7.0)(must(lungo.Bind3[float64, float64, float64, float64](ctx, must(vm.Class(ctx, "java.lang.Math")), "fma"))(ctx, 2, 3, 1))
	lists := must(vm.Class(ctx, "java.util.List"))
	is(t, []int{1, 2, 3, 4})(must(lungo.Bind4[int, int, int, int, []int](ctx, lists, "of"))(ctx, 1, 2, 3, 4))
	is(t, []int{1, 2, 3, 4, 5})(must(lungo.Bind5[int, int, int, int, int, []int](ctx, lists, "of"))(ctx, 1, 2, 3, 4, 5))
	list := must(must(lungo.Bind1[[]string, *lungo.Object](ctx, must(vm.Class(ctx, "java.util.LinkedList")), "new"))(ctx, []string{"a"}))
	get := must(lungo.Bind2[*lungo.Object, int, string](ctx, lists, "get"))
	is(t, "a")(get(ctx, list, 0))
	is(t, 1)(must(lungo.Bind0[int](ctx, list, "size"))(ctx))
	fails(t, "null")(get(ctx, nil, 0))
	fails(t, "cannot convert Fixture to java.util.List")(get(ctx, must(fixture.New(ctx)), 0))
	fails(t, "cannot convert int to string")(lungo.Bind2[int, int, string](ctx, fixture, "add"))
	fails(t, "no add of Fixture takes (int)")(lungo.Bind1[int, int](ctx, fixture, "add"))
}

func TestManyGoroutinesAndVMs(t *testing.T) {
	const goroutines, calls = 16, 500
	var all sync.WaitGroup
	for _, collector := range []string{"-XX:+UseSerialGC", "-XX:+UseG1GC"} {
		vm, fixture := newVM(t, lungo.WithFlags(collector, "-Xmn1m"))
		queue := must(must(vm.Class(ctx, "java.util.concurrent.ConcurrentLinkedQueue")).New(ctx))
		t.Cleanup(func() { is(t, int32(goroutines*calls))(queue.Call(ctx, "size")) })
		for range goroutines {
			all.Go(func() {
				for i := range calls {
					is(t, true)(queue.Call(ctx, "add", must(lungo.Call[*lungo.Object](ctx, fixture, "large", i))))
					is(t, i)(lungo.Call[int](ctx, fixture, "locked", queue, func() int { return i }))
				}
			})
		}
	}
	all.Wait()
}

func TestThreadsAreUsedAgain(t *testing.T) {
	const goroutines = 50
	vm, _ := newVM(t)
	phaser, threads := must(must(vm.Class(ctx, "java.util.concurrent.Phaser")).New(ctx, goroutines)), must(vm.Class(ctx, "java.lang.Thread"))
	meet := func() int {
		var all sync.WaitGroup
		for range goroutines {
			all.Go(func() { must(phaser.Call(ctx, "arriveAndAwaitAdvance")) })
		}
		all.Wait()
		return must(lungo.Call[int](ctx, threads, "activeCount"))
	}
	first := meet()
	for range 20 {
		is(t, first)(meet(), nil)
	}
}

func TestWithThread(t *testing.T) {
	vm, _ := newVM(t)
	local := must(must(vm.Class(ctx, "java.lang.ThreadLocal")).New(ctx))
	own, end, err := vm.WithThread(ctx)
	check(t, err)
	must(local.Call(own, "set", "mine"))
	var other sync.WaitGroup
	other.Go(func() { is(t, "mine")(local.Call(own, "get")) })
	other.Wait()
	is(t, nil)(local.Call(ctx, "get"))
	thread := must(lungo.Call[*lungo.Object](own, must(vm.Class(ctx, "java.lang.Thread")), "currentThread"))
	is(t, true)(must(thread.Call(ctx, "getContextClassLoader")) != nil, nil)
	end()
	end()
	is(t, false)(thread.Call(own, "isAlive"))
}
