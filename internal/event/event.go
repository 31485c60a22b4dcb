// Package event is the one stream on which the VM reports its decisions.
// Logs and reports are subscribers to it.
package event

import (
	"sync"
	"time"
)

// An Event is one of the types in this package.
type Event interface{ event() }

// A Stream delivers events to subscribers, one at a time. The zero value has none.
type Stream struct {
	mu          sync.Mutex
	subscribers []func(Event)
}

// Subscribe adds a subscriber. It must be called before the VM starts, and the
// subscriber must not call into the VM.
func (s *Stream) Subscribe(subscriber func(Event)) { s.subscribers = append(s.subscribers, subscriber) }

// On reports whether anyone listens. Emitters test it first, so that a silent stream costs nothing.
func (s *Stream) On() bool { return len(s.subscribers) > 0 }

// Emit delivers e.
func (s *Stream) Emit(e Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, subscriber := range s.subscribers {
		subscriber(e)
	}
}

// A Reason says in a few words why the VM decided as it did.
type Reason string

// Method names a method in an event.
type Method struct {
	Class, Name, Descriptor string
	Bytecodes               int
}

// NoBCI stands for a method's entry, where an event could also name a place in it.
const NoBCI = -1

// ClassLoaded reports that a class was defined.
type ClassLoaded struct {
	Name, Source string
}

// Hot reports that a counter reached its threshold: a loop's, or with NoBCI the method's own.
type Hot struct {
	Method    Method
	BCI       int
	Threshold int
}

// Compiled reports new machine code.
type Compiled struct {
	ID        int
	Method    Method
	BCI       int // the loop that asked for it, or NoBCI
	Reason    Reason
	Bytecodes int // compiled, with those of inlined methods
	CodeBytes int
	Took      time.Duration
}

// NotCompiled reports that a hot method stays in the interpreter.
type NotCompiled struct {
	Method Method
	Reason Reason
}

// Retired reports that no new call will enter a piece of machine code.
type Retired struct {
	ID     int
	Method Method
	Reason Reason
}

// Deoptimized reports that a live compiled frame was put back in the interpreter.
type Deoptimized struct {
	ID     int
	Method Method
	BCI    int
	Reason Reason
}

// CacheChanged reports that a call site met a new receiver class.
type CacheChanged struct {
	Method      Method
	BCI         int
	Receiver    string
	Receivers   int
	Megamorphic bool
}

// Collected reports a garbage collection. Sizes are in bytes.
type Collected struct {
	ID                      int
	Full                    bool
	Reason                  Reason
	Before, After, Capacity uint64
	Pause                   time.Duration
}

func (ClassLoaded) event()  {}
func (Hot) event()          {}
func (Compiled) event()     {}
func (NotCompiled) event()  {}
func (Retired) event()      {}
func (Deoptimized) event()  {}
func (CacheChanged) event() {}
func (Collected) event()    {}
