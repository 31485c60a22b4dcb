// Shorthand for vectors, and the two shapes of loop that most routines have.
//
// A load may run past either end of an array, since the heap can be read for meta.Overread bytes beyond its own. A store never does.

package routine

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// The kinds of lanes.
const (
	bytes, shorts, ints, longs = classfile.Byte, classfile.Short, masm.Int, masm.Long
)

const (
	block = masm.BlockBytes
	// maxWidth leaves out the widest vectors, which slow some processors down for longer than a routine runs.
	maxWidth     = 32
	widestVector = 64
	unrolled     = 4 // vectors in a trip of a long loop
)

func hasVectors(c *coder) bool { return c.width > 0 }

// shape returns that of a vector of so many bytes.
func shape(lane masm.Kind, size int) masm.Shape {
	return masm.Shape{Lane: lane, Lanes: size / lane.Size()}
}

// lanewise applies an operation to registers.
func (c *coder) lanewise(op masm.VectorOp, s masm.Shape, dst masm.Reg, sources ...masm.Reg) {
	operands := make([]masm.Operand, len(sources))
	for i, r := range sources {
		operands[i] = masm.R(r)
	}
	c.Lanewise(op, s, dst, operands...)
}

// loadLanes fills a vector of shape s from elements of the given kind, which may be narrower. A Boolean is an unsigned byte.
func (c *coder) loadLanes(element masm.Kind, s masm.Shape, dst masm.Reg, src masm.Mem) {
	op := [...]masm.VectorOp{masm.NoVectorOp, masm.VWiden, masm.VWiden4}[s.Lane.Shift()-element.Shift()]
	if op == masm.NoVectorOp {
		c.VectorLoad(s, dst, src)
		return
	}
	if element == classfile.Boolean || element == classfile.Char {
		op += masm.VWidenUnsigned - masm.VWiden
	}
	c.Lanewise(op, shape(s.Lane, max(s.Bytes(), block)), dst, masm.M(src))
}

// foldLanes leaves the sum of a vector of ints or longs in its first lane.
func (c *coder) foldLanes(s masm.Shape, vector, spare masm.Reg) {
	for s.Lanes > 1 {
		c.lanewise(masm.VUpper, s, spare, vector)
		s.Lanes /= 2
		c.lanewise(masm.VAdd, s, vector, vector, spare)
	}
}

// sumLanes moves that on to a general register.
func (c *coder) sumLanes(s masm.Shape, dst, vector, spare masm.Reg) {
	c.foldLanes(s, vector, spare)
	c.FirstLane(s.Lane, dst, vector)
}

// rotate rotates each lane to the left. It may overwrite spare.
func (c *coder) rotate(s masm.Shape, dst, src, spare masm.Reg, distance int) {
	if c.HasVector(masm.VRotate, s.Lane) {
		c.Lanewise(masm.VRotate, s, dst, masm.R(src), masm.K(distance))
		return
	}
	c.Lanewise(masm.VUshr, s, spare, masm.R(src), masm.K(8*s.Lane.Size()-distance))
	c.Lanewise(masm.VShl, s, dst, masm.R(src), masm.K(distance))
	c.lanewise(masm.VOr, s, dst, dst, spare)
}

// inEachLane returns a new register whose every lane is n.
func (c *coder) inEachLane(lane masm.Kind, n int) masm.Reg {
	r := c.vector()
	c.Broadcast(shape(lane, c.width), r, masm.K(n))
	return r
}

// bitsPerLane returns how many bits MaskBits gives for a lane, as a power of two.
func (c *coder) bitsPerLane(lane masm.Kind) uint8 { return lane.Shift() + uint8(c.BitsPerMaskByte()/2) }

// allBits returns what MaskBits gives for a full mask, and the kind to compare that as.
func (c *coder) allBits(s masm.Shape) (masm.Operand, masm.Kind) {
	n := s.Bytes() * c.BitsPerMaskByte()
	if n > 32 {
		return masm.K(-1), masm.Long
	}
	return masm.K(1<<n - 1), masm.Int
}

// unlessFull jumps unless a mask has every lane. It leaves the mask's bits in T0.
func (c *coder) unlessFull(s masm.Shape, mask masm.Reg, to masm.Label) {
	all, kind := c.allBits(s)
	c.MaskBits(s, t0, mask)
	c.Branch(regcode.Ne, kind, masm.R(t0), all, to)
}

// firstLane turns the bits of a mask into the number of its first lane.
func (c *coder) firstLane(lane masm.Kind, dst, bits masm.Reg) {
	c.Unary(regcode.TrailingZeros, masm.Long, dst, bits)
	c.right(dst, dst, c.bitsPerLane(lane))
}

func (c *coder) invert(r masm.Reg) { c.Binary(regcode.Xor, masm.Long, r, r, masm.K(-1)) }

