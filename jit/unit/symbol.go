// Naming what a compilation took from the running VM, in terms that mean the same in another run.

package unit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/mmap"
)

// A Symbol is a class, something that a class declares, or a step from an object that has a symbol itself.
// It has neither strings nor padding, so that it hashes fast.
type Symbol struct {
	Class  *class.Class // stands for its loader and its name
	Method *class.Method
	Field  *class.Field
	Within *Symbol // the object from which it is a step, if it is one
	Index  int32
	Sort   Sort
}

// A Sort says what a Symbol names.
type Sort uint32

// The sorts.
const (
	IsUnknown Sort = iota // an object that a compiler has come by in some other way, which is a mistake
	IsClass
	IsMirror   // of the class
	IsMethod   // of the class
	IsField    // likewise; without Within, a static one stands for its value too
	IsPoolItem // the constant at Index in the class's pool
	IsCall     // at the bytecode Index of the method; as an object, its appendix
	IsElement  // at Index
	IsLength
	IsTarget // the method that a method handle or a MemberName runs
)

func (s Symbol) String() string {
	switch s.Sort {
	case IsUnknown:
		return "<unknown>"
	case IsClass:
		return s.Class.String()
	case IsMirror:
		return s.Class.String() + ".class"
	case IsMethod:
		return s.Class.String() + "::" + s.Method.Name + s.Method.Descriptor
	case IsPoolItem:
		if pool, i := &s.Class.File.Pool, classfile.Index(s.Index); pool.Tag(i) == classfile.TagString {
			return fmt.Sprintf("%.60q", pool.String(i))
		}
		return s.Class.String() + "#" + strconv.Itoa(int(s.Index))
	case IsCall:
		return "(" + s.Class.String() + "::" + s.Method.Name + " @ " + strconv.Itoa(int(s.Index)) + ")"
	case IsElement:
		return s.Within.String() + "[" + strconv.Itoa(int(s.Index)) + "]"
	case IsLength:
		return s.Within.String() + ".length"
	case IsTarget:
		return s.Within.String()
	}
	if s.Within != nil {
		return s.Within.String() + "." + s.Field.Name
	}
	return s.Class.String() + "." + s.Field.Name
}

// A Link is one thing that code embeds or assumes. See event.Link.
type Link struct {
	Kind event.LinkKind
	Symbol
	Value int64
	Size  int
	PC    meta.Offset
}

// Notes returns a copy of l that lasts, and is good only for Namer.Resolve.
func (l *Links) Notes() Links {
	return Links{Assumes: slices.Clone(l.Assumes), u: l.u, instructions: slices.Clone(l.instructions), notes: slices.Clone(l.notes)}
}

// A Namer spells each symbol once, since most are in many compilations. Any goroutine may use it.
type Namer struct {
	mu    sync.Mutex
	names map[Symbol]*name
	turn  int // counts the calls of Resolve
}

// A name is that of a symbol, with the links to it that the current turn has had.
type name struct {
	text string
	turn int
	seen []use
}

type use struct {
	value int64
	pc    meta.Offset
	kind  event.LinkKind
}

// Resolve shows visit each link once, and for an offset the instruction that uses it. It does not read the heap.
func (n *Namer) Resolve(l *Links, visit func(event.Link, meta.Offset)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.turn++; n.names == nil {
		n.names = map[Symbol]*name{}
	}
	r := resolver{Namer: n, u: l.u, visit: visit, objects: map[heap.Root]*Symbol{}, unknown: new(Symbol)}
	for _, pc := range l.instructions {
		r.instruction(pc)
	}
	for _, note := range l.notes {
		r.note(note)
	}
	for _, m := range l.Assumes {
		r.add(Link{Kind: event.NotOverridden, Symbol: methodSymbol(m)})
	}
	for _, s := range r.steps { // which lead from the symbols of this turn
		delete(n.names, s)
	}
}

