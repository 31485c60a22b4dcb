// Package enter is the way from Go into machine code and back, and the signal handler that goes with it.
//
// Machine code runs on the Java thread's own stacks, so Go's runtime never meets a frame that it does
// not know. To call Go, it jumps to a trampoline that looks as if Run's caller had called it, and that
// ends with a tail call of Run. Every call is thus matched by a return, which keeps the processor's
// return predictor in step.
package enter

import (
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

// The values of Context.Request.
const (
	// Returned says that a method called through the Call stub has returned.
	Returned uint32 = iota
	// Interpret asks for the method in Operand, which has no machine code, to be called.
	Interpret
	// InterpretSaved is the same, with arguments in the saved registers.
	InterpretSaved
	// Execute asks for the slow path of the instruction in Operand.
	Execute
	// Leave asks for the calling frame to go on in the interpreter.
	Leave
	// Throw says that optimized code has taken its frame down, and left Context.Caught for its caller.
	Throw
	// Poll asks for a safepoint, with the registers saved.
	Poll
	// Allocate is Poll, and then asks for the object that the saved register Result describes.
	Allocate
	// Lock is Poll, after entering the monitor of the object in the saved register Result.
	Lock
	// Unlock exits that monitor. No object moves.
	Unlock
	// Fault says that machine code got the signal in Operand, and cannot go on.
	Fault
)

// Result is the index in Context.Registers of the first temporary.
const Result = 1

// ToFill is added to the class in a request to Allocate, if the elements of the array need not be cleared.
const ToFill = 1

// Stubs are the places, other than a method's entries, at which Go resumes machine code.
type Stubs struct {
	Call    meta.Offset // calls Context.Target
	Return  meta.Offset // returns to the top word, with the result in the first slot
	Restore meta.Offset // loads Context.Registers first
}

// A Service answers the requests of machine code, and sets Context.Resume.
type Service interface {
	Serve()
}

// serve is called by the trampoline.
func serve(s Service) { s.Serve() }

// context names the type for the assembler's header.
type context thread.Context
