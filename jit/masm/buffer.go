// What every back end keeps while it assembles.

package masm

import (
	"errors"

	"github.com/lungo-vm/lungo/internal/meta"
)

// A Buffer has the code so far, and its labels. A back end embeds it for those methods of Assembler.
type Buffer struct {
	Code   []byte
	Origin meta.Offset

	positions   []int32 // by Label
	relocations []Relocation
}

const unbound = -1

// ErrUnbound is what End gives for code that refers to a label without a position.
var ErrUnbound = errors.New("jump to an unbound label")

// Reset empties b for code that will run at origin, and keeps its memory.
func (b *Buffer) Reset(origin meta.Offset) {
	*b = Buffer{Code: b.Code[:0], Origin: origin, positions: append(b.positions[:0], unbound), relocations: b.relocations[:0]}
}

// Size implements Assembler.
func (b *Buffer) Size() int { return len(b.Code) }

// NewLabel implements Assembler.
func (b *Buffer) NewLabel() Label {
	b.positions = append(b.positions, unbound)
	return Label(len(b.positions) - 1)
}

// Bind implements Assembler.
func (b *Buffer) Bind(l Label) { b.positions[l] = int32(len(b.Code)) }

// Position returns where l is in the code, if it has been bound.
func (b *Buffer) Position(l Label) (at int32, bound bool) {
	return b.positions[l], b.positions[l] != unbound
}

// AddRelocation notes a part of the code that depends on its origin.
func (b *Buffer) AddRelocation(r Relocation) { b.relocations = append(b.relocations, r) }

// Relocations implements Assembler.
func (b *Buffer) Relocations() []Relocation { return b.relocations }
