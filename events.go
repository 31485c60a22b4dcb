// The stream of the VM's decisions. docs/recording.md describes the fields of each event.

package lungo

import (
	"reflect"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// The events, and their parts.
type (
	// An Event is one of the types that follow.
	Event = event.Event
	// A Stamp says when an event happened, and on which thread.
	Stamp = event.Stamp

	ThreadStarted     = event.ThreadStarted     // gives the name of the thread in the Stamp
	ClassLoaded       = event.ClassLoaded       // but not from a snapshot
	ClassInitializing = event.ClassInitializing // its static initializer runs next
	ClassUnloaded     = event.ClassUnloaded     // by a full collection
	Hot               = event.Hot               // a counter has reached its threshold
	Compiled          = event.Compiled          // there is new machine code
	NotCompiled       = event.NotCompiled       // a hot method stays in its tier
	Assembled         = event.Assembled         // there is a new routine
	Retired           = event.Retired           // no new call will enter some machine code
	Deoptimized       = event.Deoptimized       // a compiled frame is back in the interpreter
	Swept             = event.Swept             // the code cache has been
	CacheChanged      = event.CacheChanged      // a call site has met a new receiver class
	Safepoint         = event.Safepoint         // the world has been stopped
	CollectorChosen   = event.CollectorChosen   // the first event of the collector
	Collected         = event.Collected         // a pause for garbage collection has ended
	CycleChanged      = event.CycleChanged      // a concurrent phase has started or ended

	// A Tier is a way of running a method.
	Tier = event.Tier
)

// The tiers.
const (
	Interpreter = event.Interpreter
	Template    = event.Template
	Optimized   = event.Optimized
)

// WithEvents subscribes to the events of the VM, which come one at a time and may be kept.
// The subscriber holds the VM up while it runs. It must neither call into the VM nor panic.
func WithEvents(subscriber func(Stamp, Event)) Option {
	return func(s *settings) {
		s.subscribers = append(s.subscribers, func(at Stamp, e Event) {
			own := reflect.New(reflect.TypeOf(e)).Elem()
			own.Set(reflect.ValueOf(e))
			detach(own)
			subscriber(at, own.Interface().(Event))
		})
	}
}

// detach replaces the strings in v with copies, since names may lie in memory that goes with the VM.
func detach(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(strings.Clone(v.String()))
	case reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case reflect.Slice:
		if v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		}
		for i := range v.Len() {
			detach(v.Index(i))
		}
	}
}
