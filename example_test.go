// The examples of the package's documentation.

package lungo_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/lungo-vm/lungo"
)

func Example() {
	ctx := context.Background()
	vm, err := lungo.New(ctx, lungo.WithMaxHeap(64<<20))
	if err != nil {
		log.Fatal(err)
	}
	defer vm.Close(ctx)

	bigInteger, err := vm.Class(ctx, "java.math.BigInteger")
	if err != nil {
		log.Fatal(err)
	}
	two, err := bigInteger.New(ctx, "2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(two.Call(ctx, "pow", 100))
	// Output: 1267650600228229401496703205376 <nil>
}

// The examples that follow leave out the handling of errors, with a function must that panics at one.

func ExampleCall() {
	vm := must(lungo.New(ctx))
	defer vm.Close(ctx)

	pattern := must(lungo.Call[*lungo.Object](ctx, must(vm.Class(ctx, "java.util.regex.Pattern")), "compile", `\s*,\s*`))
	words := must(lungo.Call[[]string](ctx, pattern, "split", "one , two,three"))
	fmt.Printf("%q\n", words)
	// Output: ["one" "two" "three"]
}

func ExampleBind2() {
	vm := must(lungo.New(ctx))
	defer vm.Close(ctx)

	floorMod := must(lungo.Bind2[int32, int32, int32](ctx, must(vm.Class(ctx, "java.lang.Math")), "floorMod"))
	fmt.Println(floorMod(ctx, -7, 3))
	fmt.Println(floorMod(ctx, 1, 0))
	// Output:
	// 2 <nil>
	// 0 java.lang.ArithmeticException: / by zero
}

func ExampleVM_Implement() {
	vm := must(lungo.New(ctx))
	defer vm.Close(ctx)

	byLength := must(vm.Implement(ctx, "java.util.Comparator", func(a, b string) int { return len(a) - len(b) }))
	set := must(must(vm.Class(ctx, "java.util.TreeSet")).New(ctx, byLength))
	must(set.Call(ctx, "addAll", []string{"three", "one", "four"}))
	must(set.Call(ctx, "forEach", func(word string) { fmt.Println(strings.ToUpper(word)) }))
	// Output:
	// ONE
	// FOUR
	// THREE
}

func ExampleException() {
	vm := must(lungo.New(ctx))
	defer vm.Close(ctx)

	_, err := must(vm.Class(ctx, "java.lang.Integer")).Call(ctx, "parseInt", "twelve")
	if e, ok := errors.AsType[*lungo.Exception](err); ok && e.InstanceOf("java.lang.IllegalArgumentException") {
		fmt.Println(e.Message)
	}
	// Output: For input string: "twelve"
}

func ExampleExitError() {
	vm := must(lungo.New(ctx))
	defer vm.Close(ctx)

	_, err := must(vm.Class(ctx, "java.lang.System")).Call(ctx, "exit", 3)
	fmt.Println(err)
	// Output: lungo: the VM has exited with status 3
}

func Example_timeout() {
	vm := must(lungo.New(ctx))
	defer vm.Close(ctx)

	endless := must(lungo.Call[*lungo.Object](ctx, must(vm.Class(ctx, "java.util.stream.LongStream")), "range", 0, 1<<62))
	limited, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
	defer cancel()
	fmt.Println(endless.Call(limited, "sum"))
	// Output: <nil> context deadline exceeded
}

func ExampleWithEvents() {
	vm := must(lungo.New(ctx, lungo.WithEvents(func(_ lungo.Stamp, e lungo.Event) {
		if e, ok := e.(lungo.ClassInitializing); ok && e.Name == "java.util.BitSet" {
			fmt.Println("initializing", e.Name)
		}
	}), lungo.WithFlags("-Xshare:off")))
	defer vm.Close(ctx)

	must(must(vm.Class(ctx, "java.util.BitSet")).New(ctx))
	// Output: initializing java.util.BitSet
}
