// What the accessors return for a class that uses every part of the format, and what survives damage to it.

package classfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

// all gathers the results of a call.
func all(values ...any) []any { return values }

func mustParse(t *testing.T, data []byte) *Class {
	t.Helper()
	c, err := Parse(data, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

type sample struct {
	data                                                         []byte
	integer, long, text, other, run, ref, handle, typ, indy, arg Index
}

func newSample() sample {
	b := newBuilder()
	s := sample{
		integer: b.constant(TagInteger, int32(-2)),
		long:    b.constant(TagLong, int64(1<<40)),
		text:    b.constant(TagString, b.utf8("a\xc0\x80é")),
		other:   b.class("p/Other"),
		run:     b.nameAndType("run", "()V"),
		ref:     b.ref(TagMethodref, "m", "(I)V"),
		typ:     b.constant(TagMethodType, b.utf8("(J)I")),
		arg:     b.utf8("arg"),
	}
	s.handle = b.constant(TagMethodHandle, RefInvokeStatic, s.ref)
	s.indy = b.constant(TagInvokeDynamic, 1, s.run)
	b.interfaces = []Index{b.class("java/lang/Runnable")}
	b.field(Static|Final, "K", "J", b.attribute("ConstantValue", s.long))
	b.field(Private|Native, "k", "J", b.attribute("ConstantValue", s.text))
	nested := pack(b.utf8("LA;"), 1, s.arg, byte('['), 2, byte('e'), s.arg, s.arg, byte('@'), b.utf8("LInner;"), 0)
	b.method(Public, "m", "(I)V",
		b.code([]Handler{{0, 2, 3, s.other}},
			b.attribute("LineNumberTable", 1, 3, 30), b.attribute("LineNumberTable", 1, 1, 10),
			b.attribute("LocalVariableTable", 1, 0, 4, s.arg, b.utf8("I"), 1)),
		b.attribute("Exceptions", 1, s.other),
		b.attribute("MethodParameters", byte(1), s.arg, Final),
		b.attribute("RuntimeVisibleAnnotations", 2, nested, b.utf8("LB;"), 0))
	b.method(Native, "n", "()V")
	b.classAttribute("SourceFile", b.utf8("T.java"))
	b.classAttribute("Signature", b.utf8("LG<TX;>;"))
	b.classAttribute("BootstrapMethods", 2, s.handle, 1, s.text, s.handle, 2, s.long, s.typ)
	b.classAttribute("NestHost", s.other)
	b.classAttribute("PermittedSubclasses", 1, s.other)
	b.classAttribute("InnerClasses", 1, b.this, s.other, s.arg, Private|Static)
	b.classAttribute("EnclosingMethod", s.other, s.run)
	b.classAttribute("Record", 1, s.arg, b.utf8("I"), table(b.attribute("Signature", b.utf8("TX;"))))
	b.classAttribute("Custom", byte(7))
	s.data = b.bytes()
	return s
}

func TestPool(t *testing.T) {
	s := newSample()
	c := mustParse(t, s.data)
	p := &c.Pool
	equal(t, int32(p.Bits32(s.integer)), -2)
	equal(t, p.Bits64(s.long), 1<<40)
	equal(t, []Tag{p.Tag(0), p.Tag(s.long), p.Tag(s.long + 1), p.Tag(Index(p.Len()))}, []Tag{0, TagLong, 0, 0})
	equal(t, all(p.String(s.text), p.ClassName(s.other), p.MethodType(s.typ)), all("a\xc0\x80é", "p/Other", "(J)I"))
	equal(t, all(p.Member(s.ref)), all(c.This, "m", "(I)V"))
	equal(t, all(p.MethodHandle(s.handle)), all(RefInvokeStatic, s.ref))
	equal(t, all(p.Dynamic(s.indy)), all(1, "run", "()V"))
}

// Each length puts the last entries on another side of 64 KiB, or just on it.
func TestLargePool(t *testing.T) {
	for length := 1<<16 - 200; length < 1<<16; length++ {
		b := newBuilder()
		b.utf8(strings.Repeat("x", length))
		text := b.constant(TagString, b.utf8("last"))
		c := mustParse(t, b.bytes())
		added := c.AddMember(TagFieldref, "f", "I")
		equal(t, all(c.Pool.Tag(text), c.Pool.String(text)), all(TagString, "last"))
		equal(t, all(c.Pool.Member(added)), all(c.This, "f", "I"))
	}
}

func TestMemberIndex(t *testing.T) {
	members := make([]Member, 1<<16-1)
	for i := range members {
		members[i] = Member{Name: fmt.Sprint(i / 3), Descriptor: fmt.Sprint(i % 3)}
	}
	x, repeated := IndexMembers(members)
	equal(t, all(repeated == nil, x.Find("0", "0"), x.Find("21844", "2"), x.Find("0", "3")), all(true, 0, len(members)-1, -1))
	members[900], members[70] = members[5], members[6]
	_, repeated = IndexMembers(members)
	equal(t, repeated == &members[70], true)
}

func TestClassAttributes(t *testing.T) {
	s := newSample()
	c := mustParse(t, s.data)
	equal(t, all(c.Name, c.Super, c.Interfaces, c.SourceFile()), all("T", objectName, []string{"java/lang/Runnable"}, "T.java"))
	equal(t, all(c.Attributes.Signature()), all("LG<TX;>;", true))
	equal(t, all(c.Attributes.Find("Custom")), all([]byte{7}, true))
	equal(t, c.Bootstrap(1), Bootstrap{s.handle, []Index{s.long, s.typ}})
	equal(t, all(c.NestHost()), all(s.other, true))
	equal(t, c.NestMembers(), nil)
	equal(t, c.PermittedSubclasses(), []Index{s.other})
	equal(t, c.InnerClasses(), []InnerClass{{c.This, s.other, s.arg, Private | Static}})
	equal(t, all(c.EnclosingMethod()), all(s.other, s.run, true))
	component := c.RecordComponents()[0]
	equal(t, all(component.Name, component.Descriptor), all("arg", "I"))
	equal(t, all(component.Attributes.Signature()), all("TX;", true))
}

func TestMembers(t *testing.T) {
	s := newSample()
	c := mustParse(t, s.data)
	equal(t, all(c.Fields[0].ConstantValue()), all(s.long, true))
	equal(t, all(c.Fields[1].ConstantValue()), all(Index(0), false))
	equal(t, c.Fields[1].Flags, Private)

	m := &c.Methods[0]
	equal(t, m.Exceptions(), []Index{s.other})
	equal(t, m.Parameters(), []Parameter{{s.arg, Final}})
	equal(t, all(m.HasAnnotation("LA;"), m.HasAnnotation("LB;"), m.HasAnnotation("LInner;")), all(true, true, false))
	code, _ := m.Code()
	equal(t, all(code.MaxStack, code.MaxLocals, len(code.Bytes), code.Handlers), all(1, 2, 4, []Handler{{0, 2, 3, s.other}}))
	equal(t, all(code.Line(0), code.Line(1), code.Line(2), code.Line(3)), all(-1, 10, 10, 30))
	equal(t, all(c.Methods[1].Code()), all(Code{}, false))
}

func TestOldClass(t *testing.T) {
	b := newBuilder()
	b.major, b.minor, b.flags = Java1, 3, Interface|Super
	b.utf8("\xc1\x81") // an overlong "A"
	b.method(Public, initializerName, "()V", b.code(nil))
	b.classAttribute("NestHost", byte(1)) // malformed, but meaningless in this version
	c := mustParse(t, b.bytes())
	equal(t, all(c.Flags, c.Methods[0].Flags), all(Interface|Super|Abstract, Static))
	equal(t, all(c.NestHost()), all(Index(0), false))
}

func TestTruncated(t *testing.T) {
	data := newSample().data
	for n := range data {
		for _, trusted := range []bool{false, true} {
			_, err := Parse(data[:n], Options{Trusted: trusted})
			if _, ok := errors.AsType[*FormatError](err); !ok || err.Error() != "Truncated class file" {
				t.Fatalf("%d bytes: %v", n, err)
			}
		}
	}
}

func TestTrustedAllocations(t *testing.T) {
	data := newSample().data
	allocations := testing.AllocsPerRun(10, func() {
		if _, err := Parse(data, Options{Trusted: true}); err != nil {
			t.Fatal(err)
		}
	})
	// The class, its pool, interfaces, fields, methods and bootstrap methods.
	equal(t, allocations, 6)
}

// TestDamage checks that a damaged class is either refused or safe to use.
func TestDamage(t *testing.T) {
	original := newSample().data
	random := rand.New(rand.NewPCG(1, 2))
	accepted := 0
	const trials = 50000
	for range trials {
		data := slices.Clone(original)
		for range 1 + random.IntN(2) {
			data[random.IntN(len(data))] = byte(random.IntN(1 << random.IntN(9)))
		}
		if c, err := Parse(data, Options{}); err == nil {
			accepted++
			useEverything(c)
		}
	}
	if accepted == 0 || accepted > trials/2 {
		t.Errorf("%d of %d damaged classes were accepted", accepted, trials)
	}
}

// useEverything follows every reference in a class. It panics on a bad one.
func useEverything(c *Class) {
	p := &c.Pool
	need := func(tag Tag, indexes ...Index) {
		for _, i := range indexes {
			if i != 0 && p.Tag(i) != tag {
				panic(fmt.Sprintf("entry %d is %v, not %v", i, p.Tag(i), tag))
			}
		}
	}
	for i := Index(1); int(i) < p.Len(); i++ {
		switch p.Tag(i) {
		case TagString:
			DecodeUTF(p.String(i))
		case TagMethodType:
			Result(p.MethodType(i))
		case TagMethodHandle:
			_, member := p.MethodHandle(i)
			p.Member(member)
		case TagMethodref, TagInterfaceMethodref:
			class, _, descriptor := p.Member(i)
			need(TagClass, class)
			ParamSlots(descriptor)
		case TagDynamic, TagInvokeDynamic:
			bootstrap, _, _ := p.Dynamic(i)
			need(TagMethodHandle, c.Bootstrap(bootstrap).Method)
		}
	}
	for _, f := range c.Fields {
		_ = JavaName(f.Descriptor)
		f.ConstantValue()
	}
	for _, m := range c.Methods {
		m.Attributes().Signature()
		m.HasAnnotation("LAbsent;")
		m.Parameters()
		need(TagClass, m.Exceptions()...)
		code, _ := m.Code()
		code.Line(1)
		for _, h := range code.Handlers {
			need(TagClass, h.CatchType)
		}
	}
	c.SourceFile()
	c.Attributes.Signature()
	host, _ := c.NestHost()
	outer, method, _ := c.EnclosingMethod()
	need(TagClass, slices.Concat(c.NestMembers(), c.PermittedSubclasses(), []Index{host, outer})...)
	need(TagNameAndType, method)
	for _, inner := range c.InnerClasses() {
		need(TagClass, inner.Inner, inner.Outer)
		need(TagUtf8, inner.Name)
	}
	for _, component := range c.RecordComponents() {
		_ = JavaName(component.Descriptor)
		component.Attributes.Signature()
	}
}
