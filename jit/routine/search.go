// Searching strings.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// indexOfChar takes the bytes of a string, a character, and the range to search.
func indexOfChar(encoding masm.Kind) func(*coder) {
	return func(c *coder) {
		value, char, from, count, wanted, empty := c.arg(0), c.arg(1), c.arg(2), c.arg(3), c.vector(), c.NewLabel()
		c.Branch(regcode.Ge, masm.Int, masm.R(from), masm.R(count), empty)
		c.chars(t0, value, encoding)
		c.refuseIf(count, masm.Above, masm.R(t0))
		c.refuseIf(from, masm.Above, masm.R(t0))
		c.refuseIf(char, masm.AboveOrEqual, masm.K(1<<(8*encoding.Size())))
		c.sub(count, count, masm.R(from))
		text := c.open(value, encoding, from)
		c.scan(search{
			lane: masm.LaneOf(encoding), start: text.start,
			prepare: func(s masm.Shape) { c.Broadcast(s, wanted, masm.R(char)) },
			mask: func(s masm.Shape, dst masm.Reg, k cursor) {
				c.Lanewise(masm.VIsEqual, s, dst, masm.R(wanted), masm.M(text.at(k)))
			},
		}, count, func() {
			c.add(t0, t0, masm.R(from))
			c.Return()
		}, c.returns(-1))
		c.Bind(empty)
		c.finish(masm.K(-1))
	}
}

// firstNegative searches the range of a byte[] that the arguments give.
func (c *coder) firstNegative(found, missing func()) {
	array, from, count, zero := c.arg(0), c.arg(1), c.arg(2), c.inEachLane(bytes, 0)
	c.checkRange(array, from, count, 0)
	text := c.open(array, bytes, from)
	c.scan(search{lane: bytes, start: text.start, mask: func(s masm.Shape, dst masm.Reg, k cursor) {
		c.Lanewise(masm.VIsGreater, s, dst, masm.R(zero), masm.M(text.at(k)))
	}}, count, found, missing)
}

func countPositives(c *coder) { c.firstNegative(c.Return, func() { c.finish(masm.R(c.arg(2))) }) }
func hasNegatives(c *coder)   { c.firstNegative(c.returns(1), c.returns(0)) }

// indexOf takes the bytes of a text and of a pattern, in the given encodings.
func indexOf(ofText, ofPattern masm.Kind) func(*coder) {
	return func(c *coder) {
		text, pattern, textLength, patternLength, from := c.array(0), c.array(1), c.temp(), c.temp(), c.temp()
		c.chars(textLength, text, ofText)
		c.chars(patternLength, pattern, ofPattern)
		c.when(patternLength, regcode.Eq, masm.K(0), c.returns(0))
		c.set(from, masm.K(0))
		c.find(c.open(text, ofText), c.open(pattern, ofPattern), textLength, patternLength, from)
	}
}

// indexOfFrom is indexOf with a length after each, and then where to start.
func indexOfFrom(ofText, ofPattern masm.Kind) func(*coder) {
	return func(c *coder) {
		text, textLength, pattern, patternLength, from := c.array(0), c.arg(1), c.arg(2), c.arg(3), c.arg(4)
		c.chars(t0, text, ofText)
		c.refuseIf(textLength, masm.Above, masm.R(t0))
		c.refuseIf(from, masm.Above, masm.R(textLength))
		c.chars(t0, pattern, ofPattern)
		c.add(t1, patternLength, masm.K(-1))
		c.refuseIf(t1, masm.AboveOrEqual, masm.R(t0))
		c.find(c.open(text, ofText), c.open(pattern, ofPattern), textLength, patternLength, from)
	}
}

