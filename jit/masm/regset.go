// Sets of registers.

package masm

import (
	"iter"
	"math/bits"
)

// A RegSet is a set of registers.
type RegSet uint64

// Temporaries has the three general ones.
const Temporaries RegSet = 1<<T0 | 1<<T1 | 1<<T2

// Files returns the general and the floating-point registers that a compiler may keep values in.
func Files(a Assembler) (general, float RegSet) {
	generalCount, floatCount := a.Registers()
	return (1<<generalCount - 1) << FirstGeneral, (1<<floatCount - 1) << FirstFloat
}

// Has reports whether r is in s.
func (s RegSet) Has(r Reg) bool { return s&(1<<r) != 0 }

// With returns s with r.
func (s RegSet) With(r Reg) RegSet { return s | 1<<r }

// Without returns s without r.
func (s RegSet) Without(r Reg) RegSet { return s &^ (1 << r) }

// First returns the lowest register of s, which must not be empty.
func (s RegSet) First() Reg { return Reg(bits.TrailingZeros64(uint64(s))) }

// Count returns the size of s.
func (s RegSet) Count() int { return bits.OnesCount64(uint64(s)) }

// All yields the registers of s in order.
func (s RegSet) All() iter.Seq[Reg] {
	return func(yield func(Reg) bool) {
		for ; s != 0 && yield(s.First()); s &= s - 1 {
		}
	}
}
