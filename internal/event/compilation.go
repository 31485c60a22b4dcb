// The events that tell the inside of a compilation. Each follows the Compiled that has the same ID.

package event

// Inlining reports whether a call was replaced by the body of its callee. Decisions come in the
// order in which the compiler met the calls, so those within a callee follow its own.
type Inlining struct {
	ID      int
	Caller  Method
	BCI     int
	Callee  Method
	Depth   int // zero for a call in the compiled method itself
	Inlined bool
	Reason  Reason
}

// A Remark reports what the optimizer removed or vectorized at one place, or why it did not.
type Remark struct {
	ID      int
	Method  Method // perhaps an inlined one
	BCI     int
	Pass    string
	Applied bool
	What    string // "range check", "allocation", "loop"
	Reason  Reason // what was done to it, or why nothing was
}

// Graph is the optimizer's graph as text, after one of its passes.
type Graph struct {
	ID     int
	Method Method
	Pass   string
	Text   string
}

// Installed reports where the code of a compilation is.
type Installed struct {
	ID      int
	Method  Method
	Tier    Tier
	Address uint64
	Size    int
	Inside  Inside // nil without OfInside
}

// An Inside describes a compilation. That costs as much as a template does to compile, so it is left to a subscriber, which
// may ask later and on another goroutine, as long as no class is unloaded.
type Inside interface {
	// Describe fills in code, and reuses the memory of its lists.
	Describe(code *MachineCode)
	// AppendDecisions appends the Inlining events, whose methods have only their IDs.
	AppendDecisions([]Inlining) []Inlining
}

// MachineCode is what a compilation made, and where each part of it came from. It is an event only in a recording.
type MachineCode struct {
	ID      int
	Method  Method
	Tier    Tier
	Address uint64
	Bytes   []byte
	Marks   []Mark  // in order of Offset
	Calls   []Place // those that were inlined
	Links   []Link  `json:",omitzero"`
}

// A Place is an instruction of register code, in the compiled method or in one that it inlines.
type Place struct {
	Method MethodID `json:"m"`
	Index  int32    `json:"i"`
	Caller int32    `json:"c"` // the index of the inlined call in MachineCode.Calls, or NoCaller
}

// NoCaller is the Caller of a place in the compiled method itself.
const NoCaller = -1

// A Mark gives the origin of the machine code from Offset up to the next mark's, which may be the same.
// Where Method is zero, that code belongs to no one instruction: it is loop entries and exits.
type Mark struct {
	Offset uint32 `json:"o"`
	Place
}

func (Inlining) event()    {}
func (Remark) event()      {}
func (Graph) event()       {}
func (Installed) event()   {}
func (MachineCode) event() {}
