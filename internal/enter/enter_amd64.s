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

// Offsets into the kernel's ucontext and siginfo.
#define SAVED_R14 88
#define SAVED_R15 96
#define SAVED_RIP 168
#define SIGNAL_CODE 8
#define FAULT_ADDRESS 16

// handler is called by the kernel with the signal in DI, its siginfo in SI and the ucontext in DX. It takes
// the interrupted code for a VM's if R15 is the base of a range that has it, and R14 is a Context that agrees.
TEXT ·handler(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	MOVQ SAVED_R15(DX), R8
	MOVQ SAVED_RIP(DX), R9
	LEAQ -const_codeStart(R9), AX
	SUBQ R8, AX
	CMPQ AX, $const_codeSize
	JAE pass
	TESTQ $(const_baseAlignment-1), R8
	JNZ pass
	MOVQ SAVED_R14(DX), R10
	CMPQ context_Base(R10), R8
	JNE pass
	CMPL DI, $const_preemptSignal
	JEQ preempt
	CMPL SIGNAL_CODE(SI), $0 // sent by a process, and so no fault
	JLE pass
	CMPL DI, $const_busSignal
	JNE fault
	MOVQ FAULT_ADDRESS(SI), AX
	SUBQ R8, AX
	CMPQ AX, $const_ownAreas
	JB fault
	MOVB $1, context_Faulted(R10)
	MOVQ $0, context_Limit(R10)
	JMP ·skip(SB)

fault:
	MOVL $const_Fault, context_Request(R10)
	MOVL DI, context_Operand(R10)
	MOVQ R9, context_FaultPC(R10)
	MOVQ FAULT_ADDRESS(SI), AX
	MOVQ AX, context_FaultAddress(R10)
	LEAQ ·exit(SB), AX
	MOVQ AX, SAVED_RIP(DX)
	RET

preempt:
	MOVQ $0, context_Limit(R10)

pass:
	LEAQ ·previousHandlers(SB), AX
	MOVL DI, DI
	MOVQ (AX)(DI*8), AX
	JMP AX

// skip ends the handler. The kernel restores every register, so Go may use them all.
TEXT ·skip(SB), NOSPLIT, $8-0
	MOVQ DX, 0(SP)
	CALL ·skipAccess(SB)
	RET

// func handlerAddress() uintptr
TEXT ·handlerAddress(SB), NOSPLIT, $0-8
	LEAQ ·handler(SB), AX
	MOVQ AX, ret+0(FP)
	RET
