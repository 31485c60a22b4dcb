// The digests, and of them SHA-1 and SHA-256, which processors have instructions for.

package routine

import (
	"math"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A digest is a subclass of DigestBase.
type digest struct {
	className, state string // and the descriptor of its field of that name
	blockSize        int
	needs            func(*coder) bool
	// compress takes the address of the state, the address and the size of at least one block, and what to return.
	compress func(c *coder, state, data, size, result masm.Reg)
}

func digests() []digest {
	return []digest{
		{"sun/security/provider/SHA2", "[I", 64, has(masm.SHA), compressSHA256},
		{"sun/security/provider/SHA", "[I", 64, has(masm.SHA), compressSHA1},
		{"sun/security/provider/MD5", "[I", 64, func(*coder) bool { return true }, compressMD5},
		{"sun/security/provider/SHA5", "[J", 128, hasVectors, compressSHA512},
	}
}

// run compresses size bytes from index on.
func (d digest) run(c *coder, this, data, size, index masm.Reg) {
	c.checkRange(data, index, size, 0)
	c.open(data, bytes, index)
	c.add(index, index, masm.R(size))
	c.load(this, c.field(this, c.u.Boot.Loaded(d.className), "state", d.state))
	c.open(this, bytes)
	general, float := c.general, c.float // the next digest may have the same
	d.compress(c, this, data, size, index)
	c.general, c.float = general, float
}

// compressOne takes a digest, a byte[] and an index.
func (d digest) compressOne(c *coder) {
	this, data, size, index := c.arg(0), c.arg(1), c.temp(), c.arg(2)
	c.set(size, masm.K(d.blockSize))
	d.run(c, this, data, size, index)
}

// compressMany takes the last index at which a block may start as well, and returns where the next would. It knows the
// digests whose classes are loaded by now. For another, or for much data, the library's own loop comes to compressOne.
func compressMany(c *coder) {
	const maxDigested = maxBytes / 16
	this, data, size, index := c.arg(0), c.arg(1), c.arg(3), c.arg(2)
	c.Binary(regcode.Sub, masm.Int, size, size, masm.R(index))
	c.refuseIf(size, masm.Above, masm.K(maxDigested))
	for _, d := range digests() {
		if class := c.u.Boot.Loaded(d.className); class != nil && d.needs(c) {
			is, isNot := c.NewLabel(), c.NewLabel()
			idiom.TestSubtype(c, this, class, is, isNot, c.refusal)
			c.Bind(is)
			c.and(size, size, masm.K(-d.blockSize))
			c.add(size, size, masm.K(d.blockSize))
			d.run(c, this, data, size, index)
			c.Bind(isNot)
		}
	}
	c.Jump(c.refusal())
}

// message returns registers for the 16 words of a block, and a function that gives them in turn: the next four words first.
func (c *coder) message() func(turn int) [4]masm.Reg {
	w := c.vectors(4)
	return func(turn int) [4]masm.Reg { return [4]masm.Reg{w[turn%4], w[(turn+1)%4], w[(turn+2)%4], w[(turn+3)%4]} }
}

func (c *coder) copyBlock(dst, src masm.Reg) { c.lanewise(masm.VOr, oneBlock, dst, src, src) }

func compressSHA1(c *coder, state, data, size, result masm.Reg) {
	const turns = 20
	wordOrder, laneOrder := eachInt, [block]int8{}
	for i := range laneOrder {
		if laneOrder[i] = int8(i); c.SHA1Reverses() {
			wordOrder[i], laneOrder[i] = wholeBlock[i], wholeBlock[eachInt[i]]
		}
	}
	order, lanes, words := c.blockOf(wordOrder), c.blockOf(laneOrder), c.message()
	abcd, e, oldABCD, oldE, k, spare := c.vector(), c.vector(), c.vector(), c.vector(), c.vector(), c.vector()
	var constants [4][4]uint32
	for stage, n := range []float64{2, 3, 5, 10} {
		root := uint32(math.Sqrt(n) * (1 << 30))
		constants[stage] = [4]uint32{root, root, root, root}
	}
	c.LoadAddress(t1, c.constants(constants))
	c.loadShuffled(abcd, masm.At(state, 0), lanes)
	c.loadShuffled(oldE, masm.At(state, block), lanes)
	next := c.here()
	c.copyBlock(oldABCD, abcd)
	c.rotate(masm.FourInts, e, oldE, spare, 2)
	for turn := range turns {
		if turn < 4 {
			c.loadShuffled(words(turn)[0], masm.At(data, int32(turn*block)), order)
		} else {
			c.SHA1Schedule(words(turn))
		}
		stage := turn / (turns / 4)
		if turn%(turns/4) == 0 {
			c.VectorLoad(oneBlock, k, masm.At(t1, int32(stage*block)))
		}
		c.SHA1Rounds(stage, abcd, e, words(turn)[0], k, spare)
	}
	c.rotate(masm.FourInts, e, e, spare, 30)
	c.lanewise(masm.VAdd, masm.FourInts, oldE, oldE, e)
	c.lanewise(masm.VAdd, masm.FourInts, abcd, abcd, oldABCD)
	c.consume(4*block, size, data)
	c.branch(size, regcode.Ne, masm.K(0), next)
	for i, r := range []masm.Reg{abcd, oldE} {
		c.lanewise(masm.VShuffle, oneBlock, r, r, lanes)
		c.VectorStore(shape(ints, block>>(2*i)), masm.At(state, int32(i*block)), r)
	}
	c.finish(masm.R(result))
}

// cubeRoots returns the first 64 bits of the fractions of the cube roots of the first primes.
func cubeRoots(count int) (fractions []uint64) {
	for n := 2; len(fractions) < count; n++ {
		divisor := 2
		for n%divisor != 0 {
			divisor++
		}
		if divisor == n {
			// A step of Newton's method, with an exact residue, gives the bits that a float64 lacks.
			root := math.Cbrt(float64(n))
			square := float64(root * root)
			residue := math.FMA(-square, root, float64(n)) - math.FMA(root, root, -square)*root
			fractions = append(fractions, uint64(root*(1<<52))<<12+uint64(int64(math.Floor(residue/(3*square)*(1<<64)))))
		}
	}
	return fractions
}

func sha256Constants() (constants []uint32) {
	for _, fraction := range cubeRoots(64) {
		constants = append(constants, uint32(fraction>>32))
	}
	return constants
}

func compressSHA256(c *coder, state, data, size, result masm.Reg) {
	const turns = 16
	order, words, sums := c.blockOf(eachInt), c.message(), c.vector()
	halves, old := [2]masm.Reg{c.vector(), c.vector()}, [2]masm.Reg{c.vector(), c.vector()}
	c.LoadAddress(t1, c.constants(sha256Constants()))
	for i, r := range halves {
		c.VectorLoad(oneBlock, r, masm.At(state, int32(i*block)))
	}
	c.SHA256Arrange(false, halves[0], halves[1])
	next := c.here()
	for i, r := range halves {
		c.copyBlock(old[i], r)
	}
	for turn := range turns {
		if turn < 4 {
			c.loadShuffled(words(turn)[0], masm.At(data, int32(turn*block)), order)
		} else {
			c.SHA256Schedule(words(turn))
		}
		c.Lanewise(masm.VAdd, masm.FourInts, sums, masm.R(words(turn)[0]), masm.M(masm.At(t1, int32(turn*block))))
		c.SHA256Rounds(halves[0], halves[1], sums)
	}
	for i, r := range halves {
		c.lanewise(masm.VAdd, masm.FourInts, r, r, old[i])
	}
	c.consume(4*block, size, data)
	c.branch(size, regcode.Ne, masm.K(0), next)
	c.SHA256Arrange(true, halves[0], halves[1])
	for i, r := range halves {
		c.VectorStore(oneBlock, masm.At(state, int32(i*block)), r)
	}
	c.finish(masm.R(result))
}
