package verify_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classtest"
	"github.com/lungo-vm/lungo/internal/fuzztest"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/throw"
)

var location = regexp.MustCompile(`^\(class: T, method: \S+ signature: \S+\) |\n(?s).*`)

// verdict returns what is particular to the message of a VerifyError.
func verdict(err error) string {
	if e, isJava := errors.AsType[*throw.Error](err); isJava && e.Class == throw.VerifyError {
		return location.ReplaceAllString(e.Message, "")
	} else if err != nil {
		return err.Error()
	}
	return ok
}

func newSpace(t testing.TB) *meta.Space {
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

// translate fails unless code that has been verified can also be run.
func translate(t *testing.T, file *classfile.Class) {
	t.Helper()
	space := newSpace(t)
	for i := range file.Methods {
		const hugeFrame = 1 << 15 // near the limit of register code
		if code, has := file.Methods[i].Code(); has && code.MaxLocals < hugeFrame && code.MaxStack < hugeFrame/2 {
			if _, err := regcode.Translate(space, regcode.Source{Class: file, Method: &file.Methods[i]}); err != nil {
				t.Errorf("verified, but not translated: %v", err)
			}
		}
	}
}

func TestCases(t *testing.T) {
	l := newLibrary(t)
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			fallback := c.checked
			if c.inferred == ok {
				fallback = ok
			}
			for major, want := range map[uint16]string{classfile.Java17: c.checked, classfile.Java6: fallback, classfile.Java5: c.inferred} {
				c.Major = major
				file := c.Parse(t)
				if _, err := l.verify(file); verdict(err) != want {
					t.Errorf("version %d: got %q, want %q", major, verdict(err), want)
				} else if err == nil {
					translate(t, file)
				}
			}
		})
	}
}

func TestWholeMessage(t *testing.T) {
	l, m := newLibrary(t), method{Code: "nop, fconst_0, ineg, return"}
	for major, want := range map[uint16]string{
		classfile.Java5: "java.lang.VerifyError: (class: T, method: m signature: ()V) Expecting to find integer on stack",
		classfile.Java17: "java.lang.VerifyError: Bad type on operand stack\nException Details:\n" +
			"  Location:\n    T.m()V @2: ineg\n  Reason:\n    Type float is not assignable to integer\n",
	} {
		m.Major = major
		if _, err := l.verify(m.Parse(t)); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMalformedTables(t *testing.T) {
	l := newLibrary(t)
	for code, want := range map[string]string{
		"bytes 17 0, A: bytes 0, return, B: catch A B A": "Illegal exception table start_pc 2",
		"nop, frame J J J J J /, return":                 "StackMapTable format error: bad type array size",
		"N: nop, frame / @N, return":                     "StackMapTable format error: bad offset for Uninitialized",
	} {
		_, err := l.verify(method{Code: code}.Parse(t))
		if want = "java.lang.ClassFormatError: " + want + " in method 'm'"; verdict(err) != want {
			t.Errorf("%s: got %v, want %s", code, err, want)
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	const gotoNext = "bytes 167 0 3, "
	l := newLibrary(t)
	for branches, want := range map[int]string{100: ok, 20_000: "java.lang.OutOfMemoryError: method 'm' has too many branches and locals to verify"} {
		m := method{Major: classfile.Java5, Locals: 60_000, Code: "iconst_0, wide istore 59999, " + strings.Repeat(gotoNext, branches) + "return"}
		if _, err := l.verify(m.Parse(t)); verdict(err) != want {
			t.Errorf("%d branches: got %v, want %s", branches, err, want)
		}
	}
}

func TestLoadsOnlyWhatDecides(t *testing.T) {
	l := newLibrary(t)
	for _, c := range []struct{ from, to, loads, err string }{
		{"Missing", "Missing", "", ok},
		{"Missing", object, "", ok},
		{"Missing", "java/lang/Runnable", "java/lang/Runnable", ok},
		{"java/lang/Long", "java/lang/Number", "java/lang/Number java/lang/Long", ok},
		{"Missing", "java/lang/Number", "java/lang/Number Missing", "java.lang.NoClassDefFoundError: Missing"},
		{"java/lang/Long", "Missing", "Missing", "java.lang.NoClassDefFoundError: Missing"},
	} {
		for _, major := range []uint16{classfile.Java5, classfile.Java6, classfile.Java17} {
			asked, err := l.verify(method{Major: major, Method: "static m (L" + c.from + ";)L" + c.to + ";", Code: "aload_0, areturn"}.Parse(t))
			if loads := strings.Join(asked, " "); loads != c.loads || verdict(err) != c.err {
				t.Errorf("%v in version %d: loaded %q, with %v", c, major, loads, err)
			}
		}
	}
}

func TestJDK(t *testing.T) {
	l, count := newLibrary(t), 0
	for file := range classtest.Classes(t, l.image, "") {
		if _, err := l.verify(file); err != nil {
			t.Errorf("%s: %v", file.Name, err)
		}
		count++
	}
	if count < 5000 {
		t.Errorf("found only %d classes", count)
	}
}

func FuzzVerify(f *testing.F) {
	for _, c := range cases {
		for _, c.Major = range []uint16{classfile.Java5, classfile.Java17} {
			f.Add(c.Bytes())
		}
	}
	l := newLibrary(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Limit(t, len(data))
		if file, err := classfile.Parse(data, classfile.Options{}); err == nil {
			if _, err := l.verify(file); err == nil {
				translate(t, file)
			}
		}
	})
}

func BenchmarkJavaBase(b *testing.B) {
	l := newLibrary(b)
	files := slices.Collect(classtest.Classes(b, l.image, "java.base"))
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := l.verify(files[i%len(files)]); err != nil {
			b.Fatal(err)
		}
	}
}
