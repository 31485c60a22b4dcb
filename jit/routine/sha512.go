// SHA-512. The rounds are in general registers, while vectors work out the words that later rounds take.

package routine

import (
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

const (
	sha512Rounds = 80
	sha512Words  = 16 // in a block
)

// The state takes eight registers, so the arguments wait below the return stack. So do two words with their constants added.
const (
	sha512State = -word * (1 + iota)
	sha512Data
	sha512End
	sha512Result
	_
	sha512Sums
)

var twoLongs = masm.Shape{Lane: longs, Lanes: 2}

type sha512 struct {
	*coder
	state     [8]masm.Reg
	constants masm.Reg   // points at those of the next 16 rounds
	words     []masm.Reg // the last 16, in pairs
	spares    []masm.Reg
}

func compressSHA512(c *coder, state, data, size, result masm.Reg) {
	c.needScratch()
	var eachLong [block]int8
	for i := range eachLong {
		eachLong[i] = int8(i ^ (word - 1))
	}
	order, table := c.blockOf(eachLong), c.constants(cubeRoots(sha512Rounds))
	s := sha512{c, [...]masm.Reg{data, size, result, c.temp(), c.temp(), c.temp(), c.temp(), c.temp()}, state, c.vectors(sha512Words / 2), c.vectors(4)}
	c.add(size, size, masm.R(data))
	for i, r := range []masm.Reg{state, data, size, result} {
		c.Store(idiom.Bits64, scratch(int32(sha512State-i*word)), masm.R(r))
	}
	c.set(t1, masm.R(data))
	for i, r := range s.state {
		c.set(r, wordAt(state, masm.NoReg, i))
	}

	nextBlock := c.here()
	for i, r := range s.words {
		c.loadShuffled(r, masm.At(t1, int32(i*block)), order)
	}
	c.LoadAddress(s.constants, table)
	c.Binary(regcode.Xor, masm.Long, t2, s.state[1], masm.R(s.state[2]))
	again := c.loop()
	s.sixteenRounds(true)
	c.advance(sha512Words*word, s.constants)
	c.LoadAddress(t0, beyond(table, (sha512Rounds-sha512Words)*word))
	c.branch(s.constants, masm.Below, masm.R(t0), again)
	s.sixteenRounds(false)

	c.set(t0, masm.M(scratch(sha512State)))
	for i, r := range s.state {
		c.add(r, r, wordAt(t0, masm.NoReg, i))
		c.Store(idiom.Bits64, wordAt(t0, masm.NoReg, i).Mem, masm.R(r))
	}
	c.set(t1, masm.M(scratch(sha512Data)))
	c.advance(sha512Words*word, t1)
	c.Store(idiom.Bits64, scratch(sha512Data), masm.R(t1))
	c.branch(t1, masm.Below, masm.M(scratch(sha512End)), nextBlock)
	c.finish(masm.M(scratch(sha512Result)))
}

func (s sha512) sixteenRounds(schedules bool) {
	for pair, words := range s.words {
		s.Lanewise(masm.VAdd, twoLongs, s.spares[0], masm.R(words), masm.M(masm.At(s.constants, int32(pair*block))))
		s.VectorStore(twoLongs, scratch(sha512Sums), s.spares[0])
		if s.round(2*pair, t1, t2); schedules {
			s.schedule(pair)
		}
		s.round(2*pair+1, t2, t1)
	}
}

// round is given b^c in carried, and leaves a^b in spare, which is that for the next round.
func (s sha512) round(n int, spare, carried masm.Reg) {
	v := func(i int) masm.Reg { return s.state[(i-n)&7] }
	a, b, d, e, f, g, h := v(0), v(1), v(3), v(4), v(5), v(6), v(7)
	xor := func(dst, x, y masm.Reg) { s.Binary(regcode.Xor, masm.Long, dst, x, masm.R(y)) }
	mix := func(x masm.Reg, first int, others ...int) {
		s.Binary(regcode.RotateLeft, masm.Long, t0, x, masm.K(64-first))
		for _, distance := range others {
			s.Binary(regcode.RotateLeft, masm.Long, spare, x, masm.K(64-distance))
			xor(t0, t0, spare)
		}
	}
	s.add(h, h, masm.M(scratch(int32(sha512Sums+n%2*word))))
	xor(spare, f, g)
	s.and(spare, spare, masm.R(e))
	xor(spare, spare, g)
	s.add(h, h, masm.R(spare))
	mix(e, 14, 18, 41)
	s.add(h, h, masm.R(t0))
	s.add(d, d, masm.R(h))
	mix(a, 28, 34, 39)
	xor(spare, a, b)
	s.and(carried, carried, masm.R(spare))
	xor(carried, carried, b)
	s.add(h, h, masm.R(carried))
	s.add(h, h, masm.R(t0))
}

// schedule replaces a pair of words with those that come 16 later.
func (s sha512) schedule(pair int) {
	w := func(i int) masm.Reg { return s.words[(pair+i)%len(s.words)] }
	slid, mixed, part := s.spares[0], s.spares[1], s.spares[2]
	slide := func(i int) { s.Lanewise(masm.VSlide, twoLongs, slid, masm.R(w(i)), masm.R(w(i+1)), masm.K(word)) }
	addMixed := func(x masm.Reg, shift int, rotations ...int) {
		s.Lanewise(masm.VUshr, twoLongs, mixed, masm.R(x), masm.K(shift))
		for _, distance := range rotations {
			s.rotate(twoLongs, part, x, s.spares[3], 64-distance)
			s.singly().xor(mixed, part)
		}
		s.lanewise(masm.VAdd, twoLongs, w(0), w(0), mixed)
	}
	slide(0)
	addMixed(slid, 7, 1, 8)
	slide(4)
	s.lanewise(masm.VAdd, twoLongs, w(0), w(0), slid)
	addMixed(w(7), 6, 19, 61)
}
