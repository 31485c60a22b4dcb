// Package view reads a recording into a model of the run, and answers questions about it in words.
package view

import (
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/recording"
)

// A Run is everything that a recording tells.
type Run struct {
	recording.Run
	Duration time.Duration
	End      *recording.End // nil if the recording is cut off
	Problem  error          // why some of the file could not be read

	Methods      []*Method
	Compilations []*Compilation
	Collector    event.Collector // empty if the recording does not say
	Collections  []Timed[event.Collected]
	Cycles       []Timed[event.CycleChanged] // their ends
	Sweeps       []Timed[event.Swept]
	Classes      []Timed[event.ClassLoaded]
	Happenings   []Happening
	Threads      map[event.ThreadID]string

	Samples []Sample
	Stacks  []*Stack // each after its caller
	Ticks   Ticks

	optimizing bool // whether anything was optimized
	methods    map[event.MethodID]*Method
}

// Timed is an event with its stamp.
type Timed[E any] struct {
	event.Stamp
	Event E
}

// A Happening is a decision about one method. Event is a Hot, Compiled, NotCompiled, Retired,
// Deoptimized or CacheChanged.
type Happening struct {
	event.Stamp
	Method *Method
	Event  event.Event
	Code   *Compilation // the one that the event names, or nil
	Within []Frame      // of a deoptimization: the calls that inlined Method, innermost first
}

// A Compilation is one piece of machine code, and how it was made.
type Compilation struct {
	event.Stamp // of its end
	event.Compiled
	Owner    *Method
	Retired  bool
	Trigger  *Timed[event.Hot] // nil if no counter asked for it
	Code     event.MachineCode
	Inlining []event.Inlining
	Remarks  []event.Remark
	Graphs   []event.Graph
}

// A Mode is how a frame runs: a tier, or natively.
type Mode uint8

// The modes. The first three have the numbers of their tiers.
const (
	Interpreted Mode = iota
	Template
	Optimized
	Native
	modes
)

func modeOf(tier event.Tier) Mode { return Mode(min(tier, event.Optimized)) }

func (m Mode) String() string {
	if m == Native {
		return "native"
	}
	return event.Tier(m).String()
}

// Ticks counts samples by mode.
type Ticks [modes]int

// Sum returns the number of samples.
func (t Ticks) Sum() (sum int) {
	for _, n := range t {
		sum += n
	}
	return sum
}

// A Sample says where a thread was running.
type Sample struct {
	event.Stamp
	Stack *Stack
}

// A Stack is a frame and its callers. Samples share the stacks that they have in common.
type Stack struct {
	Frame
	Index int // in Run.Stacks
}

// A Frame is one activation of a method.
type Frame struct {
	Caller  *Stack
	Method  *Method
	BCI     int
	Mode    Mode
	Inlined bool // into its caller
}

// Frames returns the stack's frames, innermost first.
func (s *Stack) Frames() (frames []*Stack) {
	for ; s != nil; s = s.Caller {
		frames = append(frames, s)
	}
	return frames
}

// Method returns the method with an ID. One that the recording does not describe is called "?".
func (r *Run) Method(id event.MethodID) *Method {
	if m := r.methods[id]; m != nil {
		return m
	}
	return unknownMethod(id)
}

// Thread returns the name of a thread.
func (r *Run) Thread(id event.ThreadID) string {
	if id == event.NoThread {
		return "VM"
	}
	if name := r.Threads[id]; name != "" {
		return name
	}
	return "thread " + count(int(id))
}
