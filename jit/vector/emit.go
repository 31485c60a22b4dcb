// The blocks around the stages, and the way back to them from the scalar loop.
//
//	again:  entry ─ stage ─ stage ─ … ─ write back ─┐
//	   ↑      └─ if a test fails ───────────────────┤
//	   └─ once its patience is spent ─ scalar loop ←┘

package vector

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	// The scalar loop makes twice as many trips each time that the stages have made none, up to maxPatience.
	maxPatience = 1024
	unlikely    = 0.01
)

// An emitter fills blocks that nothing leads to until attach.
type emitter struct {
	*plan
	ssa.Cursor
	again, refused *ssa.Block
	patience       *ssa.Value // that the scalar loop had last time

	scalars  map[*ssa.Value]*ssa.Value
	pointers map[*stream]*ssa.Value
	// The stages may make count trips in all, and reach of them at a time.
	count, reach *ssa.Value

	state    state
	finished []way // on from the stages

	entryCost float64
	main      *stage
}

// A state has the number of trips made, and then each variable. Those that step stay as they were at the entry.
type state []*ssa.Value

// A way is a block that lacks only its jump, with the values that it brings.
type way struct {
	from   *ssa.Block
	values []*ssa.Value
}

func (p *plan) emit() *emitter {
	e := &emitter{plan: p, scalars: map[*ssa.Value]*ssa.Value{}, pointers: map[*stream]*ssa.Value{}}
	e.Graph, e.Place = p.scratch.Graph, p.loop.Header.End.Place
	frequency := p.loop.Preheader().Frequency * (1 + p.detours*tripsOf(p.loop))
	e.again, e.refused = e.NewBlock(frequency), e.NewBlock(frequency*0.05)
	for _, phi := range p.loop.Header.Phis {
		e.scalars[phi] = e.NewPhiLike(e.again, phi, phi.Args[0], nil)
	}
	e.patience, e.scalars[p.tripNumber] = e.NewPhi(e.again, ssa.Int, e.Const(ssa.Int, 2), nil), e.Const(ssa.Int, 0)

	first := len(e.Blocks)
	e.Block = e.again
	e.emitEntry()
	for _, b := range append(slices.Clone(e.Blocks[first:]), e.again) {
		e.entryCost += costOf(b) * b.Frequency / frequency
	}
	e.state = state{e.long(0)}
	for _, x := range p.variables {
		e.state = append(e.state, e.scalar(x.self))
	}
	if p.aligned != nil {
		e.emitStage(p.leastLanes, e.tripsToAlign(), 2)
	}
	var guesses []test
	for _, v := range p.guessed {
		guesses = append(guesses, test{cond: masm.BelowOrEqual, a: e.BinaryK(regcode.Sub, e.scalar(v), p.guess.Low), b: e.Const(ssa.Int, p.guess.High-p.guess.Low)})
	}
	p.guessing(func() {
		e.main = e.emitStage(p.stages[0], e.count, max(p.tripsEach()/float64(p.stages[0]), 2), guesses...)
	})
	for _, lanes := range p.stages[1:] {
		e.emitStage(lanes, e.count, 1.5)
	}
	return e
}

// tripsToAlign returns how many trips bring a stream to where none of its vectors crosses a cache line, if enough follow to repay that.
func (e *emitter) tripsToAlign() *ssa.Value {
	s, size := e.aligned.stream, int64(e.aligned.stream.size)
	at := e.BinaryK(regcode.Add, e.pointers[s], e.aligned.offset+size)
	if s.stride > 0 {
		at = e.minus(e.long(0), at, size)
	}
	trips := e.tripsWithin(e.BinaryK(regcode.Add, e.BinaryK(regcode.And, at, min(int64(e.asm.VectorBytes()), int64(e.stages[0])*size)-1), -size), size)
	return e.Pick(regcode.Ge, e.count, e.long(minAlignedRounds*int64(e.asm.VectorBytes())/size), trips, e.long(0))
}

func (e *emitter) jump(from, to *ssa.Block) {
	from.Finish(e.NewJump(e.Place), to)
}

// branch goes on where a compares so with b, and returns the block for the other outcome, which has the given share.
func (e *emitter) branch(cond masm.Cond, a, b *ssa.Value, share float64) *ssa.Block {
	return e.GoOnIf(cond, a, b, e.Block.Frequency*(1-share))
}

// require runs no stage unless a compares so with b.
func (e *emitter) require(cond masm.Cond, a, b *ssa.Value) {
	if holds, decided := ssa.Decide(cond, a, b); !holds || !decided {
		e.jump(e.branch(cond, a, b, unlikely), e.refused)
	}
}

