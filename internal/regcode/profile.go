// The profile that template code keeps for the optimizer.

package regcode

import (
	"math/bits"
	"unsafe"

	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// A Counter is the profile of one instruction. Threads may lose each other's counts.
type Counter struct {
	// Reached counts the runs of Enter, a branch, a Loop, or a target of a switch.
	Reached uint32
	// Passed counts how often a branch was not taken, or the loop of a Loop was entered.
	// That of Enter is to a draft of optimized code what Heat is to template code.
	Passed uint32
	// Heat, of Enter or a Loop, counts up. Above zero, template code asks for the optimizer.
	// For a branch that KeepsHistory it is the latest outcomes instead, a bit each.
	Heat int32
	// Surprised is set once a way out of the instruction has been taken that optimized code had left out.
	Surprised bool
	// Raised counts the exceptions of the instruction itself, and Unwound those of its callees.
	Raised, Unwound Exceptions
}

// Exceptions is a count that stops once they are common.
type Exceptions uint8

// commonExceptions is more than a program throws in one place while it only starts up or probes.
const commonExceptions = 8

// AddException counts one that the instruction has raised, or that has unwound its callee.
func (c *Counter) AddException(unwound bool) {
	e := &c.Raised
	if unwound {
		e = &c.Unwound
	}
	*e = min(*e+1, commonExceptions)
}

// IsCommon reports whether there have been enough for optimized code to have a path for them.
func (e Exceptions) IsCommon() bool { return e == commonExceptions }

// Offsets into a Counter, for machine code.
const (
	CounterReached = int32(unsafe.Offsetof(Counter{}.Reached))
	CounterPassed  = int32(unsafe.Offsetof(Counter{}.Passed))
	CounterHeat    = int32(unsafe.Offsetof(Counter{}.Heat))
	CounterSize    = int(unsafe.Sizeof(Counter{}))
)

// A Profile has a Counter for each instruction, in metaspace.
type Profile struct {
	Start    meta.Offset
	Counters []Counter
}

// NewProfile returns a profile for c in which nothing has run.
func (c *Code) NewProfile(space *meta.Space) (*Profile, error) {
	start, err := space.AllocateFor(journal.KeyOf(journal.Profile, c.Start, 0), len(c.Instrs)*CounterSize)
	if err != nil {
		return nil, err
	}
	return &Profile{start, mmap.Slice[Counter](space.Addr(start), len(c.Instrs))}, nil
}

// Counter returns the profile of the instruction at index. If c has none, it is one that nothing else sees.
func (c *Code) Counter(index int) *Counter {
	if profile := c.Profile.Load(); profile != nil {
		return &profile.Counters[index]
	}
	return &Counter{}
}

// AddCounts adds those of another run to the profile of c. How hot c and its loops are stays a matter of this one.
func (c *Code) AddCounts(earlier []Counter) {
	counters := c.Profile.Load().Counters
	for i := 1; i < len(earlier); i++ {
		to, from := &counters[i], earlier[i]
		to.Reached, to.Passed, to.Surprised = to.Reached+from.Reached, to.Passed+from.Passed, to.Surprised || from.Surprised
		if to.Raised, to.Unwound = max(to.Raised, from.Raised), max(to.Unwound, from.Unwound); c.KeepsHistory(i) {
			to.Heat = from.Heat
		}
	}
}

// MaxArm is the most instructions that are worth running on both ways from a branch.
const MaxArm = 12

// KeepsHistory reports whether the instruction at index is a branch so short that a select might do for it.
func (c *Code) KeepsHistory(index int) bool {
	op := c.Instrs[index].Op
	return op >= IfEqI && op <= IfGeJK && c.Target(index)-index <= 1+MaxArm
}

// MissRate estimates from the history of a branch how often a processor mispredicts it: as
// often as the best of some simple guesses, that it goes one way or repeats with a short period.
func (c Counter) MissRate() (rate float64, known bool) {
	const length, maxPeriod = 32, 10
	history := uint32(c.Heat)
	rate = float64(min(bits.OnesCount32(history), bits.OnesCount32(^history))) / length
	for period := 1; period <= maxPeriod; period++ {
		rate = min(rate, float64(bits.OnesCount32((history^history>>period)<<period))/float64(length-period))
	}
	return rate, c.Reached >= length
}
