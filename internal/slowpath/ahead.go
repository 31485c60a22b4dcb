// Linking ahead of the first run, for a snapshot or for the machine code of an earlier run,
// and not at all where a snapshot does not yet know what may be assumed.

package slowpath

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// A Watcher hears of each use of a class that must be initialized. Those instructions stay unlinked, so that it hears of every run.
type Watcher interface {
	// Uses hears that the instruction at pc has initialized c, or found it so.
	Uses(pc meta.Offset, c *class.Class)
	// Accesses hears of a read or write of a static field, before it happens.
	Accesses(f *class.Field, writes bool)
	// Follows reports whether calls of m should go to Calls.
	Follows(m *class.Method) bool
	// Calls hears of a call by the instruction at pc. args has the first two slots of its arguments.
	Calls(pc meta.Offset, m *class.Method, args [2]heap.Value)
}

// follow shows the watcher a call of m, and makes it without linking it.
func (l linker) follow(m *class.Method) (_ Outcome, err error) {
	if l.slots == 0 {
		return Outcome{}, class.ErrTooEarly
	}
	args := [2]heap.Value{*l.slots.At(l.in.A), *l.slots.At(l.in.A + 1)}
	if l.Watcher.Calls(l.pc, m, args); m.IsStatic() {
		return l.static(m)
	}
	m, err = l.u.ClassOf(args[0].Ref()).Select(m)
	return Outcome{Callee: m}, err
}

// LinkAhead links the instruction at pc, unless that would initialize a class. One that fails is left for when it runs.
func (p *Paths) LinkAhead(t *thread.Thread, pc meta.Offset) {
	defer t.CloseScope(t.OpenScope())
	code := p.u.MethodOfCode(pc).Code.Load()
	if s := (step{Paths: p, t: t, pc: pc, in: code.Instrs[code.Index(pc)].Read()}); s.in.Op >= regcode.LinkConstant {
		_, _ = s.link()
		t.Pending = heap.Null
	}
}

// Meet tells the inline cache of the call at pc of a class that an earlier run has met there. It reaches no safepoint.
func (p *Paths) Meet(t *thread.Thread, pc meta.Offset, receiver meta.ClassWord) {
	s := step{Paths: p, t: t, pc: pc, in: mmap.At[regcode.Instr](p.u.Space.Addr(pc)).Read()}
	if s.in.Op == regcode.CallCached && !s.fillFromTable(receiver) {
		_, _ = s.dispatch(p.u.ClassAt(receiver)) // an error is for the call itself to throw
	}
}

// Widen makes the call at pc megamorphic, as it has become in an earlier run.
func (p *Paths) Widen(pc meta.Offset) {
	if s := (step{Paths: p, pc: pc, in: mmap.At[regcode.Instr](p.u.Space.Addr(pc)).Read()}); s.in.Op == regcode.CallCached {
		s.widen(p.u.MethodAt(p.u.Space.InlineCache(meta.Offset(s.in.K)).Resolved))
	}
}

// ForgetReceivers returns the calls in code to how they were when they had just been linked.
func (p *Paths) ForgetReceivers(code *regcode.Code) {
	for i, in := range code.Instrs {
		if in.Op.HasCache() {
			clear(p.u.Space.InlineCache(meta.Offset(in.K)).Entries[:])
			in.Op, in.X = regcode.CallCached, 0
			code.Rewrite(i, in)
		}
	}
}
