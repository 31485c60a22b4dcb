// Package codegen turns the optimizer's graph into machine code.
//
// It allocates registers as it emits, in one walk over the blocks. The first edge into a block decides
// where its values are, and the hottest comes first; the other edges move theirs to match. The walk is made
// twice: the first finds the size of the frame, and which blocks turn out to need no code.
package codegen

import (
	"errors"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/routine"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// maxSpills keeps one frame within the room that the return stack has past its limit.
const maxSpills = 4096

// maxLivenessBits bounds the number of blocks times that of values, which is what liveness costs.
const maxLivenessBits = 1 << 28

// ErrTooManyBlocks says that a graph is past maxLivenessBits.
var ErrTooManyBlocks = errors.New("it has too many branches for its size")

// ErrFrameTooLarge says that a graph has too many values alive at once.
var ErrFrameTooLarge = errors.New("its frame would be too large")

// Config is what a Generator works with.
type Config struct {
	Universe  *class.Universe
	Assembler masm.Assembler
	Stubs     idiom.Stubs
	Routines  *routine.Library
}

// A Generator generates one graph at a time, and reuses its memory.
type Generator struct {
	Config
	asm  masm.Assembler
	g    *ssa.Graph
	unit *unit.Unit

	order  []*ssa.Block
	blocks []blockInfo // by ID
	values []valueInfo // by ID
	liveness
	registers
	sites

	start      masm.Label
	rehearsing bool
	block      *ssa.Block // being emitted
	next       *ssa.Block // whose code will follow
	position   int32      // of the current value
	fused      fusedLoad  // that the current value takes, if any
	decided    *ssa.Value // the end of the block, if a type test has emitted it
}

type blockInfo struct {
	start, end int32 // positions
	cold       bool
	entry      *assignment // nil until an edge has reached it
	label      masm.Label
	empty      bool // it only jumps, so jumps to it go straight on
}

// New returns a generator.
func New(config Config) *Generator {
	c := &Generator{Config: config, asm: config.Assembler}
	c.findFiles(c.asm)
	return c
}

// Generate puts the code of g, to run at origin, in u.
func (c *Generator) Generate(g *ssa.Graph, u *unit.Unit, origin meta.Offset) (err error) {
	if len(g.Blocks)*g.ValueCount() > maxLivenessBits {
		return ErrTooManyBlocks
	}
	c.g, c.unit = g, u
	c.blocks, c.values = ssa.Zeroed(c.blocks, g.BlockCount()), ssa.Zeroed(c.values, g.ValueCount())
	c.layOut()
	c.findLiveness()
	c.parametersStay = c.keepsParameters()
	for _, c.rehearsing = range [...]bool{true, false} {
		c.asm.Begin(origin)
		c.walk()
		if u.Spills = len(c.spillEnds); u.Spills > maxSpills {
			return ErrFrameTooLarge
		}
	}
	c.emitExits()
	c.emitSlotEntry()
	u.Places = append(u.Places, g.Places...)
	u.Code, err = c.asm.End()
	u.Origin, u.Relocations = origin, c.asm.Relocations()
	return err
}

func (c *Generator) walk() {
	c.resetRegisters()
	c.exits, c.unit.Sites, c.unit.Marks = c.exits[:0], c.unit.Sites[:0], c.unit.Marks[:0]
	for _, b := range c.order {
		info := &c.blocks[b.ID]
		info.entry, info.label = nil, c.asm.NewLabel()
	}
	c.start = c.asm.NewLabel()
	c.asm.Bind(c.start)
	c.prologue()
	c.blocks[c.order[0].ID].entry = c.newAssignment()
	for i, b := range c.order {
		c.block, c.next = b, nil
		for _, later := range c.order[i+1:] {
			if !c.blocks[later.ID].empty || c.rehearsing {
				c.next = later
				break
			}
		}
		c.emitBlock(b)
	}
}

// prologue checks the stack, and so polls, before there is any frame to take down. A loop's entry has no need to.
func (c *Generator) prologue() {
	if code := c.g.Method.Code.Load(); c.g.Entry == 0 {
		overflow := c.asm.NewLabel()
		c.exits = append(c.exits, exit{
			label: overflow, stub: c.Stubs.Leave, site: stack.Site{Place: stack.Place{PC: code.Start, Caller: stack.NoCaller}},
			prepare: func() { idiom.StoreArguments(c.asm, c.g.Method) },
		})
		idiom.CheckStack(c.asm, code.FrameSlots, overflow)
		if c.unit.Spills > thread.UncheckedSpills(c.leastAdvance()) {
			c.asm.Branch(masm.BelowOrEqual, masm.Long, masm.R(masm.SP), masm.M(idiom.Context(thread.ContextReturnLimit)), overflow)
		}
	}
	c.moveStack(-c.unit.Spills)
}

// leastAdvance returns how many slots lie between the frame and that of any callee, at the least.
func (c *Generator) leastAdvance() int {
	least := c.g.Method.Code.Load().FrameSlots
	for _, b := range c.order {
		for _, v := range b.Values {
			if v.Op == ssa.Call {
				least = min(least, int(v.Int))
			}
		}
	}
	return max(least, 1)
}

func (c *Generator) moveStack(words int) {
	if words != 0 {
		c.asm.Binary(regcode.Add, masm.Long, masm.SP, masm.SP, masm.K(words*stack.WordSize))
	}
}

func (c *Generator) emitBlock(b *ssa.Block) {
	if c.startsTrip(b) {
		c.asm.AlignLoop()
	}
	c.asm.Bind(c.blocks[b.ID].label)
	start := c.asm.Size()
	if c.emitValues(b); b.End.Op == ssa.Jump {
		c.lowerJump(b, start)
		return
	}
	c.lowerEnd(b)
	for _, succ := range b.Succs {
		c.blocks[succ.ID].entry = c.inherit(succ)
	}
}

// emitValues emits all of b but its end, and begins that.
func (c *Generator) emitValues(b *ssa.Block) {
	info := &c.blocks[b.ID]
	c.block, c.position = b, info.start
	c.adopt(info.entry)
	c.findDeaths(b)
	c.fused, c.decided = fusedLoad{}, nil
	for i, v := range b.Values {
		next := b.End
		if i+1 < len(b.Values) {
			next = b.Values[i+1]
		}
		switch c.begin(v); {
		case c.isFusible(v, next):
			c.fuse(v, next)
		case c.decidesBranch(v, next):
			c.branchOnType(v)
		default:
			c.lower(v)
			c.fused = fusedLoad{}
		}
		c.finish(v)
	}
	c.begin(b.End)
}

// minAlignedTrips is the length of loop that makes up for running the padding on the way in.
const minAlignedTrips = 4

// startsTrip reports whether b is where an innermost loop jumps back to.
func (c *Generator) startsTrip(b *ssa.Block) bool {
	l := b.Loop
	if l == nil || !l.IsLeaf || c.blocks[b.ID].cold || l.Header.Frequency < minAlignedTrips*l.Preheader().Frequency {
		return false
	}
	if l.Header.End.Op == ssa.If && isRepeated(l.Header) {
		return len(b.Preds) == 1 && b.Preds[0] == l.Header && c.blocks[l.Header.ID].end+1 == c.blocks[b.ID].start
	}
	return b == l.Header
}

// begin starts the code of v.
func (c *Generator) begin(v *ssa.Value) {
	c.position++
	c.locked, c.trapLabel = c.fused.registers(), 0
	if n := len(c.unit.Marks); v.Place.PC != 0 && (n == 0 || c.unit.Marks[n-1].Place != v.Place) {
		c.unit.Marks = append(c.unit.Marks, unit.Mark{Place: v.Place, Start: uint32(c.asm.Size())})
	}
	if !v.Op.IsCall() {
		c.keepOutOf(c.clobbers(v))
	}
}
