#include "textflag.h"

// The bits of CTR_EL0 that say that a step is not needed.
#define IDC 28
#define DIC 29

// LINES sets R4 to the size of a cache line, whose logarithm in words is at the given bit of R2, and R3 to the first line.
#define LINES(bit) \
	UBFX $bit, R2, $4, R3 \
	MOVD $4, R4 \
	LSL R3, R4 \
	NEG R4, R3 \
	AND R0, R3

// func synchronizeCaches(start, end Addr)
//
// Data caches behave as if they were indexed by physical address, so the executable view serves for both loops.
// Linux reports the smallest line of any core.
TEXT ·synchronizeCaches(SB), NOSPLIT|NOFRAME, $0-16
	MOVD start+0(FP), R0
	MOVD end+8(FP), R1
	MRS CTR_EL0, R2
	DSB $0xb // ISH: the stores went to another address, and must be complete
	TBNZ $IDC, R2, cleaned
	LINES(16)

clean:
	DC CVAU, R3
	ADD R4, R3
	CMP R1, R3
	BLO clean
	DSB $0xb

cleaned:
	TBNZ $DIC, R2, invalidated
	LINES(0)

invalidate:
	WORD $0xd50b7523 // IC IVAU, R3
	ADD R4, R3
	CMP R1, R3
	BLO invalidate
	DSB $0xb

invalidated:
	ISB $0xf
	RET
