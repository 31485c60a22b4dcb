// Exceptions. One that is seldom thrown is left to the interpreter. Where they are common, they are
// paths like any other: to a handler, out of an inlined method to its caller's handlers, or out of the graph.

package build

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// exceptional is the probability that is assumed where exceptions are common.
const exceptional = 0.05

// require returns x behind a check whose failure makes the current instruction throw an instance of raised.
func (b *builder) require(cond masm.Cond, x, y *ssa.Value, raised throw.Class) *ssa.Value {
	if holds, decided := ssa.Decide(cond, x, y); holds && decided || !b.counter(b.index).Raised.IsCommon() {
		return b.guard(cond, x, y, unit.Raises)
	}
	b.raiseUnless(cond, x, y, raised)
	return b.Emit(ssa.Value{Op: ssa.Pinned, Kind: x.Kind, Flags: b.learned(cond, y)}, x)
}

// raiseUnless raises where the test fails.
func (b *builder) raiseUnless(cond masm.Cond, x, y *ssa.Value, raised throw.Class) {
	passes, fails := b.split(cond, x, y, 1-exceptional)
	b.Block = fails
	b.raise(raised)
	b.Block = passes
}

// raise ends the current path by having Go run the current instruction, so that the exception is the interpreter's own.
// One that its handler never reads is not made at all.
func (b *builder) raise(raised throw.Class) {
	if c := b.Universe.Boot.Loaded(string(raised)); c != nil && b.isIgnored(c) {
		b.raiseNothing(c)
	} else {
		b.callGo(ssa.Value{Kind: ssa.Void, Cause: unit.Catches})
		b.throw(b.caught())
	}
}

// isIgnored reports whether an exception of class c would go to a handler in the graph that never reads it.
func (b *builder) isIgnored(c *class.Class) bool {
	for f, index := b.frame, b.index; f != nil; f, index = f.parent, f.callIndex {
		if h, known := b.handlerOf(c, f, index); h != nil || !known {
			return known && h.Target > index && f.code.Ignores(h)
		}
	}
	return false
}

// raiseNothing is throw for an exception that is ignored.
func (b *builder) raiseNothing(c *class.Class) {
	h, _ := b.handlerOf(c, b.frame, b.index)
	if h == nil {
		b.throws, b.Block = append(b.throws, exit{from: b.Block, ignored: c}), nil
		return
	}
	defer b.emptyStack()()
	b.slots[b.code.StackBase] = b.null()
	b.jump(h.Target)
}

// emptyStack returns the function that puts the slots back.
func (b *builder) emptyStack() (restore func()) {
	slots := b.slots
	b.slots = b.List(slots)
	clear(b.slots[b.code.StackBase:])
	return func() { b.slots = slots }
}

// handlerOf returns the handler of an instruction of f that catches an instance of c, or nil.
func (b *builder) handlerOf(c *class.Class, f *frame, index int) (_ *regcode.Handler, known bool) {
	for h := range f.code.Guards(index) {
		if caught := b.catchType(f, h); caught == nil || c.IsSubtypeOf(caught) {
			return h, caught != nil
		}
	}
	return nil, true
}

// catchType returns the class that h catches, or nil if that has not been resolved.
func (b *builder) catchType(f *frame, h *regcode.Handler) *class.Class {
	if h.CatchType == 0 {
		return b.Universe.Throwable
	}
	return b.unit.Links.Caught(f.method.Class, h.CatchType)
}

// requireInstance is a cast to the class of v, where casts often fail.
func (b *builder) requireInstance(v ssa.Value, o *ssa.Value) *ssa.Value {
	is := b.Binary(regcode.Or, b.instanceOf(o, v.Class), b.test(regcode.Eq, o, b.null()))
	b.raiseUnless(regcode.Ne, is, b.Const(ssa.Int, 0), throw.ClassCastException)
	v.Op = ssa.Pinned
	return b.Emit(v, o)
}

func (b *builder) caught() *ssa.Value {
	return b.Emit(typed(ssa.Value{Op: ssa.Catch, Kind: ssa.Ref, Flags: ssa.NonNull}, b.Universe.Throwable))
}

// isGuarded reports whether the current frame, or one that it is inlined in, has a handler where it stands.
func (b *builder) isGuarded() bool { return b.callerGuards || b.code.IsGuarded(b.index) }

// catch adds a path for the exceptions of the call just emitted, if they are common and the graph may handle them.
func (b *builder) catch(call *ssa.Value) {
	if call.Cause = unit.Unwinds; !b.counter(b.index).Unwound.IsCommon() || !b.isGuarded() {
		return
	}
	call.Cause = unit.Catches
	threw, returned := b.split(regcode.Ne, b.Emit(ssa.Value{Op: ssa.Threw, Kind: ssa.Int}), b.Const(ssa.Int, 0), exceptional)
	b.Block = threw
	b.throw(b.caught())
	b.Block = returned
}

// throw ends the current path by looking for a handler of the current instruction (JVMS 2.10). It leaves the slots as they are.
func (b *builder) throw(exception *ssa.Value) {
	defer b.emptyStack()()
	for h := range b.code.Guards(b.index) {
		if b.Block != nil {
			b.tryHandler(h, exception)
		}
	}
	switch {
	case b.Block == nil:
	case b.parent != nil:
		b.throws, b.Block = append(b.throws, exit{from: b.Block, result: exception}), nil
	default:
		b.finish(ssa.Value{Op: ssa.Throw}, exception)
	}
}

// tryHandler leaves as the current block the one in which h does not match, if there is one.
func (b *builder) tryHandler(h *regcode.Handler, exception *ssa.Value) {
	caught := b.catchType(b.frame, h)
	switch {
	case caught == nil:
		b.rethrow(exception, unit.Unreached)
		return
	case h.Target <= b.index: // only a Loop may go back
		b.rethrow(exception, unit.SlowPath)
		return
	}
	var rest *ssa.Block
	switch matches := b.catches(caught, exception); {
	case matches.IsNumber(0):
		return
	case matches.Op != ssa.Const:
		b.Block, rest = b.split(regcode.Ne, matches, b.Const(ssa.Int, 0), 0.5)
		exception = b.Emit(typed(ssa.Value{Op: ssa.Pinned, Kind: ssa.Ref}, caught), exception)
	}
	b.slots[b.code.StackBase] = exception
	b.jump(h.Target)
	b.slots[b.code.StackBase], b.Block = nil, rest
}

// catches is instanceOf for a handler. The instruction that threw cannot be started over, so where
// the table of the exception's class lacks the answer, the interpreter goes on with the search.
func (b *builder) catches(caught *class.Class, exception *ssa.Value) *ssa.Value {
	if !idiom.NeedsTable(caught) {
		return b.instanceOf(exception, caught)
	}
	answer := b.Emit(ssa.Value{Op: ssa.LookUp, Kind: ssa.Int}, b.classOf(exception), b.Const(ssa.Int, int64(caught.Word)))
	known, unknown := b.split(regcode.Ne, answer, b.Const(ssa.Int, 0), 1-rare)
	b.Block = unknown
	b.rethrow(exception, unit.SlowPath)
	b.Block = known
	return b.BinaryK(regcode.And, answer, int64(meta.IsSubtype))
}

// rethrow leaves it to the interpreter to find the handler.
func (b *builder) rethrow(exception *ssa.Value, cause unit.Cause) {
	b.finish(ssa.Value{Op: ssa.Throw, Cause: cause, Deopt: b.NewPoint(b.stateAt(b.index, b.slots))}, exception)
}
