// Package classtest supplies class files to tests: small ones assembled from text, and those of the installed JDK.
package classtest

import (
	"cmp"
	"encoding/binary"
	"iter"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classpath"
)

// A Class is a class named T, with one method and an int field named own.
type Class struct {
	Major         uint16 // by default 61
	Super         string // by default Object
	Method        string // its modifiers, name and descriptor; by default "static m ()V"
	Stack, Locals int    // by default 8 each
	Code          string // see assemble
}

// Bytes returns the class file. It panics if the code cannot be assembled.
func (c Class) Bytes() []byte {
	method := Method{Header: cmp.Or(c.Method, "static m ()V"), Stack: cmp.Or(c.Stack, 8), Locals: cmp.Or(c.Locals, 8), Code: c.Code}
	return File{Major: c.Major, Name: "T", Super: c.Super, Fields: []string{"own I"}, Methods: []Method{method}}.Bytes()
}

// A File is a class with any number of members.
type File struct {
	Major       uint16 // by default 61
	Name, Super string
	Fields      []string // the modifiers, name and descriptor of each
	Methods     []Method
}

// A Method has code.
type Method struct {
	Header        string // its modifiers, name and descriptor
	Stack, Locals int
	Code          string // see assemble
}

// Bytes returns the class file. It panics if the code cannot be assembled.
func (f File) Bytes() []byte {
	p := &pool{indexes: map[string]uint16{}, members: map[reference]uint16{}, next: 1}
	var codes, fields, methods [][]byte
	for _, m := range f.Methods {
		codes = append(codes, pack(uint16(m.Stack), uint16(m.Locals), assemble(p, m.Code)))
	}
	this, super := p.class(f.Name), p.class(cmp.Or(f.Super, "java/lang/Object"))
	for _, header := range f.Fields {
		fields = append(fields, p.declare(header))
	}
	for i, m := range f.Methods {
		methods = append(methods, p.declare(m.Header, p.attribute("Code", codes[i])))
	}
	const none = uint16(0)
	body := pack(classfile.Public|classfile.Super, this, super, none, table(fields), table(methods), none)
	return pack(uint32(0xCAFEBABE), none, cmp.Or(f.Major, classfile.Java17), p.next, p.data, body)
}

var modifiers = map[string]classfile.Flags{
	"public": classfile.Public, "static": classfile.Static, "final": classfile.Final,
	"synchronized": classfile.Synchronized, "volatile": classfile.Volatile,
}

// declare returns a field_info or a method_info.
func (p *pool) declare(header string, attributes ...[]byte) []byte {
	words := strings.Fields(header)
	var flags classfile.Flags
	for _, word := range words {
		flags |= modifiers[word]
	}
	return pack(flags, p.utf8(words[len(words)-2]), p.utf8(words[len(words)-1]), table(attributes))
}

// Parse returns the class, which must be well formed.
func (c Class) Parse(t testing.TB) *classfile.Class {
	t.Helper()
	file, err := classfile.Parse(c.Bytes(), classfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func pack(values ...any) []byte { return appendAll(nil, values) }

func appendAll(out []byte, values []any) []byte {
	for _, v := range values {
		out = must(binary.Append(out, binary.BigEndian, v))
	}
	return out
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type pool struct {
	data    []byte
	indexes map[string]uint16
	members map[reference]uint16 // a short cut, since generated code names the same few over and over
	next    uint16
}

type reference struct {
	tag                     classfile.Tag
	class, name, descriptor string
}

func (p *pool) add(tag classfile.Tag, values ...any) uint16 {
	entry := appendAll([]byte{byte(tag)}, values)
	if p.indexes[string(entry)] == 0 {
		p.indexes[string(entry)], p.data = p.next, append(p.data, entry...)
		if p.next++; tag == classfile.TagLong || tag == classfile.TagDouble {
			p.next++
		}
	}
	return p.indexes[string(entry)]
}

func (p *pool) utf8(s string) uint16     { return p.add(classfile.TagUtf8, uint16(len(s)), []byte(s)) }
func (p *pool) class(name string) uint16 { return p.add(classfile.TagClass, p.utf8(name)) }

func (p *pool) member(tag classfile.Tag, class, name, descriptor string) uint16 {
	r := reference{tag, class, name, descriptor}
	if p.members[r] == 0 {
		p.members[r] = p.add(tag, p.class(class), p.add(classfile.TagNameAndType, p.utf8(name), p.utf8(descriptor)))
	}
	return p.members[r]
}

func (p *pool) attribute(name string, body []byte) []byte {
	return pack(p.utf8(name), uint32(len(body)), body)
}

// Image returns the run-time image of the installed JDK, which is open until the test ends.
func Image(t testing.TB) *classpath.Image {
	t.Helper()
	jdk, err := classpath.FindJDK()
	if err != nil {
		t.Fatal(err)
	}
	image, err := classpath.OpenImage(jdk.ImagePath())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := image.Close(); err != nil {
			t.Error(err)
		}
	})
	return image
}

// Classes yields the classes of the modules whose names start with prefix.
func Classes(t testing.TB, image *classpath.Image, prefix string) iter.Seq[*classfile.Class] {
	return func(yield func(*classfile.Class) bool) {
		for module, name := range image.Resources() {
			if !strings.HasPrefix(module, prefix) || !strings.HasSuffix(name, ".class") || name == "module-info.class" {
				continue
			}
			data, err := image.Resource(module, name)
			if err != nil {
				t.Fatal(err)
			}
			file, err := classfile.Parse(data, classfile.Options{Trusted: true, Preview: true})
			if err != nil {
				t.Fatal(err)
			}
			if !yield(file) {
				return
			}
		}
	}
}