// find returns where a pattern, which is not empty, first occurs from index on. It compares
// the whole of it only where its first and last characters match, and refuses if that happens too often.
func (c *coder) find(text, pattern run, limit, length, index masm.Reg) {
	lane, general, float := masm.LaneOf(text.element), c.general, c.float
	c.sub(t0, limit, masm.R(index))
	c.sub(limit, limit, masm.R(length)) // the last place where it fits
	if c.width > block {
		c.when(t0, masm.BelowOrEqual, masm.K(2*block/lane.Size()), func() { c.findBy(shape(lane, block), text, pattern, limit, length, index) })
	}
	c.general, c.float = general, float
	c.refuseIf(t0, masm.Above, masm.K(maxBytes/lane.Size()))
	c.findBy(shape(lane, c.width), text, pattern, limit, length, index)
}

// findBy is find with vectors of one shape, up to and including the place at limit.
func (c *coder) findBy(s masm.Shape, text, pattern run, limit, length, index masm.Reg) {
	ends, candidates, budget := run{c.temp(), text.element}, c.temp(), c.temp()
	first, last, mask, other := c.vector(), c.vector(), c.vector(), c.vector()
	missing, some, exhausted := c.NewLabel(), c.NewLabel(), c.NewLabel()
	endVectors := func() {
		if s.Bytes() > block {
			c.EndVectors()
		}
	}
	c.branch(index, regcode.Gt, masm.R(limit), missing)
	c.LoadAddress(ends.start, text.at(cursor{length, -1}))
	for i, k := range []cursor{{}, {length, -1}} {
		r := []masm.Reg{first, last}[i]
		c.loadLanes(pattern.element, shape(s.Lane, block), r, pattern.at(k))
		c.Broadcast(s, r, masm.R(r))
	}
	c.set(budget, masm.K(maxBytes/c.width))

	next := c.here()
	c.Lanewise(masm.VIsEqual, s, mask, masm.R(first), masm.M(text.at(cursor{index, 0})))
	c.Lanewise(masm.VIsEqual, s, other, masm.R(last), masm.M(ends.at(cursor{index, 0})))
	c.lanewise(masm.VAnd, s, mask, mask, other)
	c.MaskBits(s, candidates, mask)
	c.branch(candidates, regcode.Ne, masm.K(0), some)
	advance := c.here()
	c.add(index, index, masm.K(s.Lanes))
	c.branch(index, regcode.Le, masm.R(limit), next)
	c.Bind(missing)
	endVectors()
	c.finish(masm.K(-1))

	const place, matched = t1, t2
	if c.Bind(some); c.bitsPerLane(s.Lane) > 0 { // keep one bit for each lane
		c.set(t0, masm.K(int64(^uint64(0)/(1<<(1<<c.bitsPerLane(s.Lane))-1))))
		c.and(candidates, candidates, masm.R(t0))
	}
	try, differs, same := c.here(), c.NewLabel(), c.NewLabel()
	c.firstLane(s.Lane, place, candidates)
	c.add(place, place, masm.R(index))
	c.branch(place, regcode.Gt, masm.R(limit), missing)
	c.LoadAddress(place, text.at(cursor{place, 0}))
	c.set(matched, masm.K(0))
	compare := c.here()
	c.add(budget, budget, masm.K(-1))
	c.branch(budget, regcode.Eq, masm.K(0), exhausted)
	c.difference(pattern, run{place, text.element}).mask(s, mask, cursor{matched, 0})
	c.unlessFull(s, mask, differs)
	c.add(matched, matched, masm.K(s.Lanes))
	c.branch(matched, masm.Below, masm.R(length), compare)
	c.Bind(differs) // or else T0 is full, and adds to what is enough already
	c.invert(t0)
	c.firstLane(s.Lane, t0, t0)
	c.add(matched, matched, masm.R(t0))
	c.branch(matched, masm.AboveOrEqual, masm.R(length), same)
	c.add(t0, candidates, masm.K(-1))
	c.and(candidates, candidates, masm.R(t0))
	c.branch(candidates, regcode.Ne, masm.K(0), try)
	c.Jump(advance)

	c.Bind(same)
	endVectors()
	c.sub(t0, place, masm.R(text.start))
	c.right(t0, t0, text.element.Shift())
	c.Return()
	c.Bind(exhausted)
	endVectors()
	c.Jump(c.refusal())
}
