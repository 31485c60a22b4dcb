// Inlining, and its policy.

package build

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// The limits of inlining. Sizes are in instructions that have run.
const (
	trivialSize = 8   // no larger than the call
	smallSize   = 24  // inlined wherever it is not rare
	hotSize     = 160 // inlined where the call is frequent
	// A frequent call is made at least this often for each entry to the graph, and a rare one less than that.
	frequent, rarely = 0.2, 0.01
	// Past the first budget only small methods and urgent calls are inlined, and past the second only trivial methods.
	hotBudget, smallBudget = 1500, 3500
	// maxOptimizedSize, in bytes, is that of a method that has turned out too large to copy into its callers.
	maxOptimizedSize = 2500
	maxDepth         = 24
	maxActivations   = 2
	// A draft has this budget, except for calls that are at least so frequent.
	draftBudget, urgent = 120, 8
)

// inline emits the body of m in place of the current call, if that is worth it.
func (b *builder) inline(m *class.Method, args []*ssa.Value) bool {
	if m.Name == "reachabilityFence" && m.Class.Name == "java/lang/ref/Reference" {
		b.Emit(ssa.Value{Op: ssa.KeepAlive, Kind: ssa.Void}, args[0])
		b.jump(b.index + 1)
		return true
	}
	if worthIt, reason := b.weigh(m, args); !b.explain(m, worthIt, reason) {
		if reason == unit.Postponed {
			b.tally()
		}
		return false
	}
	b.poll()
	caller, index, slots := b.frame, b.index, b.slots
	callee := b.newFrame(m, caller, b.base+int(b.in.A), int32(len(b.Places)))
	callee.callerState, callee.callerGuards, callee.depth = b.during(), b.isGuarded(), caller.depth+1
	b.Places, callee.callIndex = append(b.Places, b.Place), index

	b.frame, b.slots = callee, make([]*ssa.Value, callee.code.FrameSlots)
	copy(b.slots, args[:min(len(args), callee.code.ArgSlots)])
	b.sweep(1)

	b.frame = caller
	b.at(index)
	for _, exit := range callee.throws {
		if b.Block, b.slots = exit.from, slots; exit.ignored != nil {
			b.raiseNothing(exit.ignored)
		} else {
			b.throw(exit.result)
		}
	}
	for _, exit := range callee.returns {
		if b.Block, b.slots = exit.from, b.List(slots); exit.result != nil && b.kind() != ssa.Void {
			b.define(exit.result)
		}
		b.jump(index + 1)
	}
	return true
}

// tally counts the current call, which a draft leaves out, towards compiling the method again.
func (b *builder) tally() {
	b.unit.Postponed += min(b.Block.Frequency, 1)
	b.check(ssa.Value{Op: ssa.Tally, Kind: ssa.Void, Cause: unit.Hot, Int: int64(b.Method.Code.Load().Profile.Load().Start) + int64(regcode.CounterPassed)})
}

func (b *builder) weigh(m *class.Method, args []*ssa.Value) (bool, event.Reason) {
	code := m.Code.Load()
	if code == nil {
		return false, unit.NeverRan
	}
	root, activations := b.frame, 0
	for f := b.frame; f != nil; f = f.parent {
		if root = f; f.method == m {
			activations++
		}
	}
	switch {
	case m.Has(class.DontInline) || isInspected(m):
		return false, unit.Forbidden
	case code.ChecksLocks():
		return false, unit.Unbalanced
	case b.base+int(b.in.A)+code.FrameSlots > root.code.FrameSlots+idiom.InlinedSlots:
		return false, unit.FrameTooLarge
	case code.Bytecodes == 0 && b.runsInGo(m, args):
		return false, unit.IsNative
	case code.Bytecodes == 0:
		return true, unit.IsIntrinsic
	case !b.Inline:
		return false, unit.TurnedOff
	case activations >= maxActivations && !m.Has(class.Hidden):
		return false, unit.Recursive
	case b.depth >= maxDepth*2 || b.depth >= maxDepth && !m.Has(class.ForceInline):
		return false, unit.TooDeep
	case b.inlined > 2*smallBudget:
		return false, unit.CallerTooLarge
	case m.Has(class.ForceInline):
		return true, unit.IsForced
	}
	return b.weighSize(m, code, args)
}

func (b *builder) weighSize(m *class.Method, code *regcode.Code, args []*ssa.Value) (bool, event.Reason) {
	size, frequency, spent := sizeThatRuns(code), b.Block.Frequency, b.inlined
	// Only inlining lets an object that is made here and passed on be removed, or its class be used.
	passesNew := slices.ContainsFunc(args, func(v *ssa.Value) bool { return v != nil && v.Unguarded().Op == ssa.New })
	switch {
	case size <= trivialSize:
		return true, unit.IsSmall
	case size > hotSize || b.OptimizedSize(m) > maxOptimizedSize && !passesNew:
		return false, unit.TooLarge
	case spent > smallBudget || size > smallSize && spent > hotBudget && frequency < urgent:
		return false, unit.CallerTooLarge
	case size > smallSize && frequency < frequent, frequency < rarely && !passesNew:
		return false, unit.TooRare
	case b.Draft && spent+size > draftBudget && frequency < urgent:
		return false, unit.Postponed
	case size <= smallSize:
		return true, unit.IsSmall
	}
	return true, unit.IsHot
}

// sizeThatRuns counts the instructions on the paths that the profile has seen.
func sizeThatRuns(code *regcode.Code) (size int) {
	if len(code.Instrs) > 8*hotSize {
		return len(code.Instrs)
	}
	profile, reached := code.Profile.Load(), make([]bool, len(code.Instrs))
	reached[1] = true
	for i := range code.Instrs {
		op := code.Instrs[i].Op
		if !reached[i] || unit.StopsAt(op) {
			continue
		}
		if op > regcode.Const64 {
			size++
		}
		for next := range code.Successors(i) {
			if profile != nil && op >= regcode.IfEqI && op <= regcode.IfGeJK {
				if c := profile.Counters[i]; c.Reached >= minEvidence && (next == i+1 && c.Passed == 0 || next != i+1 && c.Passed == c.Reached) {
					continue
				}
			}
			reached[next] = true
		}
	}
	return size
}

// explain notes what becomes of the current call, and returns inlined.
func (b *builder) explain(callee *class.Method, inlined bool, reason event.Reason) bool {
	return b.unit.Explain(b.Universe.Events, unit.Decision{Call: b.Place.PC, Callee: callee, Depth: b.depth, Inlined: inlined, Reason: reason})
}

// isInspected reports whether a native looks for the arguments of m on the stack, so that they must be real objects.
func isInspected(m *class.Method) bool {
	return m.Class.Privileged && (m.Name == "executePrivileged" || m.Name == "runWith")
}
