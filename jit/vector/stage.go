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
	memo
	lanes  int
	header *ssa.Block
	trip   *ssa.Value // the number of the first that it makes this time round
	ends   []way

	ahead  []*ssa.Block // of each loop that the cursor is in, the stage's own first
	levels map[*ssa.Block]level
	floors map[*ssa.Value]int // the depth that a value may not be moved out of
	uses   map[*ssa.Value]int

	results   []result // that must be computed before any store
	stores    []*ssa.Value
	finishers map[*variable]func() *ssa.Value

	widest              int
	setupCost, tripCost float64
}

// A level says in how many loops of a stage a block is, and how often it runs for each round.
type level struct {
	depth  int
	weight float64
}

// A result is a vector, and how far through the lanes it lies.
type result struct {
	value    *ssa.Value
	position float64
}

// emitStage makes trips up to the one at end, if each of the tests holds.
func (e *emitter) emitStage(lanes int, end *ssa.Value, rounds float64, tests ...test) *stage {
	s := &stage{
		emitter: e, memo: memo{map[sized]vec{}, map[valueKey]mask{}, map[valueKey]*ssa.Value{}, map[sized]*ssa.Value{}}, lanes: lanes,
		levels: map[*ssa.Block]level{}, floors: map[*ssa.Value]int{}, uses: map[*ssa.Value]int{}, finishers: map[*variable]func() *ssa.Value{},
	}
	last := e.BinaryK(regcode.Sub, end, int64(lanes))
	ways := []way{{e.branch(regcode.Le, e.state[0], last, 0.6/rounds), e.state}}
	if e.reach.Op != ssa.Const {
		tests = append(tests, test{cond: regcode.Ge, a: e.reach, b: e.long(int64(lanes))})
	}
	for _, t := range tests {
		ways = append(ways, way{e.branch(t.cond, t.a, t.b, unlikely), e.state})
	}
	setup := e.Block
	s.ahead, s.header = []*ssa.Block{setup}, e.NewBlock(e.Block.Frequency*(1+rounds))
	e.jump(setup, s.header)
	s.trip, e.Block, s.levels[s.header] = e.NewPhi(s.header, ssa.Long, e.state[0], nil), s.header, level{1, 1}
	s.ends = []way{{from: s.fork(regcode.Le, s.trip, last, 1/(1+rounds))}}
	for _, t := range e.inOrder {
		s.check(t)
	}
	if !e.leaves.IsNumber(0) {
		s.testLeaves()
	}
	s.emitTrips()
	e.jump(e.Block, s.header)

	e.merge(s.ends...)
	after := slices.Clone(e.state)
	after[0], s.ahead = s.trip, nil
	clear(s.registers)
	for i, x := range e.variables {
		if finisher := s.finishers[x]; finisher != nil {
			after[1+i] = finisher()
		}
		if x.wrap != nil {
			after[1+i] = s.ifRan(x, e.Emit(recipe(x.wrap), append([]*ssa.Value{after[1+i]}, x.wrap.Args[1:]...)...))
		}
	}
	e.Emit(ssa.Value{Op: ssa.EndVectors, Kind: ssa.Void})
	s.setupCost = costOf(setup, e.Block)
	for _, b := range e.Blocks[slices.Index(e.Blocks, s.header):] {
		s.tripCost += costOf(b) * s.levels[b].weight
	}
	e.state = e.merge(append(ways, way{e.Block, after})...)
	return s
}

// fork is branch within a stage.
func (s *stage) fork(cond masm.Cond, a, b *ssa.Value, share float64) *ssa.Block {
	here := s.levels[s.Block]
	otherwise := s.branch(cond, a, b, share)
	s.levels[s.Block] = here
	return otherwise
}

// stayIf leaves the stage unless a compares so with b.
func (s *stage) stayIf(cond masm.Cond, a, b *ssa.Value) {
	if holds, decided := ssa.Decide(cond, a, b); !holds || !decided {
		s.ends = append(s.ends, way{from: s.fork(cond, a, b, unlikely/s.levels[s.Block].weight/float64(s.lanes))})
	}
}

