// Calls from Java: native methods and interfaces.

package lungo_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo"
)

func TestNative(t *testing.T) {
	vm, fixture := newVM(t, stressed)
	check(t, fixture.Native(ctx, "twice", func(x int) int { return 2 * x }))
	is(t, int32(299*300))(fixture.Call(ctx, "sumOfTwice", 300))
	check(t, fixture.Native(ctx, "greet", func(ctx context.Context, self *lungo.Object, name string) (string, error) {
		label, err := lungo.Get[string](ctx, self, "label")
		return label + " greets " + name, err
	}))
	instance := must(fixture.New(ctx))
	is(t, "none greets you")(instance.Call(ctx, "greet", "you"))
	fails(t, "ClassCastException: argument 2 of the Go function: the value is null")(instance.Call(ctx, "greet", nil))
	check(t, fixture.Native(ctx, "twice(int)", func(int) int { return 1 << 40 }))
	fails(t, "does not fit in int")(fixture.Call(ctx, "twice", 1))

	fails(t, "cannot implement int Fixture.twice(int)")(nil, fixture.Native(ctx, "twice", func(string) int { return 0 }))
	fails(t, "no native method add")(nil, fixture.Native(ctx, "add", func(a, b int) int { return 0 }))
	fails(t, "needs a function")(nil, fixture.Native(ctx, "twice", 3))
	fails(t, "the VM's own")(nil, must(vm.Class(ctx, "java.lang.System")).Native(ctx, "nanoTime", func() int64 { return 0 }))
}

type square float64

func (s square) Area() float64           { return float64(s * s) }
func (square) Name(prefix string) string { return prefix + "square" }

func TestImplement(t *testing.T) {
	vm, fixture := newVM(t, stressed)
	const shape = "Fixture$Shape"
	area, name := func() int { return 1 }, func(...any) string { return "dot" }
	is(t, "a square of 9.0")(fixture.Call(ctx, "describe", must(vm.Implement(ctx, shape, square(3)))))
	is(t, "dot of 1.0")(fixture.Call(ctx, "describe", must(vm.Implement(ctx, shape, map[string]any{"area": area, "name": name}))))
	own := must(vm.Implement(ctx, shape, map[string]any{"area": area, "name": name, "describe()": name, "toString": name}))
	is(t, "dot")(fixture.Call(ctx, "describe", own))
	is(t, "dot")(own.String(), nil)
	fails(t, "no function for java.lang.String Fixture$Shape.name")(vm.Implement(ctx, shape, map[string]any{"area": area}))
	fails(t, "the function for nmae")(vm.Implement(ctx, shape, map[string]any{"area": area, "nmae": name}))
	fails(t, "has 2 abstract methods")(vm.Implement(ctx, shape, area))
	fails(t, "not an interface")(vm.Implement(ctx, "Fixture", area))
	fails(t, "nil cannot")(vm.Implement(ctx, shape, nil))

	list := must(must(vm.Class(ctx, "java.util.ArrayList")).New(ctx, []string{"ccc", "a", "bb"}))
	shorter := must(vm.Implement(ctx, "java.util.Comparator", func(a, b string) int { return len(a) - len(b) }))
	must(list.Call(ctx, "sort", must(shorter.Call(ctx, "reversed"))))
	is(t, "[ccc, bb, a]")(list.String(), nil)
}

// Calls of one method share memory, even if their functions differ.
func TestCallbacksKeepWhatTheyGet(t *testing.T) {
	vm, _ := newVM(t)
	var kept []any
	var contexts []context.Context
	functions := []any{
		func(n []int32) { kept = append(kept, n) },
		func(ctx context.Context, n []int) { kept, contexts = append(kept, n), append(contexts, ctx) },
	}
	for i := range int32(6) {
		consumer := must(vm.Implement(ctx, "java.util.function.Consumer", functions[i/2%2]))
		must(consumer.Call(ctx, "accept", []int32{i}))
	}
	must(must(vm.Implement(ctx, "java.util.function.Consumer", functions[0])).Call(ctx, "accept", nil))
	is(t, []any{[]int32{0}, []int32{1}, []int{2}, []int{3}, []int32{4}, []int32{5}, []int32(nil)})(kept, nil)
	must(vm.Class(context.WithoutCancel(contexts[0]), "Fixture")) // on another thread
}

func TestErrorsAndPanicsAreThrown(t *testing.T) {
	_, fixture := newVM(t, stressed)
	failing := func(err error) func() (any, error) { return func() (any, error) { return nil, err } }
	_, thrown := fixture.Call(ctx, "fail")
	is(t, "caught java.lang.RuntimeException: EOF")(fixture.Call(ctx, "attempt", failing(io.EOF)))
	is(t, "caught java.io.IOException: mine")(fixture.Call(ctx, "attempt", failing(&lungo.Exception{Class: "java.io.IOException", Message: "mine"})))
	is(t, "caught java.lang.IllegalStateException: outer")(fixture.Call(ctx, "attempt", failing(thrown)))
	is(t, "caught java.lang.ClassCastException: Fixture is not a Throwable")(fixture.Call(ctx, "attempt", failing(&lungo.Exception{Class: "Fixture"})))
	is(t, "caught java.lang.RuntimeException: panic: 7")(fixture.Call(ctx, "attempt", func() any { panic(7) }))

	// Both come back to Go, even from another thread and as the cause of another exception.
	if _, err := fixture.Call(ctx, "onThread", failing(fmt.Errorf("wrapped: %w", io.EOF))); !errors.Is(err, io.EOF) {
		t.Errorf("the error has become %v", err)
	}
	_, err := fixture.Call(ctx, "onThread", func() int { return *(*int)(nil) })
	if p, _ := errors.AsType[*lungo.PanicError](err); p == nil || !strings.Contains(p.Stack, "callback_test.go") {
		t.Errorf("the panic has become %v", err)
	}
}

func TestCallbackKeepsItsThreadAndContext(t *testing.T) {
	type key struct{}
	_, fixture := newVM(t, lungo.WithFlags("-Xss256k"))
	var descend func(depth int) func(context.Context) (any, error)
	descend = func(depth int) func(context.Context) (any, error) {
		return func(ctx context.Context) (any, error) {
			if depth == 0 {
				return ctx.Value(key{}), nil
			}
			return fixture.Call(ctx, "locked", fixture, descend(depth-1)) // another thread would wait for ever
		}
	}
	is(t, "value")(descend(20)(context.WithValue(ctx, key{}, "value")))
	fails(t, "StackOverflowError")(descend(-1)(ctx))
}

func TestGoexitEndsTheVM(t *testing.T) {
	vm, fixture := newVM(t)
	go fixture.Call(ctx, "attempt", func() any { runtime.Goexit(); return nil }) //nolint:errcheck // it does not return
	<-vm.Done()
	is(t, &lungo.ExitError{Status: 1})(vm.Err(), nil)
}
