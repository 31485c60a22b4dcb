package regcode

import (
	"slices"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/classtest"
	"github.com/lungo-vm/lungo/internal/meta"
)

func newSpace(t *testing.T) *meta.Space {
	space, err := meta.NewSpace(0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := space.Release(); err != nil {
			t.Error(err)
		}
	})
	return space
}

func translateMethod(t *testing.T, c classtest.Class) (*Code, error) {
	file := c.Parse(t)
	return Translate(newSpace(t), Source{Class: file, Method: &file.Methods[0]})
}

func translated(t *testing.T, c classtest.Class) *Code {
	t.Helper()
	code, err := translateMethod(t, c)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func indexOf(c *Code, op Op) int {
	return slices.IndexFunc(c.Instrs, func(in Instr) bool { return in.Op == op })
}

func TestEveryOpHasAnInfo(t *testing.T) {
	seen := map[string]bool{"": true}
	for op := range OpCount {
		info := op.Info()
		if seen[info.Name] {
			t.Errorf("instruction %d, after %v, has the name %q", op, op-1, info.Name)
		}
		seen[info.Name] = true
		// The tiers tell these apart by their ranges.
		if info.Form.Has(Unlinked) != (op >= LinkConstant) || info.Form.Has(Jumps) != (op >= IfEqI && op <= LookupSwitch) {
			t.Errorf("%v is out of place", op)
		}
	}
}

func TestReferenceMaps(t *testing.T) {
	const call = " invokestatic T here ()V"
	for _, c := range []struct{ name, method, code, want string }{
		{"arguments", "m (JLT;[II)V", call + ", return", "l0 l3 l4"},
		{"overwritten", "m (LT;LT;)V", "lconst_0, lstore_0," + call + ", return", "l2"},
		{"on one path only", "static m (I)V", "iload_0, ifeq L, new T, astore_1, L:" + call + ", return", ""},
		{"on both paths", "static m (I)V", "aconst_null, astore_1, iload_0, ifeq L, new T, astore_1, L:" + call + ", return", "l1"},
		{"changed later in a loop", "m ()V", "L:" + call + ", iconst_0, istore_0, goto L", ""},
		{"under a call", "static m ()V", "new T," + call + ", athrow", "s0"},
		{"dead on the stack", "static m ()V", "new T," + call + ", pop, return", ""},
		{"live round a loop", "static m (I)V", "new T, L: iload_0, ifeq E," + call + ", goto L, E: athrow", "s0"},
		{"in a handler", "m (LT;)V", "A: iconst_0, istore_1, new T, athrow, H:" + call + ", athrow, catch A H H", "l0 s0"},
		{"return address", "m ()V", "jsr S, return, S: astore_0," + call + ", ret 0", ""},
		{"lock of a method", "synchronized m ()V", "iconst_0, istore_0," + call + ", return", "l8"},
	} {
		code := translated(t, classtest.Class{Method: c.method, Code: c.code})
		var slots []string
		for s := range code.Refs(indexOf(code, LinkStatic)) {
			slots = append(slots, string(code.appendSlot(nil, s)))
		}
		if got := strings.Join(slots, " "); got != c.want {
			t.Errorf("%s: got %q, want %q in\n%v", c.name, got, c.want, code)
		}
	}
}

func TestLiveness(t *testing.T) {
	code := translated(t, classtest.Class{Method: "static m (I)I", Code: "iload_0, ineg, iload_0, i2b, iadd, ireturn"})
	for op, want := range map[Op][2]bool{NegI: {false, false}, I2B: {true, false}, AddI: {true, true}, Return32: {true, false}} {
		i := indexOf(code, op)
		if got := [2]bool{code.Live(i, code.StackBase), code.Live(i, code.StackBase+1)}; got != want || !code.Live(i, 0) {
			t.Errorf("before %v: got %v, want %v, and the local", op, got, want)
		}
	}
}

const synchronizedStatement = `aload_0, dup, astore_1, monitorenter
	A: invokestatic T work ()V, aload_1, monitorexit, B: return
	H: astore_2, aload_1, monitorexit, E: aload_2, athrow
	catch A B H, catch H E H`

func TestProofOfBalance(t *testing.T) {
	const enter, exit = "aload_0, monitorenter, ", ", aload_0, monitorexit, return"
	const enterCopy = "aload_0, dup, astore_3, monitorenter, "
	for code, want := range map[string]bool{
		enterCopy + "nop" + exit:                                                                                            true,
		enterCopy + "aload_1, astore_0" + exit:                                                                              false,
		enterCopy + "aload_1, astore_0, aload_3, monitorexit, return":                                                       true,
		enterCopy + "A: new T, pop, B: nop" + exit + ", H: aload_3, monitorexit, athrow, catch A B H":                       true,
		enter + "aload_0, aconst_null, astore_0, monitorexit, return":                                                       true,
		enter + "iload_2, ifeq L, aload_0, astore_1, L: aload_1, monitorexit, return":                                       false,
		enter + "aload_0, astore_3, L: aload_3, astore 4, aload_1, astore_3, iload_2, ifne L, aload 4, monitorexit, return": false,
		synchronizedStatement:     true,
		enter + "iinc 2 1" + exit: true,
		enter + "aload_1, monitorenter, aload_1, monitorexit" + exit: false, // the second may be null
		enter + "return":                                      false,
		"nop" + exit:                                          false,
		enter + "invokestatic T work ()V" + exit:              false,
		enter + "iload_2, iload_2, idiv, pop" + exit:          false,
		enter + "aload_1, astore_0" + exit:                    false,
		enter + "aload_1, monitorexit, return":                false,
		"iload_2, ifeq L, " + enter + "L: nop" + exit:         false,
		enter + "A: new T, H: pop" + exit + ", catch A H H":   true,
		enter + "A: new T, H: pop" + exit + ", catch A H H T": false,
	} {
		c := translated(t, classtest.Class{Method: "m (LT;I)V", Code: code})
		if proved := indexOf(c, MarkLocks) < 0; proved != want {
			t.Errorf("proved is %v for\n%v", proved, c)
		}
	}
}

// Such code gets this far only without the verifier.
func TestSenselessCode(t *testing.T) {
	for code, want := range map[string]string{
		"pop":                    "Operand stack underflow in method T.m()V at offset 0",
		"nop":                    "Control flow falls through code end",
		"lconst_0, dup":          "Bad type on operand stack",
		"iload 8":                "Illegal local variable number",
		"L: iconst_0, goto L":    "Inconsistent operand stack",
		"bytes 167 0 1, return":  "Illegal target of jump or branch",
		"ret 0":                  "Illegal return from subroutine",
		"bytes 184 0 99, return": "Illegal type at constant pool entry 99",
	} {
		if _, err := translateMethod(t, classtest.Class{Code: code}); err == nil || !strings.Contains(err.Error(), "VerifyError: "+want) {
			t.Errorf("%s: got %v, want %s", code, err, want)
		}
	}
}

func TestJavaBase(t *testing.T) {
	space, count := newSpace(t), 0
	for file := range classtest.Classes(t, classtest.Image(t), "java.base") {
		for i := range file.Methods {
			m := &file.Methods[i]
			if _, ok := m.Code(); !ok {
				continue
			}
			code, err := Translate(space, Source{Class: file, Method: m})
			if err != nil {
				t.Fatal(err)
			}
			if problem := inspect(code); problem != "" {
				t.Fatalf("%s.%s%s: %s\n%v", file.Name, m.Name, m.Descriptor, problem, code)
			}
			count++
		}
	}
	if count < 30000 {
		t.Errorf("found only %d methods", count)
	}
}

// inspect checks what the tiers take for granted.
func inspect(c *Code) (problem string) {
	if indexOf(c, MarkLocks) >= 0 {
		return "its locking was not proved balanced"
	}
	for i := range c.Instrs {
		in := &c.Instrs[i]
		for next := range c.Successors(i) {
			if next >= len(c.Instrs) || (next <= i) != (in.Op == Loop) {
				return "bad successor of " + c.Format(i)
			}
		}
		if first, count := c.Defines(i); int(first)+count > c.FrameSlots {
			return "beyond the frame: " + c.Format(i)
		}
		usesObject := in.Op >= Throw && in.Op <= Length || in.Op == LinkGetField || in.Op == LinkPutField || in.Op == MonitorExit
		if usesObject && !slices.Contains(slices.Collect(c.Refs(i)), in.B) {
			return "the reference map misses the object of " + c.Format(i)
		}
	}
	return ""
}