// merge goes on in a block that all the ways lead to.
func (e *emitter) merge(ways ...way) []*ssa.Value {
	e.Block = e.NewBlock(0)
	for _, w := range ways {
		e.Block.Frequency += w.from.Frequency
		e.jump(w.from, e.Block)
	}
	values := slices.Clone(ways[0].values)
	for i, v := range values {
		var args []*ssa.Value
		for _, w := range ways {
			args = append(args, w.values[i])
		}
		if slices.ContainsFunc(args, func(arg *ssa.Value) bool { return arg != v }) {
			values[i] = e.NewPhi(e.Block, v.Kind, args...)
		}
	}
	return values
}

// finish ends the stages, and asks for so many scalar trips before they are tried again.
func (e *emitter) finish(values state, patience int) {
	e.finished = append(e.finished, way{e.Block, append(slices.Clone(values), e.Const(ssa.Int, int64(patience)))})
}

// attach puts what has been emitted between the loop and its preheader.
func (e *emitter) attach() {
	if len(e.nests) > 0 { // a trip is long, and trying again is cheap beside it
		e.finish(e.state, 1)
	} else {
		e.finish(e.state, e.stages[len(e.stages)-1])
	}
	values := e.merge(e.finished...)
	trips, patience, phis := values[0], values[len(values)-1], e.loop.Header.Phis
	values = values[1:]
	e.require(regcode.Ne, trips, e.long(0))
	for i, x := range e.variables {
		if x.step != nil {
			values[i] = e.stepped(x.self, e.scalar(x.step), trips)
		} else if x.mirrored != nil {
			values[i] = values[slices.Index(e.variables, x.mirrored)]
		}
		if c := e.byLoad[x.self]; c != nil && c.stored != nil {
			e.writeBack(c.load, values[i])
		}
	}
	made, none := way{e.Block, append(values[:len(phis):len(phis)], patience)}, way{from: e.refused}
	for _, phi := range phis {
		none.values = append(none.values, e.scalars[phi])
	}
	e.Block = e.refused
	none.values = append(none.values, e.BinaryK(regcode.Min, e.BinaryK(regcode.Shl, e.patience, 1), maxPatience))
	values = e.merge(made, none)
	e.enterScalarLoop(values[:len(phis)], values[len(phis)])
}

// stepped returns what v is after so many trips that each add step.
func (e *emitter) stepped(v, step, trips *ssa.Value) *ssa.Value {
	return e.Binary(regcode.Add, e.scalar(v), e.Binary(regcode.Mul, e.As(v.Kind, trips), step))
}

// writeBack stores a variable that lives in memory. If it has not changed, the loop might not have written it.
func (e *emitter) writeBack(load, value *ssa.Value) {
	bits := func(v *ssa.Value) *ssa.Value {
		if !ssa.IsFloat(v.Kind) {
			return v
		}
		return e.Emit(ssa.Value{Op: ssa.Bitcast, Kind: integerLane(v.Kind.Size())}, v)
	}
	unchanged := e.branch(regcode.Ne, bits(value), bits(e.scalar(load)), 0.1)
	var args []*ssa.Value
	for _, arg := range load.Args {
		args = append(args, e.scalar(arg))
	}
	e.Emit(storeTo(load), append(args, value)...)
	e.merge(way{from: e.Block}, way{from: unchanged})
}

func (e *emitter) enterScalarLoop(values []*ssa.Value, patience *ssa.Value) {
	header, preheader, resume := e.loop.Header, e.loop.Preheader(), e.Block
	scale := e.again.Frequency * max(float64(e.stages[len(e.stages)-1])/2, 2) / header.Frequency
	for _, b := range e.loop.Blocks {
		b.Frequency *= scale
	}
	var latches []way
	for i, latch := range header.Preds[1:] {
		latch.Succs = latch.Succs[:0]
		w := way{from: latch}
		for _, phi := range header.Phis {
			w.values = append(w.values, phi.Args[1+i])
		}
		latches = append(latches, w)
	}
	next := e.merge(latches...)
	preheader.Succs, header.Preds = preheader.Succs[:0], header.Preds[:0]
	preheader.AddEdge(e.again)
	e.jump(resume, header)
	for i, phi := range header.Phis {
		phi.Args, e.again.Phis[i].Args[1] = e.List([]*ssa.Value{values[i], next[i]}), next[i]
	}
	left := e.NewPhi(header, ssa.Int, patience, nil)
	left.Args[1], e.patience.Args[1] = e.BinaryK(regcode.Add, left, -1), patience
	spent := e.branch(regcode.Ne, left.Args[1], e.Const(ssa.Int, 0), 0.1)
	e.jump(e.Block, header)
	e.jump(spent, e.again)
}
