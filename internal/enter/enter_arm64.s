#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// Machine code keeps the return stack in R23, the base in R24, the Context in R25 and the frame in R26.
// It never touches g, R29 or the stack pointer, so the goroutine's stack is free to move during a request.

// func Run(c *thread.Context, s Service)
TEXT ·Run(SB), NOSPLIT|NOFRAME, $0-24
	MOVD c+0(FP), R25
	MOVD context_Resume(R25), R0
	CBZ R0, done
	MOVD R30, context_GoLink(R25) // anew each time, since a request may have run machine code too
	MOVD context_Base(R25), R24
	MOVD context_FP(R25), R26
	MOVD context_SP(R25), R23
	JMP (R0)

done:
	RET

// func exit()
TEXT ·exit(SB), NOSPLIT|NOFRAME, $0-0
	MOVD R26, context_FP(R25)
	MOVD R23, context_SP(R25)
	MOVD context_GoLink(R25), R30
	JMP ·served(SB)

// func served(c *thread.Context, s Service)
TEXT ·served(SB), 0, $16-24
	NO_LOCAL_POINTERS
	MOVD s_itable+8(FP), R0
	MOVD s_data+16(FP), R1
	STP (R0, R1), 8(RSP)
	CALL ·serve(SB)
	RET ·Run(SB)

// func ExitAddress() uintptr
TEXT ·ExitAddress(SB), NOSPLIT, $0-8
	MOVD $·exit(SB), R0
	MOVD R0, ret+0(FP)
	RET

// Offsets into the kernel's ucontext and siginfo.
#define SAVED_R24 376
#define SAVED_R25 384
#define SAVED_PC 440
#define SIGNAL_CODE 8
#define FAULT_ADDRESS 16

#define SIGILL 4

// handler is called by the kernel with the signal in R0, its siginfo in R1 and the ucontext in R2. It takes
// the interrupted code for a VM's if R24 is the base of a range that has it, and R25 is a Context that agrees.
TEXT ·handler(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	MOVWU R0, R0
	MOVD SAVED_R24(R2), R8
	MOVD SAVED_PC(R2), R9
	SUB R8, R9, R3
	SUB $const_codeStart, R3
	CMP $const_codeSize, R3
	BHS pass
	TST $(const_baseAlignment-1), R8
	BNE pass
	MOVD SAVED_R25(R2), R10
	MOVD context_Base(R10), R3
	CMP R3, R8
	BNE pass
	CMP $const_preemptSignal, R0
	BEQ preempt
	MOVW SIGNAL_CODE(R1), R3
	CMP $0, R3 // sent by a process, and so no fault
	BLE pass
	CMP $const_busSignal, R0
	BNE retry
	MOVD FAULT_ADDRESS(R1), R3
	SUB R8, R3
	CMP $const_ownAreas, R3
	BLO retry
	MOVD $1, R3
	MOVB R3, context_Faulted(R10)
	MOVD ZR, context_Limit(R10)
	JMP ·skip(SB)

retry:
	// This core may have prefetched the zeros that were here before another wrote the code. They are an
	// undefined instruction, and the return from a signal fetches afresh: so that gets one more try.
	MOVD context_FaultPC(R10), R3
	MOVD R9, context_FaultPC(R10)
	CMP $SIGILL, R0
	BNE fault
	CMP R3, R9
	BEQ fault
	RET

fault:
	MOVW $const_Fault, R3
	MOVW R3, context_Request(R10)
	MOVW R0, context_Operand(R10)
	MOVD FAULT_ADDRESS(R1), R3
	MOVD R3, context_FaultAddress(R10)
	MOVD $·exit(SB), R3
	MOVD R3, SAVED_PC(R2)
	RET

preempt:
	MOVD ZR, context_Limit(R10)

pass:
	MOVD $·previousHandlers(SB), R3
	MOVD (R3)(R0<<3), R3
	JMP (R3)

// skip ends the handler. The kernel restores every register, so Go may use them all.
TEXT ·skip(SB), NOSPLIT, $16-0
	MOVD R2, 8(RSP)
	CALL ·skipAccess(SB)
	RET

// func handlerAddress() uintptr
TEXT ·handlerAddress(SB), NOSPLIT, $0-8
	MOVD $·handler(SB), R0
	MOVD R0, ret+0(FP)
	RET
