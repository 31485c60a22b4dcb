// Why a loop is not vectorized, in words that say what would change that.

package vector

import (
	"fmt"

	"github.com/lungo-vm/lungo/internal/event"
)

// A refusal unwinds the attempt at one loop, which has changed nothing by then.
type refusal string

func refuse(why refusal) { panic(why) }

const (
	tooShort       refusal = "it makes too few trips each time; make the longest loop the innermost"
	tooLarge       refusal = "its body is too large; split it into several loops"
	methodTooLarge refusal = "its method has too many loops; move it to a method of its own"
	noGain         refusal = "vectors would be no faster"
	noArrays       refusal = "it goes through no array or buffer one element after another"
	calls          refusal = "it calls a method that is not inlined; move the call out, or make the method smaller"
	functions      refusal = "it calls a function such as Math.sin, which has no vector form; give that a loop of its own"
	allocates      refusal = "it allocates; make the object before the loop"
	orders         refusal = "it locks, or has a volatile or atomic access; copy the value to a local before the loop"
	objects        refusal = "it works on a different object on each trip; keep the data in arrays of primitives"
	typeTests      refusal = "it tests the class of an object; do that before the loop"

	scattered   refusal = "an index depends on data, or on more than the counter times a constant, as in a table lookup or a column"
	sparse      refusal = "it steps too far between elements; keep each field in an array of its own"
	gappedStore refusal = "it stores with a stride or in reverse, but not to every element; store to each in every trip"
	unchecked   refusal = "it reads a buffer or raw memory only on some trips; read before the condition"
	overlaps    refusal = "it reads or writes what a trip just before has written; write to a second array"

	unevenNest refusal = "a loop within it does not make as many trips each time"
	nestStores refusal = "a loop within it stores to different places"

	carries       refusal = "each trip needs a result of the one before, other than a sum, a minimum, a hash or the like"
	filtersFloats refusal = "it appends to an array a value that is computed with floats; append the index, or the element as it is"
	inOrder       refusal = "it adds floating-point numbers, which Java does in order; keep several sums in an array, or add integers"
	scalarly      refusal = "it too often takes a path that only scalar code can run"
)

// noInstruction takes a phrase, an operator or a vector operation.
func noInstruction(what any) refusal {
	return refusal(fmt.Sprintf("this processor has no vector form of one of its operations (%v); give that a loop of its own", what))
}

// describe says how wide a loop is vectorized, and what keeps it from its full speed.
func (p *plan) describe() event.Reason {
	text, lanes := "it is vectorized", p.stages[0]
	if len(p.nests) > 0 {
		text += " across the loop around it"
	}
	text += fmt.Sprintf(", %d trips at a time in registers of %d bytes", lanes, min(p.asm.VectorBytes(), lanes*p.widest))
	switch {
	case p.orderedAdds() > 0:
		text += ", but its floating-point sum is added up one lane at a time, as Java requires"
	case p.whyGathered != "":
		text += ", but some elements are not next to each other, and are loaded one at a time"
	case p.detours > 0:
		text += fmt.Sprintf(", but for a rare path (%.2g%% of the trips)", 100*p.detours)
	}
	return event.Reason(text)
}

// describe adds why the loop around is no better, where that might have stood in for this one.
func (why refusal) describe(around refusal) event.Reason {
	text := "it is not vectorized: " + why
	if around != "" && around != why && around != tooShort && around != methodTooLarge && (why == tooShort || why == inOrder || why == sparse || why == scattered) {
		text += ". Nor is the loop around it: " + around
	}
	return event.Reason(text)
}
