#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// func leaf()
TEXT ·leaf(SB), NOSPLIT|NOFRAME, $0-0
	MOVD R26, context_FP(R25)
	MOVD R23, context_SP(R25)
	MOVD context_GoLink(R25), R30
	JMP ·callLeaf(SB)

// The frame is where the callee may spill its arguments.
// func callLeaf(c *thread.Context, s Service)
TEXT ·callLeaf(SB), NOSPLIT, $80-24
	NO_LOCAL_POINTERS
	MOVD R2, R26
	MOVD R3, R0
	MOVD R4, R1
	MOVD R5, R2
	MOVD R6, R3
	MOVD R7, R4
	MOVD R8, R5
	MOVD R9, R6
	MOVD (R26), R16
	CALL (R16)
	MOVD c+0(FP), R25
	RET ·leafReturned(SB)

// func leafReturned()
TEXT ·leafReturned(SB), NOSPLIT|NOFRAME, $0-0
	MOVD context_Base(R25), R24
	MOVD context_FP(R25), R26
	MOVD context_SP(R25), R23
	MOVD.P 8(R23), R30
	RET

// func LeafAddress() uintptr
TEXT ·LeafAddress(SB), NOSPLIT, $0-8
	MOVD $·leaf(SB), R0
	MOVD R0, ret+0(FP)
	RET
