#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// Go cannot walk past a function that sets SP, so the two that do stand apart from the one that calls.

// func leaf()
TEXT ·leaf(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ BP, context_FP(R14)
	MOVQ SP, context_SP(R14)
	MOVQ context_GoFP(R14), BP
	MOVQ context_GoSP(R14), SP
	JMP ·callLeaf(SB)

// The frame is where the callee may spill its arguments.
// func callLeaf(c *thread.Context, s Service)
TEXT ·callLeaf(SB), NOSPLIT, $80-24
	NO_LOCAL_POINTERS
	MOVQ BX, AX
	MOVQ SI, BX
	MOVQ DI, CX
	MOVQ R8, DI
	MOVQ R9, SI
	MOVQ R10, R8
	MOVQ R11, R9
	MOVQ (TLS), R14
	XORPS X15, X15
	MOVQ (DX), R12
	CALL R12
	MOVQ c+0(FP), R14
	RET ·leafReturned(SB)

// func leafReturned()
TEXT ·leafReturned(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ SP, context_GoSP(R14)
	MOVQ BP, context_GoFP(R14)
	MOVQ context_Base(R14), R15
	MOVQ context_FP(R14), BP
	MOVQ context_SP(R14), SP
	RET

// func LeafAddress() uintptr
TEXT ·LeafAddress(SB), NOSPLIT, $0-8
	LEAQ ·leaf(SB), AX
	MOVQ AX, ret+0(FP)
	RET
