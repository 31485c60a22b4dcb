// The toString of a record, for which the JDK would generate several classes, or on older releases parse a format at each call.

package callsite

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

var objectMethods = bootstrapMethod{
	"java/lang/runtime/ObjectMethods", "bootstrap",
	"(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;" +
		"[Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;",
}

const (
	builderClass = "java/lang/StringBuilder"
	stringType   = "Ljava/lang/String;"
	// componentLength is a guess, so that the builder seldom grows.
	componentLength = 12
	maxTextLength   = 1 << 12
)

// components returns the fields that the site shows, under the names that it gives them.
func (s *site) components() (fields []*class.Field, names []string, ordinary bool) {
	if !s.hasArgs(classfile.TagClass, classfile.TagString) || s.pool.ClassName(s.Args[0]) != s.host.Name || s.descriptor != "("+s.host.Descriptor()+")"+stringType {
		return nil, nil, false
	}
	for _, getter := range s.Args[2:] {
		if s.pool.Tag(getter) != classfile.TagMethodHandle {
			return nil, nil, false
		}
		kind, member := s.pool.MethodHandle(getter)
		if kind != classfile.RefGetField {
			return nil, nil, false
		}
		f, err := s.u.ResolveField(s.t, s.host, member)
		if err == nil {
			_, err = s.u.LoadMethodType(s.t, s.host, "()"+f.Descriptor) // as its handle would
		}
		if err != nil || f.Class != s.host || f.IsStatic() {
			return nil, nil, false
		}
		fields = append(fields, f)
	}
	list := s.pool.String(s.Args[1])
	names = strings.Split(list, ";")
	return fields, names, len(fields) == len(names) && len(list) < maxTextLength
}

func (s *site) defineToString() *class.Class {
	fields, names, ordinary := s.components()
	if !ordinary {
		return nil
	}
	simpleName, err := s.u.CallVirtual(s.t, s.u.MirrorOf(s.host), "getSimpleName", "()"+stringType)
	if err != nil {
		return nil
	}
	before, name := s.u.SymbolOf(simpleName.Ref())+"[", s.host.Name+"$$ToString"
	if len(before) > maxTextLength {
		return nil
	}
	w := code{classfile.NewWriter(classfile.Super|classfile.Final|classfile.Synthetic, name)}
	builder, host := w.Class(builderClass), w.Class(s.host.Name)
	call := func(name, descriptor string) {
		w.with(bytecode.Invokevirtual, w.Member(classfile.TagMethodref, builder, name, descriptor))
	}
	add := func(typ string) { call("append", "("+typ+")L"+builderClass+";") }
	addText := func(text string) {
		w.with(bytecode.LdcW, w.String(text))
		add(stringType)
	}

	w.with(bytecode.New, builder)
	w.op(bytecode.Dup)
	w.with(bytecode.Sipush, classfile.Index(len(before)+len(s.pool.String(s.Args[1]))+min(componentLength*len(fields), maxTextLength)))
	w.with(bytecode.Invokespecial, w.Member(classfile.TagMethodref, builder, "<init>", "(I)V"))
	for i, f := range fields {
		addText(before + names[i] + "=")
		w.op(bytecode.Aload0)
		w.with(bytecode.Getfield, w.Member(classfile.TagFieldref, host, f.Name, f.Descriptor))
		add(appendedAs(f.Kind))
		before = ", "
	}
	addText("]")
	call("toString", "()"+stringType)
	w.op(bytecode.Areturn)
	const maxStack = 3
	w.Method(classfile.Private|classfile.Static, factoryName, s.descriptor, maxStack)
	return s.define(name, w.Bytes())
}

// appendedAs returns the parameter type of the append that takes a kind.
func appendedAs(kind classfile.Kind) string {
	switch kind {
	case classfile.Reference:
		return "Ljava/lang/Object;"
	case classfile.Byte, classfile.Short:
		kind = classfile.Int
	}
	return string(rune(kind))
}
