// A stage: the loop that makes so many trips at a time. Its vectors are made in any order, and then placed
// depth first, so that few are alive at once, and what is the same on every trip lands ahead of the loop.

package vector

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

type stage struct {
	*emitter
	lanes               int
	setup, header       *ssa.Block
	inside              []*ssa.Block
	trip                *ssa.Value // the number of the first that it makes this time round
	vectors             map[sized]vec
	masks               map[valueKey]mask
	registers           map[valueKey]*ssa.Value
	uses                map[*ssa.Value]int
	results             []result // that must be computed before any store
	stores              []*ssa.Value
	finishers           map[*variable]func() *ssa.Value
	widest              int
	setupCost, tripCost float64
}

// A result is a vector, and how far through the lanes it lies.
type result struct {
	value    *ssa.Value
	position float64
}

func (e *emitter) emitStage(lanes int) {
	s := &stage{
		emitter: e, lanes: lanes, vectors: map[sized]vec{}, masks: map[valueKey]mask{},
		registers: map[valueKey]*ssa.Value{}, uses: map[*ssa.Value]int{}, finishers: map[*variable]func() *ssa.Value{},
	}
	rounds, skipping := 1.5, 0.4
	if len(e.emitted) == 0 {
		rounds, skipping = max(tripsOf(e.loop)*e.loop.Preheader().Frequency/e.again.Frequency/float64(lanes), rounds), 0.1
	}
	e.emitted = append(e.emitted, s)
	last := e.BinaryK(regcode.Sub, e.count, int64(lanes))
	ways := []way{{e.branch(regcode.Le, e.state[0], last, skipping), e.state}}
	if e.reach.Op != ssa.Const {
		ways = append(ways, way{e.branch(regcode.Ge, e.reach, e.long(int64(lanes)), unlikely), e.state})
	}
	s.setup, s.header = e.Block, e.NewBlock(e.Block.Frequency*(1+rounds))
	s.trip = e.NewPhi(s.header, ssa.Long, e.state[0], nil)
	e.Block = s.header
	ends := []way{{from: e.branch(regcode.Le, s.trip, last, 1/(1+rounds))}}
	if s.inside = append(s.inside, s.header, e.Block); !e.leaves.IsNumber(0) {
		ends = append(ends, s.testExits()...)
	}
	s.emitTrips()
	e.jump(s.setup, s.header)
	e.jump(e.Block, s.header)

	e.merge(ends...)
	after := slices.Clone(e.state)
	after[0], s.setup = s.trip, nil
	clear(s.registers)
	for i, x := range e.variables {
		if finisher := s.finishers[x]; finisher != nil {
			after[1+i] = finisher()
		}
	}
	e.Emit(ssa.Value{Op: ssa.EndVectors, Kind: ssa.Void})
	s.setupCost, s.tripCost = costOf(s.header.Preds[0], e.Block), costOf(s.inside...)
	e.state = e.merge(append(ways, way{e.Block, after})...)
}

// testExits leaves the stage if any of its trips needs the scalar loop. If it can, it goes straight to that trip.
func (s *stage) testExits() []way {
	m, exact := s.plain(s.maskOf(s.leaves)), s.onlySearches()
	if exact = exact && s.lanes <= s.asm.VectorBytes() && len(m.parts) <= 2; exact && len(m.parts) > 1 {
		m = s.resize(m, m.size/2, maskBounds)
	}
	shape := s.shape(integerLane(m.size))
	found := s.place(s.make(ssa.Value{Op: ssa.MaskBits, Kind: ssa.Long}, shape, s.combine(masm.VOr, shape, m.parts)))
	left := s.branch(regcode.Eq, found, s.long(0), min(max(s.exitShare()*float64(s.lanes), unlikely), 0.4))
	if s.inside = append(s.inside, s.Block); !exact {
		return []way{{from: left}}
	}
	stays, bitsEach := s.Block, m.size*s.asm.BitsPerMaskByte()
	s.Block = left
	skipped := ssa.Value{Op: ssa.Unary, Kind: ssa.Int, Operator: regcode.TrailingZeros}
	if s.backwards {
		skipped.Operator, found = regcode.LeadingZeros, s.BinaryK(regcode.Shl, found, int64(64-s.lanes*bitsEach))
	}
	lanes := s.BinaryK(regcode.Shr, s.Emit(skipped, found), int64(bits.TrailingZeros(uint(bitsEach))))
	s.Emit(ssa.Value{Op: ssa.EndVectors, Kind: ssa.Void})
	s.finish(append(state{s.Binary(regcode.Add, s.trip, s.as(ssa.Long, lanes))}, s.state[1:]...), 1)
	s.Block = stays
	return nil
}