type resolver struct {
	*Namer
	u       *class.Universe
	visit   func(event.Link, meta.Offset)
	objects map[heap.Root]*Symbol
	steps   []Symbol
	unknown *Symbol
}

func methodSymbol(m *class.Method) Symbol {
	return Symbol{Sort: IsMethod, Class: m.Class, Method: m}
}

func fieldSymbol(f *class.Field, within *Symbol) Symbol {
	return Symbol{Sort: IsField, Class: f.Class, Field: f, Within: within}
}

func (r *resolver) add(link Link) {
	n := r.names[link.Symbol]
	if n == nil {
		n = &name{text: link.String()}
		if r.names[link.Symbol] = n; link.Within != nil {
			r.steps = append(r.steps, link.Symbol)
		}
	}
	if n.turn != r.turn {
		n.turn, n.seen = r.turn, n.seen[:0]
	}
	if u := (use{link.Value, link.PC, link.Kind}); !slices.Contains(n.seen, u) {
		n.seen = append(n.seen, u)
		r.visit(event.Link{Kind: link.Kind, Name: n.text, Value: link.Value, Size: link.Size}, link.PC)
	}
}

func (r *resolver) class(c *class.Class) {
	r.add(Link{Kind: event.ClassRecord, Symbol: Symbol{Sort: IsClass, Class: c}, Value: int64(c.Word)})
	if idiom.NeedsTable(c) {
		r.add(Link{Kind: event.TableIndex, Symbol: Symbol{Sort: IsClass, Class: c}, Value: int64(idiom.FirstProbe(meta.Offset(c.Word)))})
	}
}

func (r *resolver) initialized(c *class.Class) {
	r.add(Link{Kind: event.Initialized, Symbol: Symbol{Sort: IsClass, Class: c}})
}

func (r *resolver) method(m *class.Method) {
	r.add(Link{Kind: event.MethodRecord, Symbol: methodSymbol(m), Value: int64(m.Word), Size: meta.MethodSize})
}

func (r *resolver) object(root heap.Root, s Symbol) {
	if r.objects[root] == nil {
		r.objects[root] = new(s)
	}
	r.add(Link{Kind: event.Object, Symbol: s, Value: int64(root)})
}

func (r *resolver) instruction(pc meta.Offset) {
	u := r.u
	m, in := u.MethodOfCode(pc), instrAt(u, pc)
	code := m.Code.Load()
	note := code.Notes[code.Index(pc)]
	site := methodSymbol(m)
	site.Sort, site.Index = IsCall, int32(note.BCI)
	switch op := in.Op; {
	case op <= regcode.LoadRoot:
		r.constant(m.Class, note.Pool, &in)
	case op <= regcode.PutStaticAny:
		f := m.Class.ResolvedField(note.Pool)
		if r.add(Link{Kind: event.FieldOffset, Symbol: fieldSymbol(f, nil), Value: int64(f.Offset), PC: pc}); f.IsStatic() {
			r.object(f.Class.Mirror, Symbol{Sort: IsMirror, Class: f.Class})
			r.initialized(f.Class)
		}
	case op <= regcode.InstanceOf:
		if r.class(u.ClassAt(meta.ClassWord(in.K))); op == regcode.New {
			r.initialized(u.ClassAt(meta.ClassWord(in.K)))
		}
	case op == regcode.Call:
		r.initialized(u.MethodAt(meta.MethodWord(in.K)).Class)
	case op.HasCache():
		r.dispatch(pc, &in, site)
	case op == regcode.CallLinked || op == regcode.CallLinkedOn:
		r.object(heap.Root(in.X), site)
	}
}

func (r *resolver) constant(owner *class.Class, index classfile.Index, in *regcode.Instr) {
	s := Symbol{Sort: IsPoolItem, Class: owner, Index: int32(index)}
	switch owner.File.Pool.Tag(index) {
	case classfile.TagClass:
		return // Links.Object has noted it
	case classfile.TagFieldref:
		s = fieldSymbol(owner.ResolvedField(index), nil)
		r.initialized(s.Class)
	}
	switch in.Op {
	case regcode.LoadRoot:
		r.object(heap.Root(in.K), s)
	case regcode.Const32:
		r.add(Link{Kind: event.Value, Symbol: s, Value: int64(in.K)})
	default:
		r.add(Link{Kind: event.Value, Symbol: s, Value: in.Wide()})
	}
}

