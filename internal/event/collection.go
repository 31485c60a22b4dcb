// The events of the garbage collectors.

package event

import "time"

// A Collector is the name of a garbage collector, as HotSpot's log has it.
type Collector string

// The collectors.
const (
	Serial   Collector = "Serial"
	ParNew   Collector = "ParNew"
	Parallel Collector = "Parallel"
	CMS      Collector = "Concurrent Mark Sweep"
	G1       Collector = "G1"
)

// IsConcurrent reports whether c marks the old generation while the program runs.
func (c Collector) IsConcurrent() bool { return c == CMS || c == G1 }

// CollectorChosen is the first event of a collector.
type CollectorChosen struct {
	Collector                  Collector
	Workers, ConcurrentWorkers int
}

// RegionBytes is the size of a region of the heap.
const RegionBytes = 256 << 10

// AllocationFailure is the reason for most collections.
const AllocationFailure Reason = "Allocation Failure"

// A Part is what a young collection does for a concurrent cycle.
type Part string

// The parts.
const (
	ConcurrentStart Part = "Concurrent Start" // it marks from the roots
	FinalMark       Part = "Remark"           // it finishes marking
	Mixed           Part = "Mixed"            // it empties some old regions too
)

// Collected reports a pause for garbage collection, as it ends. Sizes are in bytes.
type Collected struct {
	ID                      int // a remark has that of its cycle
	Full                    bool
	Reason                  Reason
	Before, After, Capacity uint64
	Pause                   time.Duration

	Collector           Collector     `json:",omitzero"`
	Part                Part          `json:",omitzero"`
	Eden, Survivor, Old Space         `json:",omitzero"`
	Workers             int           `json:",omitzero"` // that took part
	User, System        time.Duration `json:",omitzero"` // of the whole process
	Tenuring            Tenuring      `json:",omitzero"` // after a young collection
}

// A Space is a part of the heap, before and after a collection.
type Space struct {
	Before, After                 uint64
	CapacityBefore, CapacityAfter uint64
}

// Tenuring describes the survivors of a young collection, and the rule for the next.
type Tenuring struct {
	Ages                    []uint64 `json:",omitzero"` // the bytes of each age, from 1 up to the oldest
	Desired                 uint64   // the most that should stay young
	Threshold, MaxThreshold int
}

// A Phase is a concurrent cycle, or a part of one.
type Phase string

// The phases.
const (
	WholeCycle        Phase = "Concurrent Mark Cycle"
	ConcurrentMark    Phase = "Concurrent Mark"
	ConcurrentSweep   Phase = "Concurrent Sweep"
	ConcurrentRebuild Phase = "Concurrent Rebuild Remembered Sets"
)

// CycleChanged reports that a phase of a concurrent cycle has started or ended.
type CycleChanged struct {
	ID        int
	Collector Collector
	Phase     Phase
	Ended     bool          `json:",omitzero"`
	Aborted   bool          `json:",omitzero"` // by a full collection
	Took      time.Duration `json:",omitzero"`
}

func (CollectorChosen) event() {}
func (Collected) event()       {}
func (CycleChanged) event()    {}
