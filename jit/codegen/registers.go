// Where each value is: in a register, in its home in memory, or both.
// A value is stored only when it must be, and the one that gives way is the one next used latest.

package codegen

import (
	"cmp"

	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A home is 1 + a spill slot, or for a parameter that stays where it came, -1 - its slot. Zero is none yet.
type home int32

func (h home) address() masm.Mem {
	if h < 0 {
		return idiom.Slot(int(^h))
	}
	return masm.At(masm.SP, int32(h-1)*stack.WordSize)
}

// An assignment says where the values are at one place in the code.
type assignment struct {
	holds  [64]*ssa.Value // by register
	used   masm.RegSet
	stored set // the values that are in their homes
}

// temporaries are lent to values, where registers are few, except around the operations that overwrite them.
const (
	temporaries     masm.RegSet = 1<<masm.T1 | 1<<masm.T2
	plentyRegisters             = 14
)

type registers struct {
	assignment
	general, float masm.RegSet
	locked         masm.RegSet // in use by the current value
	spillEnds      []int32     // for each spill slot, the position from which it is free
	produced       masm.Reg    // holds the current value
	parametersStay bool

	saved []*assignment
	taken int
}

func (r *registers) findFiles(asm masm.Assembler) {
	if r.general, r.float = masm.Files(asm); r.general.Count() < plentyRegisters {
		r.general |= temporaries
	}
}

func (c *Generator) resetRegisters() {
	c.assignment = assignment{stored: ssa.Zeroed(c.stored, c.words)}
	c.spillEnds, c.taken = c.spillEnds[:0], 0
	for i := range c.values {
		c.values[i].reg, c.values[i].home = masm.NoReg, 0
	}
}

func (c *Generator) newAssignment() *assignment {
	if c.taken == len(c.saved) {
		c.saved = append(c.saved, &assignment{})
	}
	a := c.saved[c.taken]
	c.taken++
	*a = assignment{stored: ssa.Zeroed(a.stored, c.words)}
	return a
}

func (a *assignment) put(v *ssa.Value, r masm.Reg) { a.holds[r], a.used = v, a.used.With(r) }

// adopt makes a the present assignment.
func (c *Generator) adopt(a *assignment) {
	c.releaseAll()
	for r := range a.used.All() {
		c.assign(a.holds[r], r)
	}
	copy(c.stored, a.stored)
}

func (c *Generator) assign(v *ssa.Value, r masm.Reg) {
	c.put(v, r)
	c.values[v.ID].reg = r
}

func (c *Generator) release(v *ssa.Value) {
	if info := &c.values[v.ID]; info.reg != masm.NoReg {
		c.holds[info.reg], c.used, info.reg = nil, c.used.Without(info.reg), masm.NoReg
	}
}

func (c *Generator) releaseAll() {
	for r := range c.used.All() {
		c.release(c.holds[r])
	}
}

func isInFloatFile(kind ssa.Kind) bool { return ssa.IsFloat(kind) || kind == ssa.Vector }

func (c *Generator) file(kind ssa.Kind) masm.RegSet {
	if isInFloatFile(kind) {
		return c.float
	}
	return c.general
}

// machineKind returns how a value of the given kind is moved and compared.
func machineKind(kind ssa.Kind) masm.Kind {
	switch kind {
	case ssa.Ref:
		return masm.Int
	case ssa.Address:
		return masm.Long
	}
	return kind
}

func (c *Generator) homeOf(v *ssa.Value) home {
	info := &c.values[v.ID]
	if info.home != 0 {
		return info.home
	} else if info.owner != nil && info.owner != v {
		info.home = c.homeOf(info.owner)
		return info.home
	}
	words, start := 1, 0
	if v.Kind == ssa.Vector {
		words = c.asm.(masm.VectorAssembler).VectorBytes() / stack.WordSize
	}
	for i := 0; i < start+words; i++ { // the first run of free slots that is long enough
		if i == len(c.spillEnds) {
			c.spillEnds = append(c.spillEnds, 0)
		} else if c.spillEnds[i] >= info.first {
			start = i + 1
		}
	}
	for i := range words {
		c.spillEnds[start+i] = info.end
	}
	info.home = home(start + 1)
	return info.home
}

// save makes sure that v, which is in a register, does not depend on it.
func (c *Generator) save(v *ssa.Value) {
	if isTracked(v) && !c.stored.has(v) && !isSplat(v) {
		c.asm.Store(masm.Plain(machineKind(v.Kind)), c.homeOf(v).address(), masm.R(c.values[v.ID].reg))
		c.stored.add(v)
	}
}

// free returns a register of the given file, emptied and locked. It tries the preferred ones in turn.
func (c *Generator) free(file masm.RegSet, preferred ...masm.Reg) masm.Reg {
	c.trapLabel = 0
	choices := file &^ c.locked
	r := c.vacant(choices&^c.used, preferred)
	if r == masm.NoReg {
		latest := int32(-1)
		for candidate := range choices.All() {
			if next := c.nextUse(c.holds[candidate]); next > latest {
				r, latest = candidate, next
			}
		}
		c.save(c.holds[r])
		c.release(c.holds[r])
	}
	c.locked = c.locked.With(r)
	return r
}

// vacant picks among empty registers. Those that the loop will want back go last, and then the temporaries.
func (c *Generator) vacant(choices masm.RegSet, preferred []masm.Reg) masm.Reg {
	for _, r := range preferred {
		if choices.Has(r) {
			return r
		}
	}
	var wanted masm.RegSet
	if l := c.block.Loop; l != nil {
		wanted = c.blocks[l.Header.ID].entry.used
	}
	for _, shunned := range [...]masm.RegSet{wanted | temporaries, wanted, 0} {
		if rest := choices &^ shunned; rest != 0 {
			return rest.First()
		}
	}
	return masm.NoReg
}

// expected returns the register that a block already placed wants v in, directly or as a phi's argument.
func (c *Generator) expected(v *ssa.Value) masm.Reg {
	if l := c.block.Loop; l != nil && !l.Contains(v.Block) {
		return c.blocks[l.Header.ID].entry.find(v)
	}
	for range 3 {
		if v = c.values[v.ID].phi; v == nil {
			break
		}
		// A header must make the same choices when it is repeated, by which time more blocks have been placed.
		if info := &c.blocks[v.Block.ID]; info.entry != nil && (!c.block.IsHeader() || info.start <= c.position) {
			return info.entry.find(v)
		}
	}
	return masm.NoReg
}

func (a *assignment) find(v *ssa.Value) masm.Reg {
	for r := range a.used.All() {
		if a.holds[r] == v {
			return r
		}
	}
	return masm.NoReg
}

// keepOutOf empties registers that the current value overwrites, and locks them.
func (c *Generator) keepOutOf(clobbered masm.RegSet) {
	c.locked |= clobbered
	for r := range (clobbered & c.used).All() {
		v := c.holds[r]
		spare := c.vacant(c.general&^c.used&^c.locked, nil)
		if spare == masm.NoReg {
			c.save(v)
		}
		if c.release(v); spare != masm.NoReg {
			c.asm.Move(machineKind(v.Kind), spare, masm.R(r))
			c.assign(v, spare)
		}
	}
}

// where returns v as it stands. A constant object has no operand.
func (c *Generator) where(v *ssa.Value) masm.Operand {
	switch info := &c.values[v.ID]; {
	case info.reg != masm.NoReg:
		return masm.R(info.reg)
	case v.Op == ssa.Const:
		return masm.K(v.Int)
	case isSplat(v):
		return masm.K(v.Args[0].Int)
	case v == c.fused.load:
		return masm.M(c.fused.at)
	case v.Op == ssa.Object:
		return masm.M(masm.At(masm.Base, int32(v.Int)))
	default:
		return masm.M(info.home.address())
	}
}

// load copies a value of the given kind into r.
func (c *Generator) load(kind ssa.Kind, r masm.Reg, from masm.Operand) {
	if from.Class == masm.Constant && kind == ssa.Vector {
		a := c.asm.(masm.VectorAssembler)
		a.Broadcast(masm.Shape{Lane: ssa.Long, Lanes: a.VectorBytes() / ssa.Long.Size()}, r, from)
		return
	}
	c.asm.Move(machineKind(kind), r, from)
}

// store copies a value of the given kind to memory. It may overwrite T0.
func (c *Generator) store(kind ssa.Kind, to masm.Mem, from masm.Operand) {
	if from.Class != masm.Register && kind == ssa.Vector { // word by word, since FloatTemp may be holding a value
		for range c.asm.(masm.VectorAssembler).VectorBytes() / stack.WordSize {
			c.store(ssa.Long, to, from)
			to.Disp, from.Mem.Disp = to.Disp+stack.WordSize, from.Mem.Disp+stack.WordSize
		}
		return
	}
	if from.Class == masm.Memory || from.Class == masm.Constant && from.Bits != int64(int32(from.Bits)) {
		c.asm.Move(machineKind(kind), masm.T0, from)
		from = masm.R(masm.T0)
	}
	c.asm.Store(masm.Plain(machineKind(kind)), to, from)
}

// use returns a register that holds v for the rest of the current value.
func (c *Generator) use(v *ssa.Value) masm.Reg {
	r := c.values[v.ID].reg
	if r == masm.NoReg {
		r = c.free(c.file(v.Kind), c.expected(v))
		c.load(v.Kind, r, c.where(v))
		c.assign(v, r)
	}
	c.locked = c.locked.With(r)
	return r
}

// fitsInstruction reports whether v is an integer that needs no register.
func fitsInstruction(v *ssa.Value) bool {
	return v.Op == ssa.Const && !ssa.IsFloat(v.Kind) && v.Int == int64(int32(v.Int))
}

// operand is like use, but leaves a small integer as it is.
func (c *Generator) operand(v *ssa.Value) masm.Operand {
	if fitsInstruction(v) {
		return masm.K(v.Int)
	}
	return masm.R(c.use(v))
}

// operandOrMemory also leaves in memory a floating-point constant, and a value that has no further use or would push another out.
func (c *Generator) operandOrMemory(v *ssa.Value) masm.Operand {
	if v.Op == ssa.Const && ssa.IsFloat(v.Kind) {
		return c.where(v)
	}
	if info := &c.values[v.ID]; info.reg == masm.NoReg && v.Op != ssa.Const {
		if c.file(v.Kind)&^c.used&^c.locked == 0 || info.uses[len(info.uses)-1] == c.position && c.block.Loop == nil {
			return c.where(v)
		}
	}
	return c.operand(v)
}

// result returns the register for v, which may be that of an argument. From here on, v cannot deoptimize.
func (c *Generator) result(v *ssa.Value, dying ...masm.Reg) masm.Reg {
	c.bury(false, v)
	c.locked = c.clobbers(v) // an argument that lives on may still give way, once it is stored
	return c.separateResult(v, dying...)
}

// separateResult returns a register for v that nothing else has. finish hands it over.
func (c *Generator) separateResult(v *ssa.Value, dying ...masm.Reg) masm.Reg {
	var preferred [3]masm.Reg
	preferred[0] = cmp.Or(c.values[v.ID].passedIn, c.expected(v))
	copy(preferred[1:], dying)
	c.produced = c.free(c.file(v.Kind), preferred[:]...)
	return c.produced
}

// finish ends the code of v.
func (c *Generator) finish(v *ssa.Value) {
	if c.live.add(v); c.produced != masm.NoReg {
		c.assign(v, c.produced)
		c.produced = masm.NoReg
	}
	c.bury(false, nil)
}
