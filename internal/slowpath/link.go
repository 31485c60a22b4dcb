// Linking: an instruction resolves its symbolic reference when it first runs, and is rewritten
// into one that needs no constant pool. Calls are in call.go.

package slowpath

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A linker is a step whose instruction is unlinked.
type linker struct {
	*step
	method *class.Method
	note   regcode.Note
}

func (s *step) link() (Outcome, error) {
	f := s.frame()
	l := linker{s, f.Method, f.Code.Notes[f.Index]}
	switch op := s.in.Op; {
	case op == regcode.LinkConstant:
		return l.constant()
	case op <= regcode.LinkPutStatic:
		return l.field()
	case op <= regcode.LinkInstanceOf:
		return l.withClass()
	case op == regcode.LinkDynamic:
		return l.adapted(s.u.LinkCallSite(s.t, l.method.Class, l.note.Pool, s.pc))
	}
	return l.invoke()
}

// become rewrites the instruction for good.
func (l linker) become(op regcode.Op, k, x int32) (Outcome, error) {
	l.rewrite(regcode.Instr{Op: op, A: l.in.A, B: l.in.B, C: l.in.C, K: k, X: x})
	return retry, nil
}

func (l linker) becomeConstant(v heap.Value) (Outcome, error) {
	l.in.C = regcode.Folded
	return l.become(regcode.Const32+regcode.Op(l.note.Kind.Slots()-1), int32(v), int32(v>>32))
}

func (l linker) constant() (Outcome, error) {
	root, err := l.u.ResolveConstant(l.t, l.method.Class, l.note.Pool)
	if err != nil {
		return Outcome{}, err
	}
	if l.note.Kind != classfile.Reference {
		_, v := l.u.Unbox(l.u.Heap.Root(root))
		return l.becomeConstant(v)
	}
	return l.become(regcode.LoadRoot, int32(root), 0)
}

func (l linker) field() (Outcome, error) {
	f, err := l.u.ResolveField(l.t, l.method.Class, l.note.Pool)
	if err != nil {
		return Outcome{}, err
	}
	op := l.in.Op
	static, puts := op >= regcode.LinkGetStatic, op == regcode.LinkPutField || op == regcode.LinkPutStatic
	if err := l.checkField(f, static, puts); err != nil {
		return Outcome{}, err
	}
	if static {
		settled, err := l.initialize(f.Class)
		if err != nil {
			return Outcome{}, err
		}
		if l.Watcher != nil {
			l.Watcher.Accesses(f, puts)
		}
		switch {
		case settled:
		case puts:
			l.u.Set(heap.Null, f, *l.slots.At(l.in.A))
			return Outcome{}, nil
		default:
			return l.define(l.u.Get(heap.Null, f), nil)
		}
		if !puts && isConstant(f) {
			return l.fold(f)
		}
	}
	l.rewrite(linkedTo(f, l.in))
	return retry, nil
}

// linkedTo returns what an unlinked instruction becomes that accesses f.
func linkedTo(f *class.Field, in regcode.Instr) regcode.Instr {
	var ordering regcode.Access
	if f.Flags.Is(classfile.Volatile) {
		ordering = regcode.Volatile
	}
	in.C = kindAccess(f.Kind, ordering)
	in.Op, in.K, in.X = fieldOp(in.Op, in.Access()), int32(f.Offset), int32(f.Class.Mirror)
	return in
}

func (l linker) checkField(f *class.Field, static, puts bool) error {
	sort, initializer := "non-static", "<init>"
	if static {
		sort, initializer = "static", "<clinit>"
	}
	switch current := l.method.Class; {
	case f.IsStatic() != static:
		return throw.Newf(throw.IncompatibleClassChangeError, "Expected %s field %s", sort, f)
	case !puts || !f.Flags.Is(classfile.Final):
		return nil
	case f.Class != current:
		return throw.Newf(throw.IllegalAccessError,
			"Update to %s final field %s attempted from a different class (%s) than the field's declaring class", sort, f, current)
	case l.method.Name != initializer && current.File.Major >= classfile.Java9:
		return throw.Newf(throw.IllegalAccessError,
			"Update to %s final field %s attempted from a different method (%s) than the initializer method %s ", sort, f, l.method.Name, initializer)
	}
	return nil
}