// onlySearches reports whether a trip that stays in the stages does nothing but count.
func (p *plan) onlySearches() bool {
	return !slices.ContainsFunc(p.variables, func(x *variable) bool { return !x.isSteady() }) &&
		!slices.ContainsFunc(p.cells, func(c *cell) bool { return c.stored != nil && p.bySelf[c.load] == nil })
}

func (s *stage) emitTrips() {
	for _, x := range s.variables {
		if !x.isSteady() {
			s.carry(x)
		}
	}
	for _, stream := range s.streams {
		if stream.stride != 0 {
			s.store(stream)
		}
	}
	slices.SortStableFunc(s.results, func(a, b result) int { return cmp.Compare(a.position, b.position) })
	for _, r := range s.results {
		s.place(r.value)
	}
	for _, store := range s.stores {
		s.place(store)
	}
	s.trip.Args[1] = s.BinaryK(regcode.Add, s.trip, int64(s.lanes))
}

func (s *stage) need(parts ...*ssa.Value) {
	for i, part := range parts {
		s.results = append(s.results, result{part, float64(i+1) / float64(len(parts))})
		s.uses[part]++
	}
}

// make returns an operation on vectors that is in no block yet.
func (s *stage) make(like ssa.Value, shape masm.Shape, args ...*ssa.Value) *ssa.Value {
	like.Kind, like.Lane, like.Lanes, like.Place = cmp.Or(like.Kind, ssa.Vector), shape.Lane, uint8(shape.Lanes), s.Place
	key := keyOf(&like, args)
	if s.registers[key] == nil {
		s.registers[key] = s.NewValue(like, args...)
		for _, arg := range args {
			s.uses[arg]++
		}
	}
	return s.registers[key]
}

func (s *stage) varies(v *ssa.Value) bool { return slices.Contains(s.inside, v.Block) }

// place puts v in a block, after all that it needs.
func (s *stage) place(v *ssa.Value) *ssa.Value {
	if v.Block != nil || v.IsConstant() {
		return v
	}
	s.foldLoad(v)
	for _, arg := range v.Args {
		s.place(arg)
	}
	if s.setup != nil && !slices.ContainsFunc(v.Args, s.varies) {
		return s.setup.Append(v)
	}
	if v.Op == ssa.Lanewise && commutes(v.VectorOp) && !s.varies(v.Args[0]) { // the second operand can stay in memory
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	return s.Block.Append(v)
}

func commutes(op masm.VectorOp) bool {
	return op == masm.VAdd || op == masm.VMul || op >= masm.VAnd && op <= masm.VXor || op >= masm.VMin && op <= masm.VMaxUnsigned ||
		op >= masm.VAverage && op <= masm.VSumDifferences || op == masm.VIsEqual
}

// foldLoad makes v load an operand that nothing else needs.
func (s *stage) foldLoad(v *ssa.Value) {
	if v.Op != ssa.Lanewise || !v.VectorOp.TakesMemory() || v.Shape().Bytes() < masm.BlockBytes {
		return
	}
	for i, load := range slices.Backward(v.Args) {
		if isPlainLoad(load) && load.Block == nil && s.uses[load] == 1 && load.Shape().Bytes() == v.Shape().Bytes() && (i == 1 || commutes(v.VectorOp)) {
			v.Op, v.Access, v.Int, v.Args = load.Op, load.Access, load.Int, s.List(append(load.Args[:2:2], v.Args[1-i]))
			return
		}
	}
}

// ahead has f emit scalar code before the loop.
func (s *stage) ahead(f func() *ssa.Value) *ssa.Value {
	if s.setup != nil {
		defer func(b *ssa.Block) { s.Block = b }(s.Block)
		s.Block = s.setup
	}
	return f()
}
