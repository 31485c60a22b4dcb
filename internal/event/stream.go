// The delivery of events.

package event

import (
	"sync"
	"time"
)

// A ThreadID tells apart the Java threads of one run. The main thread is 1.
type ThreadID uint32

// NoThread stands for the VM's own background work.
const NoThread ThreadID = 0

// A Stamp says when an event happened, and on which thread.
type Stamp struct {
	Time   time.Duration // since the VM started
	Thread ThreadID
}

// A Subscriber hears every event, and picks out its own. It must not call into the VM.
type Subscriber func(Stamp, Event)

// A Detail is a set of kinds of event that cost enough to be made only on request.
type Detail uint8

// The details.
const (
	OfCode       Detail = 1 << iota // Installed
	OfInside                        // its Inside
	OfInlining                      // Inlining
	OfRemarks                       // Remark
	OfGraphs                        // Graph
	OfSafepoints                    // Safepoint
)

// A Stream delivers events to subscribers, one at a time. The zero value has none.
type Stream struct {
	Started time.Time

	mu          sync.Mutex
	subscribers []Subscriber
	details     Detail
}

// Subscribe adds a subscriber, and the details that it needs. It must be called before the VM starts.
func (s *Stream) Subscribe(subscriber Subscriber, details ...Detail) {
	s.subscribers = append(s.subscribers, subscriber)
	for _, detail := range details {
		s.details |= detail
	}
}

// On reports whether anyone listens. Emitters test it first, so that a silent stream costs nothing.
func (s *Stream) On() bool { return len(s.subscribers) > 0 }

// Wants is On for any of some details.
func (s *Stream) Wants(detail Detail) bool { return s.details&detail != 0 }

// Emit delivers an event of the VM's background work.
func (s *Stream) Emit(e Event) { s.EmitFrom(NoThread, e) }

// EmitFrom delivers an event that happened on a Java thread.
func (s *Stream) EmitFrom(thread ThreadID, e Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := Stamp{time.Since(s.Started), thread}
	for _, subscriber := range s.subscribers {
		subscriber(at, e)
	}
}