// isConstant reports whether a static field of an initialized class keeps its value.
// System.in, out and err are final only in name (JLS 17.5.4).
func isConstant(f *class.Field) bool {
	return f.Flags.Is(classfile.Final) && f.Class.Name != "java/lang/System"
}

func (l linker) fold(f *class.Field) (Outcome, error) {
	v := l.u.Get(heap.Null, f)
	if f.Kind != classfile.Reference || v.Ref() == heap.Null {
		return l.becomeConstant(v)
	}
	root, err := l.u.NewRootFor(l.t, l.method.Class, v.Ref())
	if err != nil {
		return Outcome{}, err
	}
	return l.become(regcode.LoadRoot, int32(root), 0)
}

// fieldOp picks the instruction that interprets an access fastest.
func fieldOp(unlinked regcode.Op, access regcode.Access) regcode.Op {
	const bits8, bits32, bits64, reference, other = 0, 1, 2, 3, 4
	column := other
	switch access {
	case regcode.Access(classfile.Boolean), regcode.Access(classfile.Byte):
		column = bits8
	case regcode.Access(classfile.Int), regcode.Access(classfile.Float):
		column = bits32
	case regcode.Access(classfile.Long), regcode.Access(classfile.Double):
		column = bits64
	case regcode.Access(classfile.Reference):
		column = reference
	}
	return [...][5]regcode.Op{
		{regcode.GetField8, regcode.GetField32, regcode.GetField64, regcode.GetField32, regcode.GetFieldAny},
		{regcode.PutFieldAny, regcode.PutField32, regcode.PutField64, regcode.PutFieldRef, regcode.PutFieldAny},
		{regcode.GetStaticAny, regcode.GetStatic32, regcode.GetStatic64, regcode.GetStatic32, regcode.GetStaticAny},
		{regcode.PutStaticAny, regcode.PutStatic32, regcode.PutStatic64, regcode.PutStaticAny, regcode.PutStaticAny},
	}[unlinked-regcode.LinkGetField][column]
}

// withClass links the instructions that name a class. A type check of null does not come here.
func (l linker) withClass() (Outcome, error) {
	if l.in.Op == regcode.LinkPrimitiveArray {
		const firstType = 4
		return l.newArray(l.u.Primitive(classfile.Kind(class.PrimitiveKinds[l.note.Pool-firstType])))
	}
	c, err := l.u.ResolveClass(l.t, l.method.Class, l.note.Pool)
	if err != nil {
		return Outcome{}, err
	}
	switch l.in.Op {
	case regcode.LinkNew:
		return l.newObject(c)
	case regcode.LinkReferenceArray:
		return l.newArray(c)
	case regcode.LinkMultiArray:
		return l.become(regcode.NewMultiArray, int32(c.Word), 0)
	case regcode.LinkCheckCast:
		return l.become(regcode.CheckCast, int32(c.Word), int32(c.Record.DisplayOffset))
	}
	return l.become(regcode.InstanceOf, int32(c.Word), int32(c.Record.DisplayOffset))
}

func (l linker) newObject(c *class.Class) (Outcome, error) {
	if err := c.CheckInstantiable(throw.InstantiationError); err != nil {
		return Outcome{}, err
	}
	if settled, err := l.initialize(c); err != nil {
		return Outcome{}, err
	} else if !settled {
		return l.defineRef(l.u.NewInstance(l.t, c))
	}
	return l.become(regcode.New, int32(c.Word), int32(c.Record.FastWords))
}

func (l linker) newArray(component *class.Class) (Outcome, error) {
	array, err := l.u.ArrayOf(l.t, component)
	if err != nil {
		return Outcome{}, err
	}
	return l.become(regcode.NewArray, int32(array.Word), int32(array.Record.ElementShift))
}
