// Why a call is inlined, or is not.

package unit

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
)

// A Decision says whether a call was inlined, and why.
type Decision struct {
	Call    meta.Offset
	Callee  *class.Method // the one that the call names, if it could not be bound
	Depth   int
	Inlined bool
	Reason  event.Reason
}

// Why a call is inlined.
const (
	IsSmall     event.Reason = "it is small"
	IsHot       event.Reason = "the call is frequent"
	IsForced    event.Reason = "the JDK marks it to be inlined"
	IsIntrinsic event.Reason = "it is native or an intrinsic"
	HasRoutine  event.Reason = "the VM has a routine for it"
)

// Why it is not.
const (
	NeverRan       event.Reason = "it has never run"
	Forbidden      event.Reason = "an annotation, a CompileCommand or a trace forbids it"
	TooLarge       event.Reason = "it is too large"
	TooRare        event.Reason = "the call is too rare for a method of its size"
	IsNative       event.Reason = "it runs in Go"
	Unbalanced     event.Reason = "its locking was not proved balanced"
	ContainsLoop   event.Reason = "it has a loop"
	FrameTooLarge  event.Reason = "the frame would be too large"
	TurnedOff      event.Reason = "inlining is turned off"
	TooDeep        event.Reason = "inlining is too deep"
	CallerTooLarge event.Reason = "the compilation is too large already"
	Postponed      event.Reason = "the caller has not run often enough yet"
	Recursive      event.Reason = "it is recursive"
	Polymorphic    event.Reason = "the receivers select several methods"
	Megamorphic    event.Reason = "the call site is megamorphic"
)

// Explain notes d if the event stream wants it, and returns d.Inlined.
func (u *Unit) Explain(events *event.Stream, d Decision) bool {
	if events.Wants(event.OfInlining | event.OfInside) {
		u.Decisions = append(u.Decisions, d)
	}
	return d.Inlined
}
