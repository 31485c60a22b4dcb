// Loops. Each pins its busiest locals to registers, and has an entry for on-stack replacement.

package template

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

// A pin says that a local is in a register at the head of a loop.
type pin struct {
	slot slot
	reg  masm.Reg
	kind masm.Kind
	uses int32
}

type loop struct {
	head, end int
	label     masm.Label
	pins      []pin
}

const (
	// unpinnedRegisters stay free for the values that one trip computes.
	unpinnedRegisters = 3
	// maxPins leaves bindings for those values too.
	maxPins = maxBindings - 2*unpinnedRegisters
	// maxScanned bounds the search for a loop's busiest locals, so that nested loops take linear time.
	maxScanned = 256
)

// followLoops starts a loop if t heads one, and otherwise takes up the pins of the loop that surrounds it.
func (c *Compiler) followLoops(t *target) {
	if t.loopEnd != 0 && (c.reachable || t.hasRun) {
		c.beginLoop(t)
	} else if c.pins != nil && c.instrs[c.index-1].Op == regcode.Loop {
		c.pins = nil
		for _, l := range slices.Backward(c.loops) {
			if l.end >= c.index {
				c.pins = l.pins
				break
			}
		}
	}
}

func (c *Compiler) beginLoop(t *target) {
	if !c.reachable {
		c.bindings = c.bindings[:0]
	}
	l := loop{head: c.index, end: int(t.loopEnd), label: c.asm.NewLabel()}
	if l.pins = c.choosePins(l); c.reachable {
		c.count(l.end, regcode.CounterPassed)
		c.loadPins(l.pins)
	}
	c.asm.Bind(l.label)
	c.loops = append(c.loops, l)
	t.loop = int32(len(c.loops))

	// The interpreter may enter here by any path, so nothing else that was known still holds.
	c.bindings, c.pins, c.reachable = c.bindings[:0], l.pins, true
	for _, p := range l.pins {
		c.bind(binding{slot: p.slot, reg: p.reg, kind: p.kind})
	}
	c.assumeReceiver()
}

// assumeReceiver notes that this is not null, unless the method reuses its slot.
func (c *Compiler) assumeReceiver() {
	if c.method.IsStatic() || c.overwritesReceiver {
		return
	}
	this := c.known(0)
	this.kind, this.facts = masm.Int, nonNull
	c.bind(this)
}

// choosePins picks the locals that a trip reads before it writes them, the most used first.
func (c *Compiler) choosePins(l loop) []pin {
	var pins []pin
	count := func(s regcode.Slot, kind masm.Kind) {
		if s >= c.code.StackBase {
			return
		}
		i := slices.IndexFunc(pins, func(p pin) bool { return p.slot == slot(s) })
		if i < 0 {
			i, pins = len(pins), append(pins, pin{slot: slot(s), kind: kind})
		}
		pins[i].uses++
	}
	for i := l.head; i <= min(l.end, l.head+maxScanned); i++ {
		in, kind := &c.instrs[i], c.code.Notes[i].Kind
		for s := range in.Uses() {
			count(s, operandKind(in, s, kind))
		}
		if in.Op.Info().Form.Has(regcode.DefinesA) {
			count(in.A, classfile.Void)
		}
	}
	pins = slices.DeleteFunc(pins, func(p pin) bool { return p.kind == classfile.Void })
	slices.SortStableFunc(pins, func(a, b pin) int { return cmp.Compare(b.uses, a.uses) })
	return c.assignRegisters(pins)
}

// operandKind returns the kind of the slot s that in reads. noted is the kind in its Note.
func operandKind(in *regcode.Instr, s regcode.Slot, noted classfile.Kind) masm.Kind {
	info := in.Op.Info()
	switch shifts := info.Operator >= regcode.Shl && info.Operator <= regcode.Ushr; {
	case info.Type != 0 && (!shifts || s == in.B):
		return info.Type
	case in.Op <= regcode.Move64, in.Op == regcode.Return32, in.Op == regcode.Return64, info.Form.Has(regcode.UsesA) && s == in.A:
		return masm.KindOf(noted)
	}
	return masm.Int
}

// assignRegisters leaves a local where it is, if it can, so that inner and outer loops tend to agree.
func (c *Compiler) assignRegisters(candidates []pin) []pin {
	pins, free := candidates[:0], c.general|c.float
	general, float := c.general.Count(), c.float.Count()
	for _, p := range candidates {
		left := &general
		if masm.IsFloat(p.kind) {
			left = &float
		}
		if *left == unpinnedRegisters || len(pins) == maxPins {
			continue
		}
		*left--
		if b := c.find(p.slot); b != nil && (free & c.file(p.kind)).Has(b.reg) {
			p.reg, free = b.reg, free&^(1<<b.reg)
		}
		pins = append(pins, p)
	}
	for i := range pins {
		if p := &pins[i]; p.reg == masm.NoReg {
			p.reg = (free & c.file(p.kind)).First()
			free &^= 1 << p.reg
		}
	}
	return pins
}

// loadPins gets the registers ready for the head of a loop. Every local is in its slot, so no moves can clash.
func (c *Compiler) loadPins(pins []pin) {
	c.flush()
	for _, p := range pins {
		if b := c.find(p.slot); b == nil || b.reg != p.reg || b.kind != p.kind {
			c.asm.Load(masm.Plain(p.kind), p.reg, c.home(p.slot))
		}
	}
}

// backEdge polls on its way round.
func (c *Compiler) backEdge() {
	head := &c.targets[c.code.Target(c.index)]
	if head.loop == 0 {
		c.leaveNow(unit.Unlinked)
		return
	}
	c.warm()
	l := &c.loops[head.loop-1]
	c.loadPins(l.pins)
	c.asm.Branch(masm.Below, masm.Long, masm.R(masm.FP), masm.M(idiom.Context(thread.ContextLimit)), l.label)
	c.leaveNow(unit.SlowPath)
}

func (c *Compiler) emitLoopEntries() {
	c.bindings = c.bindings[:0]
	for _, l := range c.loops {
		c.Loops = append(c.Loops, unit.LoopEntry{Index: l.head, At: c.origin + meta.Offset(c.asm.Size())})
		c.loadPins(l.pins)
		c.asm.Jump(l.label)
	}
}
