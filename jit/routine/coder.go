// What the code of a routine is written with: its registers, its ways out, and shorthand for the assembler.

package routine

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// maxBytes bounds what one call works on, so that it is over in about a millisecond and holds up no safepoint.
const maxBytes = 16 << 20

// The temporaries, which every routine may overwrite.
const (
	t0, t1, t2 = masm.T0, masm.T1, masm.T2
)

// A coder emits one routine.
type coder struct {
	masm.CryptoAssembler
	*Routine
	u      *class.Universe
	method *class.Method
	known  *class.Class // of the arrays, or nil
	width  int          // of the vectors in bytes, or zero

	args           []Param
	general, float masm.RegSet // those not handed out yet
	refused        masm.Label
	failed         bool // for want of room for its constants, or of a field
}

// blankCoder returns one that has no method, and so no arguments.
func (l *Library) blankCoder(effect Effect) *coder {
	r := &Routine{Entry: l.Area + meta.Offset(l.used), Effect: effect, Overwrites: masm.Temporaries}
	c := &coder{CryptoAssembler: l.Assembler.(masm.CryptoAssembler), Routine: r, u: l.Universe}
	c.general, c.float = masm.Files(c)
	c.width = min(c.VectorBytes(), maxWidth)
	return c
}

func (l *Library) newCoder(v variant, effect Effect) *coder {
	c, m := l.blankCoder(effect), v.method
	c.method, c.known = m, v.array
	var slot regcode.Slot
	add := func(kind classfile.Kind) {
		c.args = append(c.args, Param{Slot: slot, Kind: inRegister(kind)})
		slot += regcode.Slot(kind.Slots())
	}
	if !m.IsStatic() {
		add(classfile.Reference)
	}
	for param := range classfile.Params(m.Descriptor) {
		add(classfile.KindOf(param))
	}
	c.Result = inRegister(classfile.KindOf(classfile.Result(m.Descriptor)))
	return c
}

func inRegister(kind classfile.Kind) classfile.Kind {
	if kind != classfile.Void && kind.Size() < 4 {
		return masm.Int
	}
	return kind
}

func (c *coder) assemble(emit func(*coder)) ([]byte, error) {
	c.Begin(c.Entry)
	if emit(c); c.refused != 0 {
		c.Bind(c.refused)
		if c.Result == classfile.Reference {
			c.finish(masm.K(0))
		} else {
			c.Move(masm.Long, t0, masm.K(-1))
			c.Return()
		}
	}
	if c.Refuses && c.Result != classfile.Reference {
		c.Result = masm.Long
	}
	return c.End()
}

func (c *coder) take(file *masm.RegSet) masm.Reg {
	if *file == 0 {
		panic("the routine of " + c.method.String() + " needs too many registers")
	}
	r := file.First()
	*file, c.Overwrites = file.Without(r), c.Overwrites.With(r)
	return r
}

// temp returns a general register of the routine's own.
func (c *coder) temp() masm.Reg { return c.take(&c.general) }

// vector returns a floating-point register of the routine's own.
func (c *coder) vector() masm.Reg { return c.take(&c.float) }

func (c *coder) vectors(count int) []masm.Reg {
	regs := make([]masm.Reg, count)
	for i := range regs {
		regs[i] = c.vector()
	}
	return regs
}

// arg returns the register that an argument comes in. The receiver is the first.
func (c *coder) arg(i int) masm.Reg {
	p := &c.args[i]
	if p.Reg == masm.NoReg {
		file := &c.general
		if masm.IsFloat(p.Kind) {
			file = &c.float
		}
		p.Reg = c.take(file)
		c.Params = append(c.Params, *p)
	}
	return p.Reg
}

// refusal returns the label at which the routine refuses.
func (c *coder) refusal() masm.Label {
	if c.refused == 0 {
		c.refused, c.Refuses = c.NewLabel(), true
	}
	return c.refused
}

