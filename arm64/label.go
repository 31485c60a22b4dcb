// Labels, and the reach of branches.
//
// A conditional branch reaches 1 MiB, and cannot grow once Size has been asked for. So a long method has
// islands: the branches that still wait for their labels go there, and on by a jump that reaches 128 MiB.

package arm64

import (
	"encoding/binary"
	"errors"

	"github.com/lungo-vm/lungo/jit/masm"
)

const (
	// The number of bits in a distance, which counts instructions.
	conditionalBits = 19
	jumpBits        = 26

	// islandInterval leaves room for an island as long as the code before it, with half the reach to spare.
	islandInterval = 256 << 10
)

// reaches reports whether a distance in bytes fits in a field of so many bits.
func reaches(distance int, bits uint) bool {
	return distance >= -instructionSize<<(bits-1) && distance < instructionSize<<(bits-1)
}

// distanceField returns the low bits of a distance, in instructions.
func distanceField(distance int, bits uint) uint32 {
	return uint32(distance/instructionSize) & (1<<bits - 1)
}

// A fixup is a branch that is to go to a label.
type fixup struct {
	at          int32
	label       masm.Label
	conditional bool
}

// pending is what End has to resolve.
type pending struct {
	fixups     []fixup
	nextIsland int // the position by which it must start
	settled    int // how many fixups came before the last island
}

// refer makes the last instruction a fixup.
func (a *Assembler) refer(l masm.Label, conditional bool) {
	a.fixups = append(a.fixups, fixup{int32(len(a.Code) - instructionSize), l, conditional})
}

// reserve makes sure that no island comes between the next so many instructions.
func (a *Assembler) reserve(instructions int) {
	if len(a.Code)+instructions*instructionSize > a.nextIsland {
		a.emitIsland(instructions)
	}
}

func (a *Assembler) emitIsland(reserved int) {
	a.nextIsland += 3 * islandInterval // out of the way of the island itself
	past, end := a.NewLabel(), len(a.fixups)
	a.Jump(past)
	for i := a.settled; i < end; i++ {
		f := a.fixups[i]
		if _, bound := a.Position(f.label); f.conditional && !bound {
			relay := a.NewLabel()
			a.fixups[i].label = relay
			a.Bind(relay)
			a.Jump(f.label)
		}
	}
	a.Bind(past)
	a.settled, a.nextIsland = len(a.fixups), len(a.Code)+max(islandInterval, reserved*instructionSize)
}

func (a *Assembler) resolve() error {
	for _, f := range a.fixups {
		bits, position := uint(jumpBits), 0
		if f.conditional {
			bits, position = conditionalBits, 5
		}
		target, bound := a.Position(f.label)
		distance := int(target - f.at)
		switch {
		case !bound:
			return masm.ErrUnbound
		case !reaches(distance, bits):
			return errors.New("arm64: the code is too long for its branches")
		}
		word := a.Code[f.at:]
		binary.LittleEndian.PutUint32(word, binary.LittleEndian.Uint32(word)|distanceField(distance, bits)<<position)
	}
	return nil
}
