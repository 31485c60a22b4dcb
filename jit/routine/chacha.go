// ChaCha20, as RFC 8439 has it. The state of a block of keystream is four rows of four ints,
// and a vector has the same row of as many consecutive blocks as it has room for.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

const (
	chaChaShift        = 6
	chaChaBlock        = 1 << chaChaShift
	chaChaCounter      = 3 * block // where the state has it
	chaChaDoubleRounds = 10
	// mostSquares makes no more than the 1,024 bytes that the library has room for.
	mostSquares = 4
)

// A keystream makes several blocks at a time, since each step of one waits for the step before.
type keystream struct {
	blockwise
	squares  [][]masm.Reg // each has four rows
	spare    masm.Reg
	shuffles map[int]masm.Reg // that rotate by whole bytes, by distance, where the processor cannot rotate
}

func (c *coder) newKeystream() keystream {
	k := keystream{blockwise: c.broadly(), spare: c.vector(), shuffles: map[int]masm.Reg{}}
	for distance := 8; distance <= 16 && !c.HasVector(masm.VRotate, ints); distance += 8 {
		var order [block]int8
		for i := range order {
			order[i] = int8(i&^3 | (i-distance/8)&3)
		}
		k.shuffles[distance] = c.vector()
		k.setBlocks(k.shuffles[distance], order)
	}
	for range min(c.float.Count()/4, mostSquares) {
		k.squares = append(k.squares, c.vectors(4))
	}
	return k
}

// made returns how many bytes generate makes.
func (k keystream) made() int { return len(k.squares) * 4 * k.size }

// generate stores the blocks from that of the state's counter on. It overwrites T0.
func (k keystream) generate(state, out masm.Reg) {
	s, blocks := shape(ints, k.size), k.size/block
	steps := make([][4]int32, len(k.squares)*blocks)
	for i := range steps {
		steps[i][0] = int32(i)
	}
	firstRow, stepsAt := k.constants([]byte("expand 32-byte k")), k.constants(steps)
	loadRow := func(dst masm.Reg, square, row int) {
		from := masm.At(state, int32(row*block))
		if row == 0 {
			from = firstRow
		}
		if k.BroadcastBlock(s, dst, from); row == chaChaCounter/block {
			k.Lanewise(masm.VAdd, s, dst, masm.R(dst), masm.M(beyond(stepsAt, square*k.size)))
		}
	}
	for i, rows := range k.squares {
		for row, r := range rows {
			loadRow(r, i, row)
		}
	}
	k.set(t0, masm.K(chaChaDoubleRounds))
	next := k.loop()
	k.round(1)
	k.round(-1)
	k.add(t0, t0, masm.K(-1))
	k.branch(t0, regcode.Ne, masm.K(0), next)
	for i, rows := range k.squares {
		for row, r := range rows {
			loadRow(k.spare, i, row)
			k.lanewise(masm.VAdd, s, r, r, k.spare)
			k.scatter(masm.At(out, int32(i*blocks*chaChaBlock+row*block)), chaChaBlock, r, k.spare)
		}
	}
}

// round mixes the columns, and then turns the diagonals into columns, or back if direction is -1.
// The second row is the last to be ready, so the others turn around it.
func (k keystream) round(direction int) {
	const a, b, c, d = 0, 1, 2, 3
	s := shape(ints, k.size)
	for _, step := range [...]struct{ sum, addend, mixed, distance int }{{a, b, d, 16}, {c, d, b, 12}, {a, b, d, 8}, {c, d, b, 7}} {
		for _, rows := range k.squares {
			sum, mixed := rows[step.sum], rows[step.mixed]
			k.lanewise(masm.VAdd, s, sum, sum, rows[step.addend])
			if k.xor(mixed, sum); k.shuffles[step.distance] != masm.NoReg {
				k.lanewise(masm.VShuffle, k.whole(), mixed, mixed, k.shuffles[step.distance])
			} else {
				k.rotate(s, mixed, mixed, k.spare, step.distance)
			}
		}
	}
	for _, rows := range k.squares {
		for _, row := range [...]int{a, c, d} {
			k.TurnBlocks(s, rows[row], rows[row], (row-b)*direction&3)
		}
	}
}

// chaChaBlocks takes the state and a byte[], which it fills as far as it likes, and returns how far that is.
func chaChaBlocks(c *coder) {
	state, out := c.arg(0), c.arg(1)
	c.openAtLeast(state, ints, chaChaBlock/ints.Size())
	c.load(t0, masm.At(state, chaChaCounter)) // a short message ends with the block after that of its key, and is quicker in Java
	c.refuseIf(t0, masm.BelowOrEqual, masm.K(1))
	c.openAtLeast(out, bytes, mostSquares*4*c.broadly().size)
	k := c.newKeystream()
	k.generate(state, out)
	k.end()
	c.finish(masm.K(k.made()))
}

