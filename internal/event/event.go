// Package event is the one stream on which the VM reports its decisions.
// Logs and recordings are subscribers to it.
//
// A recording holds the fields of these types under their own names; docs/recording.md lists them.
package event

import "time"

// An Event is one of the types in this package. Once emitted, it and its slices must not change.
type Event interface{ event() }

// A Reason says in a few words why the VM decided as it did.
type Reason string

// A Tier is a way of running a method.
type Tier uint8

// The tiers.
const (
	Interpreter Tier = iota
	Template
	Optimized
)

func (t Tier) String() string {
	switch t {
	case Interpreter:
		return "interpreter"
	case Template:
		return "template"
	}
	return "optimized"
}

// A MethodID tells apart the methods of one run. None is zero.
type MethodID uint32

// Method names a method in an event. A recording spells it out once, and then gives only the ID.
type Method struct {
	ID                      MethodID
	Class, Name, Descriptor string `json:"-"`
	Bytecodes               int    `json:"-"`
}

// String returns the name as HotSpot's logs have it: "java.lang.String::length".
func (m Method) String() string { return m.Class + "::" + m.Name }

// NoBCI stands for a method's entry, where an event could also name a place in it.
const NoBCI = -1

// ThreadStarted gives the name of the thread that emits it.
type ThreadStarted struct {
	Name string
}

// ClassLoaded reports that a class was defined.
type ClassLoaded struct {
	Name, Source string
	Word         uint32 `json:"-"` // finds the class in the running VM
}

// ClassUnloaded reports that a full collection found a class unreachable, and freed it.
type ClassUnloaded struct {
	Name string
	Word uint32
}

// ClassInitializing reports that the initialization of a class (JVMS 5.5) has reached the class itself,
// with its supertypes done. Its static initializer runs next, if it has one.
type ClassInitializing struct {
	Name           string
	HasInitializer bool
}

// Hot reports that a counter reached its threshold: a loop's, or with NoBCI the method's own.
type Hot struct {
	Method    Method
	BCI       int
	Tier      Tier // that is to compile it
	Threshold int
	Unit      Unit
}

// A Unit is what a counter counts.
type Unit string

// The units.
const (
	Calls     Unit = "calls"
	BackEdges Unit = "back edges"
	Samples   Unit = "samples"
)

// Compiled reports new machine code.
type Compiled struct {
	ID        int
	Method    Method
	Tier      Tier
	BCI       int // the loop that asked for it, or NoBCI
	Reason    Reason
	Bytecodes int // compiled, with those of inlined methods
	CodeBytes int
	Took      time.Duration
}

// NotCompiled reports that a hot method stays in the tier where it is.
type NotCompiled struct {
	Method Method
	Tier   Tier // that refused it
	Reason Reason
}

// Retired reports that no new call will enter a piece of machine code.
type Retired struct {
	ID     int
	Method Method
	Tier   Tier
	Reason Reason
}

// Assembled reports a routine: machine code that compiled code runs in place of a method. It stays for good.
type Assembled struct {
	Method  Method
	Address uint64
	Size    int
}

// Swept reports a pause in which the code cache was swept. Sizes are in bytes.
type Swept struct {
	Freed                   []int // the compilations whose addresses may now be used again
	Evicted                 int   // how many of them had just been retired for being cold
	Before, After, Capacity int
	Pause                   time.Duration
}

// Safepoint reports that the world was stopped, once it has gone on.
type Safepoint struct {
	Reason    Reason
	SinceLast time.Duration // from the end of the one before
	Reaching  time.Duration // until the last running thread had stopped
	Stopped   time.Duration
}

// Deoptimized reports that a live compiled frame was put back in the interpreter.
// Method and BCI say where it stood, which may be in a method that compilation ID inlined.
type Deoptimized struct {
	ID     int
	Method Method
	Tier   Tier
	BCI    int
	Reason Reason
	Calls  []Call `json:",omitzero"` // that inlined Method, innermost first
}

// A Call is the place of one.
type Call struct {
	Method Method
	BCI    int
}

// CacheChanged reports that a call site met a new receiver class.
type CacheChanged struct {
	Method      Method
	BCI         int
	Named       Method // what the call resolved to
	Receiver    string
	Selected    Method // what it runs for that receiver
	Receivers   int    // how many classes the cache now holds; zero once it is megamorphic
	Megamorphic bool   // the cache had no room, and the call now uses a table; this is the site's last event
}

func (ThreadStarted) event()     {}
func (ClassLoaded) event()       {}
func (ClassUnloaded) event()     {}
func (ClassInitializing) event() {}
func (Hot) event()               {}
func (Compiled) event()          {}
func (NotCompiled) event()       {}
func (Retired) event()           {}
func (Assembled) event()         {}
func (Swept) event()             {}
func (Safepoint) event()         {}
func (Deoptimized) event()       {}
func (CacheChanged) event()      {}
