// Branches and returns.

package build

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

const (
	// minEvidence is how often a branch must have run before a way that it never went is left out.
	minEvidence = 40
	// rare is the probability of a way that is kept although it was never gone.
	rare = 0.001
	// The rates of misprediction from which a branch is erratic, and below which it follows a pattern.
	erratic, patterned = 0.18, 0.07
)

// comparison returns what the current branch tests.
func (b *builder) comparison() (cond masm.Cond, x, y *ssa.Value) {
	info, x := b.in.Op.Info(), b.slots[b.in.B]
	if info.Form.Has(regcode.UsesC) {
		return info.Cond, x, b.slots[b.in.C]
	}
	return info.Cond, x, b.Const(x.Kind, int64(b.in.K))
}

// follow goes one way from the current branch.
func (b *builder) follow(taken bool) {
	if taken {
		b.jump(b.code.Target(b.index))
	} else {
		b.jump(b.index + 1)
	}
}

func (b *builder) branch() {
	cond, x, y := b.comparison()
	if holds, decided := ssa.Decide(cond, x, y); decided {
		b.follow(holds)
		return
	}
	counter, target := b.counter(b.index), b.code.Target(b.index)
	passed := min(counter.Passed, counter.Reached)
	for _, taken := range [...]bool{true, false} {
		other, otherCount, holds := b.index+1, passed, cond
		if !taken {
			other, otherCount, holds = target, counter.Reached-passed, masm.Not(cond, x.Kind)
		}
		if b.isNeverTaken(counter, other, otherCount) {
			test := ssa.Value{Op: ssa.If, Cond: holds, Args: []*ssa.Value{x, y}}
			b.SimplifyTest(&test)
			if guard := b.guard(test.Cond, test.Args[0], test.Args[1], unit.Unreached); guard.Is(ssa.NonNull) {
				b.refine(guard)
			}
			b.follow(taken)
			return
		}
	}
	probability := 0.5
	if counter.Reached > 0 {
		probability = min(max(1-float64(passed)/float64(counter.Reached), rare), 1-rare)
	}
	if b.leavesLoop(target) && passed == counter.Reached {
		probability = 0.5 // cut down to once for each entry, as any exit is
	}
	from := b.Block
	then, otherwise := b.split(cond, x, y, probability)
	if rate, known := counter.MissRate(); known && b.code.KeepsHistory(b.index) && rate >= erratic {
		from.End.Flags, from.End.Before = ssa.Erratic, b.before()
	} else if known && b.code.KeepsHistory(b.index) && rate < patterned {
		from.End.Flags = ssa.Patterned
	}
	if passed == counter.Reached && b.leavesLoop(target) {
		otherwise.Frequency *= 2
	}
	b.Block = then
	b.follow(true)
	b.Block = otherwise
}

// isNeverTaken reports whether the way to index, gone count times from an instruction with the given counter, can be left out.
func (b *builder) isNeverTaken(counter regcode.Counter, index int, count uint32) bool {
	if counter.Surprised || count > 0 || b.Cautious {
		return false
	}
	return (unit.StopsAt(b.instrs[index].Op) || counter.Reached >= minEvidence) && !b.leavesLoop(index)
}

// leavesLoop reports whether the current instruction is the way out of a loop. A loop that has not ended yet still will.
func (b *builder) leavesLoop(to int) bool {
	if len(b.loops) == 0 {
		return false
	}
	l := b.loops[len(b.loops)-1]
	if to <= l.end {
		return false
	}
	// Once one way out has been seen, the others are branches like any.
	return b.counter(l.end).Passed < minEvidence || b.Block == l.header
}

// split ends the current block with a test, and returns the blocks for its two outcomes.
func (b *builder) split(cond masm.Cond, x, y *ssa.Value, probability float64) (then, otherwise *ssa.Block) {
	test := b.NewValue(ssa.Value{Op: ssa.If, Kind: ssa.Void, Cond: cond, Place: b.Place}, x, y)
	b.SimplifyTest(test)
	from := b.Block
	from.Finish(test)
	b.Block = nil
	return b.successor(from, probability), b.successor(from, 1-probability)
}

func (b *builder) successor(from *ssa.Block, probability float64) *ssa.Block {
	block := b.NewBlock(from.Frequency * probability)
	from.AddEdge(block)
	block.DominateFrom(block.Preds)
	return block
}

func (b *builder) transfer() {
	switch b.in.Op {
	case regcode.Goto:
		b.jump(b.code.Target(b.index))
	case regcode.Loop:
		b.backEdge()
	case regcode.TableSwitch, regcode.LookupSwitch:
		b.switchOn()
	case regcode.Throw:
		b.throw(b.nonNull(b.in.B))
	default:
		b.ret()
	}
}

func (b *builder) ret() {
	if b.allocates && b.fillsItsArrays() { // no other thread may see what the memory held before
		b.Emit(ssa.Value{Op: ssa.Fence, Kind: ssa.Void})
	}
	var results []*ssa.Value
	if b.in.Op != regcode.Return {
		results = append(results, b.slots[b.in.B])
	}
	if b.parent != nil {
		b.returns = append(b.returns, exit{from: b.Block, result: append(results, nil)[0]})
		b.Block = nil
		return
	}
	end := ssa.Value{Op: ssa.Return}
	if b.allocates {
		end.Before = b.before()
	}
	b.finish(end, results...)
}