// anyOf returns bits that are zero unless some lane of a mask is set.
func (s *stage) anyOf(m vec) *ssa.Value {
	shape := s.shape(integerLane(m.size))
	return s.place(s.make(ssa.Value{Op: ssa.MaskBits, Kind: ssa.Long}, shape, s.combine(masm.VOr, shape, m.parts)))
}

// testLeaves leaves the stage if any of its trips needs the scalar loop. If it can, it goes straight to that trip.
func (s *stage) testLeaves() {
	m, exact := s.plain(s.maskOf(s.leaves)), s.onlySearches()
	if exact = exact && s.lanes <= s.asm.VectorBytes() && len(m.parts) <= 2; exact && len(m.parts) > 1 {
		m = s.resize(m, m.size/2, maskBounds)
	}
	found := s.anyOf(m)
	left := s.fork(regcode.Eq, found, s.long(0), min(max(s.exitShare()*float64(s.lanes), unlikely), 0.4))
	if !exact {
		s.ends = append(s.ends, way{from: left})
		return
	}
	stays, bitsEach := s.Block, m.size*s.asm.BitsPerMaskByte()
	s.Block = left
	skipped := ssa.Value{Op: ssa.Unary, Kind: ssa.Int, Operator: regcode.TrailingZeros}
	if s.backwards {
		skipped.Operator, found = regcode.LeadingZeros, s.BinaryK(regcode.Shl, found, int64(64-s.lanes*bitsEach))
	}
	lanes := s.BinaryK(regcode.Shr, s.Emit(skipped, found), int64(bits.TrailingZeros(uint(bitsEach))))
	s.Emit(ssa.Value{Op: ssa.EndVectors, Kind: ssa.Void})
	s.finish(append(state{s.Binary(regcode.Add, s.trip, s.As(ssa.Long, lanes))}, s.state[1:]...), 1)
	s.Block = stays
}

// onlySearches reports whether a trip that stays in the stages does nothing but count.
func (p *plan) onlySearches() bool {
	return len(p.inOrder) == 0 && len(p.loose) == 0 && !slices.ContainsFunc(p.variables, func(x *variable) bool { return !x.isSteady() }) &&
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
	var chosen []*ssa.Value
	for _, x := range s.filters {
		chosen = append(chosen, s.chosenTrips(x))
	}
	for i, x := range s.filters {
		s.filter(x, chosen[i])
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

func (s *stage) depthOf(values ...*ssa.Value) (depth int) {
	for _, v := range values {
		depth = max(depth, s.levels[v.Block].depth)
	}
	return depth
}

// blockAt returns the latest block that is in so many loops.
func (s *stage) blockAt(depth int) *ssa.Block {
	if depth < len(s.ahead) {
		return s.ahead[depth]
	}
	return s.Block
}

// place puts v in a block, after all that it needs, and outside as many loops as it can.
func (s *stage) place(v *ssa.Value) *ssa.Value {
	if v.Block != nil || v.IsConstant() {
		return v
	}
	s.foldLoad(v)
	for _, arg := range v.Args {
		s.place(arg)
	}
	if v.Op == ssa.Lanewise && commutes(v.VectorOp) && s.depthOf(v.Args[0]) < s.depthOf(v.Args[1]) { // the second can stay in memory
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	return s.blockAt(max(s.depthOf(v.Args...), s.floors[v])).Append(v)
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
		if isPlainLoad(load) && load.Block == nil && s.uses[load] == 1 && load.Shape().Bytes() == v.Shape().Bytes() &&
			(i == 1 || commutes(v.VectorOp)) && s.depthOf(load.Args...) == len(s.ahead) {
			v.Op, v.Access, v.Int, v.Args = load.Op, load.Access, load.Int, s.List(append(load.Args[:2:2], v.Args[1-i]))
			return
		}
	}
}

// hoisted has f emit scalar code as early as its inputs allow.
func (s *stage) hoisted(f func() *ssa.Value, inputs ...*ssa.Value) *ssa.Value {
	defer func(b *ssa.Block) { s.Block = b }(s.Block)
	s.Block = s.blockAt(s.depthOf(inputs...))
	return f()
}
