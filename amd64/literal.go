// The constants of the floating-point registers, which lie after the code.

package amd64

import (
	"encoding/binary"

	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"github.com/lungo-vm/lungo/jit/masm"
)

// A literal is a word, repeated to fill so many bytes.
type literal struct {
	word  int64
	bytes int
}

const wordBytes = 8

// pool holds the literals of one piece of code.
type pool struct {
	literals []literal // in the order of their first use
	labelOf  map[literal]masm.Label
}

func (p *pool) forgetLiterals() {
	if len(p.literals) > 0 {
		p.literals = p.literals[:0]
		clear(p.labelOf)
	}
}

// literal returns the place of a word that is repeated to fill at least so many bytes.
func (a *Assembler) literal(word int64, bytes int) place {
	l := literal{word, max(bytes, wordBytes)}
	if a.labelOf[l] == 0 {
		a.labelOf[l], a.literals = a.NewLabel(), append(a.literals, l)
	}
	return place{mem: besideCode, isMem: true, literal: a.labelOf[l]}
}

// besideCode is encoded as an address relative to the next instruction is, but for the mode in ModRM.
var besideCode = masm.Mem{Base: masm.FP, Disp: farAway}

// referBesideCode turns the address just emitted, which is besideCode, into that of l. An immediate of the given size is still to come.
func (a *Assembler) referBesideCode(l masm.Label, immediateSize int) {
	const modeBits = 0xc0
	a.Code[len(a.Code)-targetSize-1] &^= modeBits
	a.refer(l, false)
	a.fixups[len(a.fixups)-1].rest = uint8(immediateSize)
}

func (a *Assembler) loadLiteral(dst masm.Reg, word int64) {
	a.emit(x86.AMOVSD, mem(besideCode), reg(dst))
	a.referBesideCode(a.literal(word, wordBytes).literal, 0)
}

// emitLiterals puts the largest first, so that none crosses a cache line.
func (a *Assembler) emitLiterals() {
	for bytes := zmmBytes; bytes >= wordBytes; bytes /= 2 {
		for _, l := range a.literals {
			if l.bytes != bytes {
				continue
			}
			a.align(bytes)
			a.Bind(a.labelOf[l])
			for range bytes / wordBytes {
				a.Code = binary.LittleEndian.AppendUint64(a.Code, uint64(l.word))
			}
		}
	}
	a.forgetLiterals()
}
