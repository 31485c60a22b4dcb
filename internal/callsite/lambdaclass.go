// The class of a lambda: a field for each captured value, a constructor, a factory, and the interface's method.

package callsite

import (
	"strconv"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// A generator writes the methods of the class, one after another.
type generator struct {
	*lambda
	code
	fields []classfile.Index
}

// generate returns nil unless the types of the site fit by a cast, a box or nothing. Only then is the code type safe.
func (s *lambda) generate(name string) []byte {
	captured := s.factory.Params
	if len(s.erased.Params) != len(s.dynamic.Params) || len(s.target.Params) != len(captured)+len(s.erased.Params) {
		return nil
	}
	g := generator{lambda: s, code: code{classfile.NewWriter(classfile.Super|classfile.Final|classfile.Synthetic, name, s.factory.Result.Name)}}
	for i, c := range captured {
		g.fields = append(g.fields, g.Field(classfile.Private|classfile.Final, "arg$"+strconv.Itoa(i+1), c.Descriptor()))
	}
	descriptor := s.factory.Descriptor
	constructor := strings.TrimSuffix(descriptor, classfile.Result(descriptor)) + "V"
	if g.constructor(constructor); len(captured) > 0 {
		g.factoryMethod(constructor)
	}
	if !g.interfaceMethod() {
		return nil
	}
	return g.Bytes()
}

// forEach shows visit the local variable of each parameter, from the first on.
func forEach(params []*class.Class, first int, visit func(i, local int)) {
	for i, c := range params {
		visit(i, first)
		first += c.Kind.Slots()
	}
}

// end finishes a method. Its stack holds at most a new object twice and all the target's arguments, of which the last may be wide.
func (g *generator) end(flags classfile.Flags, name, descriptor string) {
	g.Method(flags, name, descriptor, 2*len(g.target.Params)+4)
}

func (g *generator) constructor(descriptor string) {
	g.op(bytecode.Aload0)
	g.with(bytecode.Invokespecial, g.Member(classfile.TagMethodref, g.Super, "<init>", "()V"))
	forEach(g.factory.Params, 1, func(i, local int) {
		g.op(bytecode.Aload0)
		g.load(g.factory.Params[i], local)
		g.with(bytecode.Putfield, g.fields[i])
	})
	g.op(bytecode.Return)
	g.end(classfile.Private, "<init>", descriptor)
}

func (g *generator) factoryMethod(constructor string) {
	g.with(bytecode.New, g.This)
	g.op(bytecode.Dup)
	forEach(g.factory.Params, 0, func(i, local int) { g.load(g.factory.Params[i], local) })
	g.with(bytecode.Invokespecial, g.Member(classfile.TagMethodref, g.This, "<init>", constructor))
	g.op(bytecode.Areturn)
	g.end(classfile.Private|classfile.Static, factoryName, g.factory.Descriptor)
}

func (g *generator) interfaceMethod() (fits bool) {
	to, owner := &g.target, g.Class(g.target.named.Name)
	hasReceiver := to.kind != classfile.RefInvokeStatic && to.kind != classfile.RefNewInvokeSpecial
	if to.kind == classfile.RefNewInvokeSpecial {
		g.with(bytecode.New, owner)
		g.op(bytecode.Dup)
	}
	fits = true
	for i, c := range g.factory.Params {
		g.op(bytecode.Aload0)
		g.with(bytecode.Getfield, g.fields[i])
		fits = fits && (c == to.Params[i] || hasReceiver && i == 0 && isWithin(c, to.named))
	}
	forEach(g.erased.Params, 1, func(i, local int) {
		erased, dynamic, at := g.erased.Params[i], g.dynamic.Params[i], len(g.fields)+i
		g.load(erased, local)
		g.cast(erased, dynamic)
		boxesReceiver := hasReceiver && at == 0 && dynamic.IsPrimitive()
		fits = fits && isWithin(dynamic, erased) && !boxesReceiver && g.convert(dynamic, to.Params[at])
	})
	g.invokeTarget(owner)
	fits = fits && isWithin(g.dynamic.Result, g.erased.Result) && g.returnResult()
	g.end(classfile.Public, g.name, g.erased.Descriptor)
	return fits
}

func (g *generator) invokeTarget(owner classfile.Index) {
	to, tag := &g.target, classfile.TagMethodref
	if to.named.IsInterface() {
		tag = classfile.TagInterfaceMethodref
	}
	switch method := g.Member(tag, owner, to.method.Name, to.method.Descriptor); {
	case to.kind == classfile.RefInvokeStatic:
		g.with(bytecode.Invokestatic, method)
	case to.kind == classfile.RefNewInvokeSpecial:
		g.with(bytecode.Invokespecial, method)
	case to.named.IsInterface():
		g.with(bytecode.Invokeinterface, method)
		g.Emit(byte(1+classfile.ParamSlots(to.method.Descriptor)), 0)
	default:
		g.with(bytecode.Invokevirtual, method)
	}
}

func (g *generator) returnResult() (fits bool) {
	switch have, erased := g.target.Result, g.erased.Result; {
	case erased.Kind == classfile.Void:
		g.op(bytecode.Return)
		return true
	case have.Kind == classfile.Void:
		return false
	case !have.IsPrimitive() && !erased.IsPrimitive():
		g.cast(have, erased)
	case !g.convert(have, g.dynamic.Result):
		return false
	}
	g.op(typed(bytecode.Ireturn, g.erased.Result))
	return true
}

// isWithin reports whether each value of class c is one of other, as it is.
func isWithin(c, other *class.Class) bool {
	return c == other || !c.IsPrimitive() && !other.IsPrimitive() && c.IsSubtypeOf(other)
}

func (g *generator) cast(from, to *class.Class) {
	if !isWithin(from, to) {
		g.with(bytecode.Checkcast, g.Class(to.Name))
	}
}

// convert boxes or unboxes the top of the stack if it must, and reports whether that is enough.
func (g *generator) convert(from, to *class.Class) bool {
	if from.IsPrimitive() == to.IsPrimitive() {
		return isWithin(from, to)
	}
	primitive := from
	if to.IsPrimitive() {
		primitive = to
	}
	box, err := g.u.Load(g.t, g.u.Boot, class.BoxName(primitive.Kind))
	if err != nil {
		return false
	}
	if from == primitive {
		g.with(bytecode.Invokestatic, g.Member(classfile.TagMethodref, g.Class(box.Name), "valueOf", "("+from.Descriptor()+")"+box.Descriptor()))
		return box.IsSubtypeOf(to)
	}
	g.with(bytecode.Invokevirtual, g.Member(classfile.TagMethodref, g.Class(box.Name), to.Name+"Value", "()"+to.Descriptor()))
	return from == box
}