// A search is for the first lane that a mask has, or the first that it lacks.
type search struct {
	lane    masm.Kind
	lacking bool
	start   masm.Reg // of the elements that loads are to be aligned for
	prepare func(masm.Shape)
	mask    func(s masm.Shape, dst masm.Reg, k cursor)
}

// scan searches count elements. It leaves by found, with the index in T0, or by missing.
// The first block is tried on its own, so that a short search never uses wide vectors.
func (c *coder) scan(s search, count masm.Reg, found, missing func()) {
	const index, limit = t1, t2
	first, wide, mask, other := shape(s.lane, block), shape(s.lane, c.width), c.vector(), c.vector()
	none, located, long := c.NewLabel(), c.NewLabel(), c.NewLabel()
	prepare := func(at masm.Shape) {
		if s.prepare != nil {
			s.prepare(at)
		}
	}
	ifAny := func(to masm.Label) {
		if s.lacking {
			c.unlessFull(wide, mask, to)
		} else {
			c.MaskBits(wide, t0, mask)
			c.branch(t0, regcode.Ne, masm.K(0), to)
		}
	}

	prepare(first)
	s.mask(first, mask, cursor{})
	if c.MaskBits(first, t0, mask); s.lacking {
		c.invert(t0)
	} else if c.BitsPerMaskByte() == 1 {
		c.Binary(regcode.Or, masm.Int, t0, t0, masm.K(1<<block)) // stands for the lane after the last
	}
	c.firstLane(s.lane, t0, t0)
	c.when(t0, masm.AboveOrEqual, masm.R(count), func() {
		c.Bind(none)
		missing()
	})
	c.when(t0, masm.Below, masm.K(first.Lanes), found)

	c.refuseIf(count, masm.Above, masm.K(maxBytes/s.lane.Size()))
	prepare(wide)
	c.set(index, masm.K(first.Lanes))
	c.branch(count, masm.Above, masm.K(2*unrolled*wide.Lanes), long)
	next := c.here()
	s.mask(wide, mask, cursor{index, 0})
	ifAny(located)
	c.add(index, index, masm.K(wide.Lanes))
	c.branch(index, masm.Below, masm.R(count), next)
	c.EndVectors()
	missing()

	if c.Bind(located); s.lacking {
		c.invert(t0)
	}
	c.EndVectors()
	c.firstLane(s.lane, t0, t0)
	c.add(t0, t0, masm.R(index))
	c.branch(t0, masm.AboveOrEqual, masm.R(count), none)
	found()

	c.Bind(long)
	s.mask(wide, mask, cursor{index, 0})
	ifAny(located)
	c.add(index, index, masm.K(wide.Lanes))
	c.LoadAddress(t0, cursor{index, 0}.in(s.start, s.lane))
	c.and(t0, t0, masm.K(c.width-1))
	c.right(t0, t0, s.lane.Shift())
	c.sub(index, index, masm.R(t0))
	c.add(limit, count, masm.K(-unrolled*wide.Lanes))
	trip, combine := c.loop(), masm.VOr
	if s.lacking {
		combine = masm.VAnd
	}
	s.mask(wide, mask, cursor{index, 0})
	for i := 1; i < unrolled; i++ {
		s.mask(wide, other, cursor{index, i * wide.Lanes})
		c.lanewise(combine, wide, mask, mask, other)
	}
	ifAny(next)
	c.add(index, index, masm.K(unrolled*wide.Lanes))
	c.branch(index, masm.Below, masm.R(limit), trip)
	c.Jump(next)
}

// cover takes steps over count elements, in order, with T1 for the index. It takes the largest size of step that fits,
// and the last step overlaps the one before. It leaves by done, which is told the size, or falls through with T1 at zero if no size fits.
func (c *coder) cover(count masm.Reg, sizes []int, step func(size int, k cursor), done func(size int)) {
	const index, last = t1, t2
	c.set(index, masm.K(0))
	starts, none := make([]masm.Label, len(sizes)), c.NewLabel()
	for i, size := range sizes { // each takes one jump
		starts[i] = c.NewLabel()
		c.branch(count, masm.AboveOrEqual, masm.K(size), starts[i])
	}
	c.Jump(none)
	for i, size := range sizes {
		c.Bind(starts[i])
		c.add(last, count, masm.K(-size))
		next := c.here()
		if step(size, cursor{index, 0}); i == 0 {
			c.add(index, index, masm.K(size))
			c.branch(index, masm.Below, masm.R(last), next)
		}
		c.set(index, masm.R(last))
		step(size, cursor{index, 0})
		done(size)
	}
	c.Bind(none)
}

// halves lists the powers of two from most down to least.
func halves(most, least int) (sizes []int) {
	for ; most >= least; most /= 2 {
		sizes = append(sizes, most)
	}
	return sizes
}
