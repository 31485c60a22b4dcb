// Reordering a chain of one operation on integers, such as a + b + c + d, so that the operand that is ready last waits
// for only one. That is what bounds the speed of a hash, a cipher, or a sum that goes round a loop.

package opt

import (
	"cmp"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const (
	// maxChain bounds the operands, some of which must wait in registers for their turn.
	maxChain = 8
	// The delays, in cycles. That of a variable of a loop is a guess at how far it lags behind the loop's counters.
	loadDelay, multiplyDelay, divideDelay, carriedDelay = 4, 3, 12, 16
)

// A timing is what is known of a value of the block at hand.
type timing struct {
	ready    int32 // the cycle
	position int32 // twice its index, or one more to follow the value there
	isLink   bool  // only the next operation of its chain needs it
}

type chains struct {
	block           *ssa.Block
	timings         []timing // by ID
	links, operands []*ssa.Value
}

func isAssociative(v *ssa.Value) bool {
	return v.Op == ssa.Binary && !ssa.IsFloat(v.Kind) && (v.Operator == regcode.Add || v.Operator >= regcode.And && v.Operator <= regcode.Xor)
}

func continues(v, link *ssa.Value) bool {
	return isAssociative(v) && link.Applies(v.Operator) && link.Block == v.Block
}

func hasChain(b *ssa.Block) bool {
	return slices.ContainsFunc(b.Values, func(v *ssa.Value) bool {
		return isAssociative(v) && (continues(v, v.Args[0]) || continues(v, v.Args[1]))
	}) &&
		!slices.ContainsFunc(b.Values, func(v *ssa.Value) bool { return v.Op.IsCall() || v.Op.IsRoutine() })
}

func shortenChains(o *Optimizer) {
	if !slices.ContainsFunc(o.Blocks, hasChain) {
		return
	}
	needs, c := o.needCounts(), chains{timings: make([]timing, o.ValueCount())}
	for _, b := range o.Blocks {
		if !hasChain(b) {
			continue
		}
		for i, v := range b.Values {
			c.timings[v.ID].position = int32(2 * i)
			for _, arg := range v.Args {
				if continues(v, arg) && needs[arg.ID] == 1 {
					c.timings[arg.ID].isLink = true
				}
			}
		}
		c.block = b
		for _, v := range b.Values {
			if c.time(v); isAssociative(v) && !c.timings[v.ID].isLink {
				c.shorten(v)
			}
		}
		slices.SortStableFunc(b.Values, c.byPosition)
	}
}

func (c *chains) byPosition(a, b *ssa.Value) int { return cmp.Compare(c.position(a), c.position(b)) }

func (c *chains) position(v *ssa.Value) int32 {
	if v.Block != c.block || v.Op == ssa.Phi {
		return -1
	}
	return c.timings[v.ID].position
}

func (c *chains) ready(v *ssa.Value) int32 {
	switch l := c.block.Loop; {
	case v.Op == ssa.Phi && l != nil && l.Contains(v.Block) && stepOf(l, v) == nil:
		return carriedDelay
	case v.Block != c.block:
		return 0
	}
	return c.timings[v.ID].ready
}

func (c *chains) time(v *ssa.Value) {
	start, delay := int32(0), int32(1)
	for _, arg := range v.Args {
		start = max(start, c.ready(arg))
	}
	switch {
	case v.Op.Has(ssa.Reads) || v.Op == ssa.UnsafeLoad:
		delay = loadDelay
	case v.Operator == regcode.Mul || v.Operator == regcode.MulHigh:
		delay = multiplyDelay
	case v.Divides():
		delay = divideDelay
	}
	c.timings[v.ID].ready = start + delay
}

func (c *chains) collect(v *ssa.Value) {
	for _, arg := range v.Args {
		if c.timings[arg.ID].isLink && len(c.links) < maxChain-2 {
			c.links = append(c.links, arg)
			c.collect(arg)
		} else {
			c.operands = append(c.operands, arg)
		}
	}
}

// shorten takes the operands of the chain that ends in last in the order in which they are ready, if that ends it sooner.
func (c *chains) shorten(last *ssa.Value) {
	c.links, c.operands = c.links[:0], c.operands[:0]
	c.collect(last)
	operands := c.operands
	slices.SortStableFunc(operands, func(a, b *ssa.Value) int { return cmp.Or(cmp.Compare(c.ready(a), c.ready(b)), c.byPosition(a, b)) })
	if i := slices.IndexFunc(operands, func(v *ssa.Value) bool { return v.Op != ssa.Const }); i > 0 { // a constant can only come second
		operands[0], operands[i] = operands[i], operands[0]
	}
	end := c.ready(operands[0])
	for _, v := range operands[1:] {
		end = max(end, c.ready(v)) + 1
	}
	if end >= c.ready(last) {
		return
	}
	// The links keep their order, and each follows at once the later of its arguments.
	slices.SortFunc(c.links, c.byPosition)
	sum, at := operands[0], max(c.position(c.links[0])-1, c.position(operands[0]))
	for i, link := range append(c.links, last) {
		link.Args[0], link.Args[1] = sum, operands[i+1]
		if sum, at = link, max(at, c.position(operands[i+1]))|1; link != last {
			c.timings[link.ID].position = at
		}
		c.time(link)
	}
}
