// Stepping over an access to memory that has faulted.

package enter

import "github.com/lungo-vm/lungo/mmap"

// savedState is the start of the kernel's ucontext.
type savedState struct {
	_         [5]uint64
	registers [16]uint64 // R8 to R15, then DI, SI, BP, BX, DX, AX, CX and SP
	pc        mmap.Addr
}

// savedOrder has, for each register's number, its index in savedState.registers.
const savedOrder = "\x0d\x0e\x0c\x0b\x0f\x0a\x09\x08\x00\x01\x02\x03\x04\x05\x06\x07"

//go:nosplit
func (s *savedState) next() byte {
	s.pc++
	return *mmap.At[byte](s.pc - 1)
}

// skipAccess runs in the signal handler. A load gives zero, since the code may rely on the range of what it loads.
//
//go:nosplit
func skipAccess(s *savedState) {
	const rexR, plain, after0F, after0F3A = 4, 0, 1, 3
	op, rex, table, fullSize := s.next(), byte(0), byte(plain), mmap.Addr(4)
	for ; op == 0x66 || op == 0xf0 || op == 0xf2 || op == 0xf3 || op&0xf0 == 0x40; op = s.next() {
		if op == 0x66 {
			fullSize = 2
		} else if op&0xf0 == 0x40 {
			rex = op
		}
	}
	switch op {
	case 0xa4, 0xa5, 0xaa, 0xab: // MOVS and STOS have no operands
		return
	case 0xc4: // VEX
		table = s.next() & 31
		s.pc++
		op = s.next()
	case 0x62: // EVEX
		table = s.next() & 7
		s.pc += 2
		op = s.next()
	case 0xc5:
		s.pc++
		table, op = after0F, s.next()
	case 0x0f:
		if table, op = after0F, s.next(); op == 0x38 || op == 0x3a {
			table, op = 2+op>>1&1, s.next()
		}
	}

	modRM := s.next()
	mod, reg, base := modRM>>6, modRM>>3&7, modRM&7
	if base == 4 {
		base = s.next() & 7
	}
	if mod == 1 {
		s.pc++
	} else if mod == 2 || base == 5 {
		s.pc += 4
	}

	switch isPlain := table == plain; {
	case isPlain && (op == 0x8b || op == 0x63), table == after0F && op&^9 == 0xb6:
		s.registers[savedOrder[(reg|rex&rexR<<1)&15]&15] = 0
	case isPlain && (op == 0x69 || op == 0x81 || op == 0xc7 || op == 0xf7 && reg == 0):
		s.pc += fullSize
	case isPlain && (op == 0x6b || op == 0x80 || op == 0x83 || op == 0xc0 || op == 0xc1 || op == 0xc6 || op == 0xf6 && reg == 0),
		table == after0F && (op&^3 == 0x70 || op == 0xc2 || op == 0xc4 || op == 0xc6), table == after0F3A:
		s.pc++
	}
}