// chaChaTransform takes a cipher and the arguments of a mode. The cipher has the next counter, and the rest of its last
// block in keyStream. Where the library may keep several blocks there, it also has a field for where they end.
func chaChaTransform(c *coder) {
	in, count, out, pad, left := c.arg(1), c.arg(3), c.arg(4), c.arg(2), c.arg(5)
	state, counter, hasLimit := c.temp(), c.temp(), c.method.Class.Field("keyStrLimit") != nil
	c.needScratch()
	c.openBoth(maxBytes / 2)
	c.sub(t0, out, masm.R(in)) // output that runs into its own input depends on the size of the steps
	c.when(t0, regcode.Ne, masm.K(0), func() { c.refuseIf(t0, masm.Below, masm.R(count)) })
	c.set(counter, masm.M(c.own("counter", "J")))
	c.add(t0, counter, masm.R(count))
	c.refuseIf(t0, regcode.Ge, masm.M(c.own("finalCounterValue", "J")))
	c.load(state, c.own("startState", "[I"))
	c.openAtLeast(state, ints, chaChaBlock/ints.Size())

	const used = t2
	c.load(pad, c.own("keyStream", "[B"))
	if c.length(left, pad); hasLimit {
		c.load(t0, c.own("keyStrLimit", "I"))
		c.Binary(regcode.Min, masm.Long, left, left, masm.R(t0))
	}
	c.load(used, c.own("keyStrOffset", "I"))
	c.refuseIf(used, masm.Above, masm.R(left))
	c.sub(left, left, masm.R(used))
	c.open(pad, bytes, used)
	c.when(counter, masm.BelowOrEqual, masm.K(1), func() { c.refuseIf(count, masm.BelowOrEqual, masm.K(chaChaBlock)) }) // as in chaChaBlocks

	k := c.newKeystream()
	c.when(count, masm.BelowOrEqual, masm.R(left), func() {
		c.add(used, used, masm.R(count))
		c.Store(idiom.Bits32, c.own("keyStrOffset", "I"), masm.R(used))
	})
	k.apply(in, out, count, pad, left)
	c.when(count, regcode.Ne, masm.K(0), func() {
		next := c.here()
		c.Store(idiom.Bits32, masm.At(state, chaChaCounter), masm.R(counter))
		c.add(counter, counter, masm.K(k.made()/chaChaBlock))
		c.alignedScratch(pad, k.made())
		k.generate(state, pad)
		c.set(left, masm.K(k.made()))
		k.apply(in, out, count, pad, left)
		c.branch(count, regcode.Ne, masm.K(0), next)

		// The blocks that were not begun are taken back.
		c.right(t0, left, chaChaShift)
		c.sub(counter, counter, masm.R(t0))
		c.Store(idiom.Bits64, c.own("counter", "J"), masm.R(counter))
		c.and(left, left, masm.K(chaChaBlock-1))
		c.load(t0, c.own("keyStream", "[B"))
		for i := int32(0); i < chaChaBlock; i += block {
			c.VectorLoad(oneBlock, k.spare, at(pad, left, i-chaChaBlock))
			c.VectorStore(oneBlock, element(t0, i), k.spare)
		}
		if c.set(t0, masm.K(chaChaBlock)); hasLimit {
			c.Store(idiom.Bits32, c.own("keyStrLimit", "I"), masm.R(t0))
		}
		c.sub(t0, t0, masm.R(left))
		c.Store(idiom.Bits32, c.own("keyStrOffset", "I"), masm.R(t0))
	})
	k.end()
	c.done()
}

// apply encrypts as many of count bytes as the pad has left, and moves all five on. It overwrites the temporaries.
func (k keystream) apply(in, out, count, pad, left masm.Reg) {
	const size = t2
	k.Binary(regcode.Min, masm.Long, size, count, masm.R(left))
	k.sub(count, count, masm.R(size))
	k.sub(left, left, masm.R(size))
	k.while(size, masm.AboveOrEqual, masm.K(k.size), func() {
		k.VectorLoad(k.whole(), k.spare, masm.At(in, 0))
		k.xorFrom(k.spare, masm.At(pad, 0))
		k.VectorStore(k.whole(), masm.At(out, 0), k.spare)
		k.consume(k.size, size, in, out, pad)
	})
	for _, unit := range []masm.Kind{longs, bytes} {
		k.while(size, masm.AboveOrEqual, masm.K(unit.Size()), func() {
			k.Load(masm.Plain(unit), t0, masm.At(in, 0))
			k.Load(masm.Plain(unit), t1, masm.At(pad, 0))
			k.Binary(regcode.Xor, masm.Long, t0, t0, masm.R(t1))
			k.Store(masm.Plain(unit), masm.At(out, 0), masm.R(t0))
			k.consume(unit.Size(), size, in, out, pad)
		})
	}
}
