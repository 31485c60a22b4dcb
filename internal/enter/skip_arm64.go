// Stepping over an access to memory that has faulted.

package enter

import "github.com/lungo-vm/lungo/mmap"

// savedState is the start of the kernel's ucontext.
type savedState struct {
	_         [23]uint64
	registers [32]uint64 // the last is SP
	pc        mmap.Addr
}

// skipAccess runs in the signal handler. A load gives zero, since the code may rely on the
// range of what it loads, and an exclusive store succeeds, since the code would try again.
//
//go:nosplit
func skipAccess(s *savedState) {
	const (
		exclusiveMask, exclusive = 0x3f200000, 0x08000000 // with the acquiring loads and the releasing stores
		generalMask, general     = 0x3e000000, 0x38000000 // of one general register
		loads, ordered, zero     = 1 << 22, 1 << 23, 31
	)
	word, result := *mmap.At[uint32](s.pc), uint32(zero)
	switch isExclusive := word&exclusiveMask == exclusive; {
	case isExclusive && word&loads != 0, word&generalMask == general && word&(loads|loads<<1) != 0:
		result = word & 31
	case isExclusive && word&ordered == 0:
		result = word >> 16 & 31
	}
	if s.pc += 4; result != zero {
		s.registers[result] = 0
	}
}
