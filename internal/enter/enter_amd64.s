#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// Machine code keeps the Context in R14, the base in R15 and the frame in BP.
// Go's ABI0 restores R14 and X15 by itself.

// func Run(c *thread.Context, s Service)
TEXT ·Run(SB), NOSPLIT|NOFRAME, $0-24
	MOVQ c+0(FP), R14
	MOVQ context_Resume(R14), AX
	TESTQ AX, AX
	JZ done
	MOVQ SP, context_GoSP(R14) // anew each time, since the goroutine's stack may have moved
	MOVQ BP, context_GoFP(R14)
	MOVQ context_Base(R14), R15
	MOVQ context_FP(R14), BP
	MOVQ context_SP(R14), SP
	JMP AX

done:
	RET

// func exit()
TEXT ·exit(SB), NOSPLIT|NOFRAME, $0-0
	MOVQ BP, context_FP(R14)
	MOVQ SP, context_SP(R14)
	MOVQ context_GoFP(R14), BP
	MOVQ context_GoSP(R14), SP
	JMP ·served(SB)

// func served(c *thread.Context, s Service)
TEXT ·served(SB), 0, $16-24
	NO_LOCAL_POINTERS
	MOVQ s_itable+8(FP), AX
	MOVQ s_data+16(FP), BX
	MOVQ AX, 0(SP)
	MOVQ BX, 8(SP)
	CALL ·serve(SB)
	RET ·Run(SB)

// func ExitAddress() uintptr
TEXT ·ExitAddress(SB), NOSPLIT, $0-8
	LEAQ ·exit(SB), AX
	MOVQ AX, ret+0(FP)
	RET
