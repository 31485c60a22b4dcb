// Why a call is inlined, or is not.

package template

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
)

// Why a call is inlined.
const (
	isSmall     event.Reason = "it is small"
	isForced    event.Reason = "the JDK marks it to be inlined"
	isIntrinsic event.Reason = "it is native or an intrinsic"
)

// Why it is not.
const (
	neverRan       event.Reason = "it has never run"
	forbidden      event.Reason = "an annotation, a CompileCommand or a trace forbids it"
	tooLarge       event.Reason = "it is too large"
	containsLoop   event.Reason = "it has a loop"
	frameTooLarge  event.Reason = "the frame would be too large"
	turnedOff      event.Reason = "inlining is turned off"
	tooDeep        event.Reason = "inlining is too deep"
	callerTooLarge event.Reason = "the compilation is too large already"
	recursive      event.Reason = "it is recursive"
	polymorphic    event.Reason = "the receivers select several methods"
	megamorphic    event.Reason = "the call site is megamorphic"
)

// explain notes what becomes of the current call, and returns inlined.
func (c *Compiler) explain(callee *class.Method, inlined bool, reason event.Reason) bool {
	if c.Universe.Events.Wants(event.OfInlining) {
		c.Decisions = append(c.Decisions, Decision{c.code.PC(c.index), callee, c.depth, inlined, reason})
	}
	return inlined
}
