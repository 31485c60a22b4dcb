// Package unit defines what a compiler hands back, whichever tier it is.
package unit

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/stack"
)

// A Unit is one compilation. Its slices are good until its compiler's next.
type Unit struct {
	Code []byte
	// Entries says where in Code a call of the method starts. Code for a loop has no use for it.
	Entries meta.Entries
	Sites   []stack.Site
	Places  []stack.Place
	Marks   []Mark
	Loops   []LoopEntry
	Maps    []byte // of optimized code: see stack.Compiled
	Spills  int

	Links Links
	// Postponed is how many of the calls that a draft has not inlined it makes, each time that it runs.
	Postponed float64
	Decisions []Decision // only if the event stream wants them
	Remarks   []Remark   // likewise
	// Instrs and Bytecodes measure what was compiled: with inlined methods, and without paths that have never run,
	// except that the optimizer's Bytecodes counts whole methods.
	Instrs, Bytecodes int
}

// Reset empties u, and keeps its memory.
func (u *Unit) Reset(universe *class.Universe) {
	*u = Unit{
		Sites: u.Sites[:0], Places: u.Places[:0], Marks: u.Marks[:0], Loops: u.Loops[:0], Maps: u.Maps[:0],
		Links:     Links{Assumes: u.Links.Assumes[:0], u: universe, instructions: u.Links.instructions[:0], notes: u.Links.notes[:0]},
		Decisions: u.Decisions[:0], Remarks: u.Remarks[:0],
	}
}

// A LoopEntry is where the interpreter may enter machine code in the middle of a method.
type LoopEntry struct {
	Index int // of the head of the loop
	At    meta.Offset
}

// A Mark says where the code for an instruction starts. One without a PC starts code that belongs to none.
type Mark struct {
	stack.Place
	Start uint32
}

// A Remark says what a pass did at an instruction, or why it did nothing.
type Remark struct {
	PC         meta.Offset
	Pass, What string
	Applied    bool
	Reason     event.Reason
}

// A Cause is why machine code leaves its frame to the interpreter, as stack.Site.Cause has it.
type Cause uint8

// The causes. Those after Hot say that the code has fallen behind the program.
const (
	SlowPath    Cause = iota // a poll, a full buffer, a contended lock, a table to fill
	Catches                  // never: the code has a path for the exceptions of this call
	Hot                      // template code asks for the optimizer, or a draft to be compiled again
	Unlinked                 // the instruction had never run
	NewReceiver              // the call had not met the class
	Unreached                // the branch had never gone this way
	Hoisted                  // a check that was made ahead of its loop failed
	Raises                   // the instruction throws, which it seldom had
	Unwinds                  // so does its callee, and a handler may be waiting
)
