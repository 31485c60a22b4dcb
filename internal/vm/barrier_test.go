// The barriers in what the compiler makes of the JDK's own methods for ARM64. Emulation cannot show a missing one.

package vm

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/arm64"
	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/order"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm/masmtest"
	"github.com/lungo-vm/lungo/jit/routine"
	"github.com/lungo-vm/lungo/jit/template"
)

func TestBarriersOnARM64(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	jdk, err := classpath.FindJDK()
	must(err)
	o, err := options.Parse([]string{"-Xint", "-Xshare:off", "-Xmx32m", "Main"}, func(string) string { return "" })
	must(err)
	m := &machine{Config: Config{Options: &o, JDK: jdk, Stdout: io.Discard, Stderr: io.Discard}}
	must(m.assemble())
	main, err := m.start()
	must(err)

	freeze := ""
	if order.Weak { // elsewhere, register code does without
		freeze = "dmb ishst;"
	}
	asm := arm64.New(arm64.Features{LSE: true})
	for _, test := range []struct {
		class, method string
		inline        bool
		want          string
	}{
		{"java/util/concurrent/atomic/AtomicInteger", "get()I", true, "ldar;"},
		{"java/util/concurrent/atomic/AtomicInteger", "set(I)V", true, "stlr;"},
		{"java/util/concurrent/atomic/AtomicInteger", "lazySet(I)V", true, "stlr;"},
		{"java/util/concurrent/atomic/AtomicInteger", "compareAndSet(II)Z", true, "casal;"},
		{"java/util/concurrent/atomic/AtomicInteger", "setPlain(I)V", true, ""},
		{"java/util/Vector", "size()I", true, "casal;casal;"},
		{"java/lang/Double", "valueOf(D)Ljava/lang/Double;", true, "dmb ishst;" + freeze},
		{"java/lang/Double", "valueOf(D)Ljava/lang/Double;", false, "dmb ishst;ldar;"}, // of the constructor's entry
		{"java/lang/invoke/VarHandle", "fullFence()V", true, "dmb ish;"},
		{"java/lang/invoke/VarHandle", "acquireFence()V", true, "dmb ishld;dmb ishst;"},
	} {
		c, err := m.u.Require(main, test.class)
		must(err)
		name, descriptor, _ := strings.Cut(test.method, "(")
		method, args := c.Method(name, "("+descriptor), make([]heap.Value, 3)
		if !method.IsStatic() {
			receiver, err := m.u.NewInstance(main, c)
			must(err)
			args[0] = heap.RefValue(receiver)
		}
		_, err = m.u.Runner.Run(main, method, args) // to link it
		must(err)

		compiled, err := template.New(template.Config{
			Universe: m.u, Assembler: asm, Stubs: idiom.Stubs{Leave: meta.CodeStart}, Inline: test.inline,
			Routines: routine.NewLibrary(routine.Config{Universe: m.u}),
			HasRun:   func(*regcode.Instr) bool { return false }, Profile: func(*regcode.Code) *regcode.Profile { return nil },
		}).Compile(method, meta.CodeStart)
		must(err)
		listing, got := masmtest.Listing(asm, compiled.Code, 0), ""
		for _, barrier := range regexp.MustCompile(`ldar|stlr|casal|dmb \w+`).FindAllString(listing, -1) {
			got += barrier + ";"
		}
		if got != test.want {
			t.Errorf("%s.%s has %q, want %q\n%s", test.class, test.method, got, test.want, listing)
		}
	}
}
