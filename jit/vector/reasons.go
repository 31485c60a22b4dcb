// Why a loop is not vectorized, in words that say what would change that.

package vector

import (
	"fmt"
	"strings"
)

// A refusal unwinds the attempt at one loop, which has changed nothing by then.
type refusal string

func refuse(why refusal) { panic(why) }

const (
	tooShort  refusal = "it makes too few trips each time; make the longest loop the innermost"
	tooLarge  refusal = "its body is too large; split it into several loops"
	noGain    refusal = "vectors would be no faster"
	noArrays  refusal = "it goes through no array or buffer one element after another"
	calls     refusal = "it calls a method that is not inlined; move the call out, or make the method smaller"
	functions refusal = "it calls a function such as Math.sin, which has no vector form; give that a loop of its own"
	allocates refusal = "it allocates; make the object before the loop"
	orders    refusal = "it locks, or has a volatile or atomic access; copy the value to a local before the loop"
	objects   refusal = "it works on a different object on each trip; keep the data in arrays of primitives"
	typeTests refusal = "it tests the class of an object; do that before the loop"

	scattered   refusal = "an index depends on data, or on more than the counter times a constant, as in a table lookup or a column"
	sparse      refusal = "it steps too far between elements; keep each field in an array of its own"
	gappedStore refusal = "it stores with a stride or in reverse, but not to every element; store to each in every trip"
	unchecked   refusal = "it reads a buffer or raw memory only on some trips; read before the condition"
	overlaps    refusal = "it reads or writes what a trip just before has written; write to a second array"

	carries  refusal = "each trip needs a result of the one before, other than a sum, a minimum, a hash or the like"
	inOrder  refusal = "it adds floating-point numbers, which Java does in order; keep several sums in an array, or add integers"
	scalarly refusal = "it too often takes a path that only scalar code can run"
)

func noInstruction(what any) refusal {
	return refusal(fmt.Sprintf("this processor has no vector form of its %s", strings.ToLower(fmt.Sprint(what))))
}

// caveat tells of what keeps a vectorized loop from its full speed.
func (p *plan) caveat() string {
	switch {
	case p.orderedAdds() > 0:
		return ", but its floating-point sum is added up one lane at a time, as Java requires"
	case p.detours > 0:
		return fmt.Sprintf(", but for a rare path (%.2g%% of the trips)", 100*p.detours)
	}
	return ""
}
