// Which values are alive where, and when each is next used. Constants are always at hand, and never alive.

package codegen

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// A set holds values, by ID.
type set []uint64

func (s set) has(v *ssa.Value) bool { return s[v.ID/64]&(1<<(v.ID%64)) != 0 }
func (s set) add(v *ssa.Value)      { s[v.ID/64] |= 1 << (v.ID % 64) }
func (s set) remove(v *ssa.Value)   { s[v.ID/64] &^= 1 << (v.ID % 64) }

func (c *Generator) members(s set) iter.Seq[*ssa.Value] {
	return func(yield func(*ssa.Value) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(c.g.ValueAt(w*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

type valueInfo struct {
	reg        masm.Reg
	home       home
	first, end int32      // the positions between which it may be alive
	uses       []int32    // the positions at which it is an argument, in order
	phi        *ssa.Value // one that takes it, and whose register it should have
	owner      *ssa.Value // the phi of a loop whose home it has
	passedIn   masm.Reg   // to the first call that takes it
	weight     float64    // scratch, for the head of a loop
}

// A death is the last use of a value in its block.
type death struct {
	position int32
	value    *ssa.Value
	asArg    bool // and not for deoptimization
}

type liveness struct {
	words     int
	bits      []uint64
	useBuffer []int32
	live      set     // before the current value
	deaths    []death // still to come in the current block, the next one last
}

// Each block has three sets.
func (c *Generator) setOf(b *ssa.Block, which int) set {
	start := (b.Index*3 + which) * c.words
	return c.bits[start : start+c.words]
}

func (c *Generator) liveIn(b *ssa.Block) set  { return c.setOf(b, 0) }
func (c *Generator) liveOut(b *ssa.Block) set { return c.setOf(b, 1) }
func (c *Generator) defined(b *ssa.Block) set { return c.setOf(b, 2) }

func isTracked(v *ssa.Value) bool { return v.Op >= ssa.Param && v.Op != ssa.Virtual }

// forEachPhiArg visits what b passes to the phis of its successor.
func forEachPhiArg(b *ssa.Block, f func(phi, arg *ssa.Value)) {
	if b.End.Op == ssa.Jump && len(b.Succs[0].Phis) > 0 {
		i := slices.Index(b.Succs[0].Preds, b)
		for _, phi := range b.Succs[0].Phis {
			f(phi, phi.Args[i])
		}
	}
}

func (c *Generator) findLiveness() {
	c.words = c.g.ValueCount()/64 + 1
	c.bits, c.live = ssa.Zeroed(c.bits, len(c.g.Blocks)*3*c.words), ssa.Zeroed(c.live, c.words)
	for _, b := range c.g.Blocks {
		in, visit := c.liveIn(b), c.g.NewVisit()
		use := func(v **ssa.Value) {
			if isTracked(*v) && (*v).Block != b {
				in.add(*v)
			}
		}
		for v := range b.All() {
			if c.defined(b).add(v); v.Op != ssa.Phi {
				for i := range v.Args {
					use(&v.Args[i])
				}
				visit.Values(v.Deopt, use)
			}
		}
		forEachPhiArg(b, func(_, arg *ssa.Value) {
			if isTracked(arg) {
				c.liveOut(b).add(arg)
			}
		})
	}
	for again := true; again; {
		again = false
		for _, b := range slices.Backward(c.g.Blocks) {
			in, out, defined := c.liveIn(b), c.liveOut(b), c.defined(b)
			for _, succ := range b.Succs {
				for w, word := range c.liveIn(succ) {
					out[w] |= word
				}
			}
			for w := range in {
				more := out[w] &^ defined[w] &^ in[w]
				in[w], again = in[w]|more, again || more != 0 && b.IsHeader()
			}
		}
	}
	c.findUses()
	c.findExtents()
	c.shareHomes()
}

// findUses numbers the positions, and lists each value's.
func (c *Generator) findUses() {
	forEachUse := func(f func(v *ssa.Value, position int32)) {
		position := int32(0)
		for _, b := range c.order {
			position++
			c.blocks[b.ID].start = position
			for v := range b.All() {
				if v.Op != ssa.Phi {
					position++
					for _, arg := range v.Args {
						f(arg, position)
					}
				}
				if c.values[v.ID].first = position; v.Op == ssa.Call {
					forEachArgument(v, func(arg *ssa.Value, place idiom.Argument) {
						if info := &c.values[arg.ID]; arg.Block == b {
							info.passedIn = cmp.Or(info.passedIn, place.Reg)
						}
					})
				}
			}
			c.blocks[b.ID].end = position
			forEachPhiArg(b, func(phi, arg *ssa.Value) {
				if f(arg, position); c.values[arg.ID].phi == nil || isBackEdge(b, phi.Block) {
					c.values[arg.ID].phi = phi
				}
			})
		}
	}
	total := 0
	forEachUse(func(v *ssa.Value, _ int32) {
		c.values[v.ID].end++
		total++
	})
	c.useBuffer = ssa.Zeroed(c.useBuffer, total)
	rest := c.useBuffer
	for i := range c.values {
		info := &c.values[i]
		info.uses, rest, info.end = rest[:0:info.end], rest[info.end:], 0
	}
	forEachUse(func(v *ssa.Value, position int32) { c.values[v.ID].uses = append(c.values[v.ID].uses, position) })
}

// findExtents bounds each value's life by whole blocks, which is enough to share spill slots.
func (c *Generator) findExtents() {
	for _, b := range c.order {
		info := &c.blocks[b.ID]
		extend := func(v *ssa.Value) {
			extent := &c.values[v.ID]
			extent.first, extent.end = min(extent.first, info.end), max(extent.end, info.end)
		}
		for v := range b.All() {
			extend(v)
		}
		for v := range c.members(c.liveIn(b)) {
			extend(v)
		}
		forEachPhiArg(b, func(phi, _ *ssa.Value) { extend(phi) })
	}
}

// findDeaths readies live and deaths for b.
func (c *Generator) findDeaths(b *ssa.Block) {
	copy(c.live, c.liveOut(b))
	c.deaths = c.deaths[:0]
	position, asArg, visit := c.blocks[b.ID].end, false, c.g.NewVisit()
	use := func(v **ssa.Value) {
		if isTracked(*v) && !c.live.has(*v) {
			c.live.add(*v)
			c.deaths = append(c.deaths, death{position, *v, asArg})
		}
	}
	step := func(v *ssa.Value) {
		if v.Kind != ssa.Void && !c.live.has(v) {
			c.deaths = append(c.deaths, death{position, v, false}) // nothing uses it
		}
		c.live.remove(v)
		asArg = false
		visit.Values(v.Deopt, use)
		asArg = true
		for i := range v.Args {
			use(&v.Args[i])
		}
		position--
	}
	step(b.End)
	for _, v := range slices.Backward(b.Values) {
		step(v)
	}
}

// bury forgets the values that die at the current position, other than spared: those that are only arguments, or all.
func (c *Generator) bury(onlyArgs bool, spared *ssa.Value) {
	for n := len(c.deaths); n > 0; n-- {
		d := c.deaths[n-1]
		if d.position != c.position || onlyArgs && !d.asArg || d.value == spared {
			return
		}
		c.deaths = c.deaths[:n-1]
		c.live.remove(d.value)
		c.stored.remove(d.value)
		c.release(d.value)
	}
}

const never = math.MaxInt32

// nextUse returns when v is next an argument. In a loop, that may be on the next trip.
func (c *Generator) nextUse(v *ssa.Value) int32 {
	uses, next := c.values[v.ID].uses, int32(never)
	i, _ := slices.BinarySearch(uses, c.position)
	if i < len(uses) {
		next = uses[i]
	}
	l := c.block.Loop
	if l == nil || l.Contains(v.Block) {
		return next
	}
	start, end := c.blocks[l.Header.ID].start, c.loopEnd(l)
	if j, _ := slices.BinarySearch(uses, start); next > end && j < i {
		return end + uses[j] - start
	}
	if next > end && next != never {
		return next + end - start
	}
	return next
}

// loopEnd returns the position at which the hot part of l ends.
func (c *Generator) loopEnd(l *ssa.Loop) (end int32) {
	for _, latch := range l.Header.Preds[1:] {
		if info := &c.blocks[latch.ID]; !info.cold || end == 0 {
			end = max(end, info.end)
		}
	}
	return end
}