// refuseIf compares as branch does.
func (c *coder) refuseIf(a masm.Reg, cond masm.Cond, b masm.Operand) {
	c.branch(a, cond, b, c.refusal())
}

// finish returns an int or a reference.
func (c *coder) finish(result masm.Operand) {
	c.Move(masm.Int, t0, result)
	c.Return()
}

// done returns from a method that is void.
func (c *coder) done() { c.finish(masm.K(0)) }

// returns is finish as a way out for a search.
func (c *coder) returns(n int) func() { return func() { c.finish(masm.K(n)) } }

// here returns a label for the next instruction.
func (c *coder) here() masm.Label {
	l := c.NewLabel()
	c.Bind(l)
	return l
}

// loop is here for the head of a loop that may make many trips.
func (c *coder) loop() masm.Label {
	c.AlignLoop()
	return c.here()
}

// branch compares all 64 bits. An int argument has zeros above it, so a negative one is taken for too large.
func (c *coder) branch(a masm.Reg, cond masm.Cond, b masm.Operand, to masm.Label) {
	c.Branch(cond, masm.Long, masm.R(a), b, to)
}

// when emits code that runs only if a compares so with b.
func (c *coder) when(a masm.Reg, cond masm.Cond, b masm.Operand, then func()) {
	otherwise := c.NewLabel()
	c.branch(a, masm.Not(cond, masm.Long), b, otherwise)
	then()
	c.Bind(otherwise)
}

// while emits a loop that goes on as long as a compares so with b.
func (c *coder) while(a masm.Reg, cond masm.Cond, b masm.Operand, body func()) {
	c.when(a, cond, b, func() {
		next := c.here()
		body()
		c.branch(a, cond, b, next)
	})
}

// advance moves addresses on by so many bytes.
func (c *coder) advance(distance int, addresses ...masm.Reg) {
	for _, r := range addresses {
		c.add(r, r, masm.K(distance))
	}
}

// consume also takes that many from a count.
func (c *coder) consume(distance int, count masm.Reg, addresses ...masm.Reg) {
	c.advance(distance, addresses...)
	c.add(count, count, masm.K(-distance))
}

func (c *coder) set(dst masm.Reg, src masm.Operand)  { c.Move(masm.Long, dst, src) }
func (c *coder) add(dst, a masm.Reg, b masm.Operand) { c.Binary(regcode.Add, masm.Long, dst, a, b) }
func (c *coder) sub(dst, a masm.Reg, b masm.Operand) { c.Binary(regcode.Sub, masm.Long, dst, a, b) }
func (c *coder) and(dst, a masm.Reg, b masm.Operand) { c.Binary(regcode.And, masm.Long, dst, a, b) }
func (c *coder) left(dst, a masm.Reg, count uint8)   { c.shift(regcode.Shl, dst, a, count) }
func (c *coder) right(dst, a masm.Reg, count uint8)  { c.shift(regcode.Ushr, dst, a, count) }
func (c *coder) load(dst masm.Reg, src masm.Mem)     { c.Load(idiom.Bits32, dst, src) }

func (c *coder) shift(operator regcode.Operator, dst, a masm.Reg, count uint8) {
	if count == 0 {
		c.set(dst, masm.R(a))
	} else {
		c.Binary(operator, masm.Long, dst, a, masm.K(int(count)))
	}
}

func (c *coder) onInts(operator regcode.Operator, dst, a masm.Reg, k int) {
	c.Binary(operator, masm.Int, dst, a, masm.K(k))
}

func (c *coder) or(dst, src masm.Reg) { c.Binary(regcode.Or, masm.Int, dst, dst, masm.R(src)) }

// ifWithin jumps if a is one of the count numbers from first on. It overwrites T0.
func (c *coder) ifWithin(a masm.Reg, first, count int, to masm.Label) {
	c.add(t0, a, masm.K(-first))
	c.branch(t0, masm.Below, masm.K(count), to)
}
