// Package unit defines what a compiler hands back, whichever tier it is.
package unit

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A Unit is one compilation. Its slices are good until its compiler's next.
type Unit struct {
	Code []byte
	// Origin is where Code was assembled to run, and Relocations what has to change if it goes elsewhere.
	Origin      meta.Offset
	Relocations []masm.Relocation
	// Entries says where in Code a call of the method starts. Code for a loop has no use for it.
	Entries meta.Entries
	Sites   []stack.Site
	Places  []stack.Place
	Marks   []Mark
	Loops   []LoopEntry
	Maps    []byte // of optimized code: see stack.Compiled
	Spills  int

	Links Links
	// Conditions are those of Links, if the unit MayBeKept in a journal.
	Conditions Conditions
	MayBeKept  bool
	// IsReused says that it comes from one. Its slices then last, and all but Code are read-only.
	IsReused bool
	// Postponed is how many of the calls that a draft has not inlined it makes, each time that it runs.
	Postponed float64
	Decisions []Decision // only if the event stream wants them
	Remarks   []Remark   // likewise
	// Instrs and Bytecodes measure what was compiled: with inlined methods, and without paths that have never run,
	// except that the optimizer's Bytecodes counts whole methods.
	Instrs, Bytecodes int

	packing []byte // for PackMarks
}

// Reset empties u, and keeps its memory.
func (u *Unit) Reset(universe *class.Universe) {
	*u = Unit{
		Sites: u.Sites[:0], Places: u.Places[:0], Marks: u.Marks[:0], Loops: u.Loops[:0], Maps: u.Maps[:0],
		Links:      Links{Assumes: u.Links.Assumes[:0], u: universe, instructions: u.Links.instructions[:0], notes: u.Links.notes[:0]},
		Conditions: u.Conditions, Decisions: u.Decisions[:0], Remarks: u.Remarks[:0], packing: u.packing,
	}
}

// Outlast returns a copy of u whose tables of sites, places, loops and maps outlast the next compilation.
func (u *Unit) Outlast() Unit {
	kept := *u
	if !u.IsReused {
		kept.Sites, kept.Places, kept.Loops, kept.Maps = slices.Clone(u.Sites), slices.Clone(u.Places), slices.Clone(u.Loops), slices.Clone(u.Maps)
	}
	return kept
}

// summary has the numbers of a Unit, for a journal.
type summary struct {
	origin                    meta.Offset
	entries                   meta.Entries
	spills, instrs, bytecodes int32
	postponed                 float64
}

// Encode writes the conditions of u, and then the rest. Of the marks, only the last is needed to run it.
func (u *Unit) Encode(e *journal.Encoder) {
	u.Conditions.Encode(e)
	journal.Put(e, summary{u.Origin, u.Entries, int32(u.Spills), int32(u.Instrs), int32(u.Bytecodes), u.Postponed})
	journal.PutList(e, u.Code)
	journal.PutList(e, u.Relocations)
	journal.PutList(e, u.Sites)
	journal.PutList(e, u.Places)
	journal.PutList(e, u.Marks[len(u.Marks)-1:])
	journal.PutList(e, u.Loops)
	journal.PutList(e, u.Maps)
}

// Decode reads what follows the conditions.
func (u *Unit) Decode(r *journal.Record) {
	s := journal.Take[summary](r)
	*u = Unit{
		Origin: s.origin, Entries: s.entries, Spills: int(s.spills), Instrs: int(s.instrs), Bytecodes: int(s.bytecodes), Postponed: s.postponed,
		Code: append(u.Code[:0], journal.TakeList[byte](r)...), Relocations: journal.TakeList[masm.Relocation](r),
		Sites: journal.TakeList[stack.Site](r), Places: journal.TakeList[stack.Place](r), Marks: journal.TakeList[Mark](r),
		Loops: journal.TakeList[LoopEntry](r), Maps: journal.TakeList[byte](r), IsReused: true, packing: u.packing,
	}
}

// A LoopEntry is where the interpreter may enter machine code in the middle of a method.
type LoopEntry struct {
	Index int         // of the head of the loop
	At    meta.Offset // for code at its Origin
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

// StopsAt reports whether compiled code goes no further than an instruction, which has never run.
// A type check is different: it may have run and seen only null, which links nothing.
func StopsAt(op regcode.Op) bool {
	return op.Info().Form.Has(regcode.Unlinked) && op != regcode.LinkCheckCast && op != regcode.LinkInstanceOf
}