func (r *resolver) dispatch(pc meta.Offset, in *regcode.Instr, site Symbol) {
	cache := r.u.Space.InlineCache(meta.Offset(in.K))
	resolved := r.u.MethodAt(cache.Resolved)
	r.class(r.u.ClassAt(cache.Named))
	if r.method(resolved); resolved.VtableIndex >= 0 {
		r.add(Link{Kind: event.VtableOffset, Symbol: methodSymbol(resolved), Value: int64(meta.VtableOffset(int(resolved.VtableIndex))), PC: pc})
	} else {
		r.add(Link{Kind: event.TableIndex, Symbol: methodSymbol(resolved), Value: int64(idiom.FirstProbe(meta.Offset(resolved.Word)))})
	}
	if cache.Receivers != 0 {
		r.add(Link{Kind: event.Counters, Symbol: site, Value: int64(cache.Receivers), Size: int(mmap.SizeOf[meta.Receivers]())})
	}
}

func (r *resolver) note(n note) {
	switch within := cmp.Or(r.objects[n.holder], r.unknown); n.kind {
	case ofBody:
		m := r.u.MethodAt(meta.MethodWord(n.word))
		code := m.Code.Load()
		r.add(Link{Kind: event.RegisterCode, Symbol: methodSymbol(m), Value: int64(code.Start), Size: len(code.Instrs) * regcode.InstrSize})
		if p := code.Profile.Load(); n.at != 0 {
			r.add(Link{Kind: event.Counters, Symbol: methodSymbol(m), Value: int64(p.Start), Size: len(p.Counters) * regcode.CounterSize})
		}
	case ofMethod:
		r.method(r.u.MethodAt(meta.MethodWord(n.word)))
	case ofClass, ofObject:
		if n.word != 0 {
			r.class(r.u.ClassAt(meta.ClassWord(n.word)))
		}
	case ofInitialized:
		r.initialized(r.u.ClassAt(meta.ClassWord(n.word)))
	case ofMirror:
		c := r.u.ClassAt(meta.ClassWord(n.word))
		r.class(c)
		r.object(n.holder, Symbol{Sort: IsMirror, Class: c})
	case ofField:
		r.folded(r.u.ClassAt(meta.ClassWord(n.word)).FieldAt(heap.Offset(n.at)), within, n.value)
	case ofStatic:
		c := r.u.ClassAt(meta.ClassWord(n.word))
		r.initialized(c)
		r.folded(staticAt(c, heap.Offset(n.at)), nil, n.value)
	case ofElement:
		r.object(heap.Root(n.value), Symbol{Sort: IsElement, Index: n.at, Within: within})
	case ofLength:
		r.add(Link{Kind: event.Value, Symbol: Symbol{Sort: IsLength, Within: within}, Value: n.value})
	case ofTarget, ofHandle:
		r.method(r.u.MethodAt(meta.MethodWord(n.value)))
		r.add(Link{Kind: event.Target, Symbol: Symbol{Sort: IsTarget, Within: within}, Value: n.value})
	}
}

func (r *resolver) folded(f *class.Field, within *Symbol, value int64) {
	if f.Kind == classfile.Reference && value != 0 {
		r.object(heap.Root(value), fieldSymbol(f, within))
	} else {
		r.add(Link{Kind: event.Value, Symbol: fieldSymbol(f, within), Value: value})
	}
}

func staticAt(c *class.Class, offset heap.Offset) *class.Field {
	return &c.Fields[slices.IndexFunc(c.Fields, func(f class.Field) bool { return f.IsStatic() && f.Offset == offset })]
}
