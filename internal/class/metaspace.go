// How much memory classes take, when that calls for a collection, and when it is too much.

package class

import (
	"cmp"
	"math"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// Retention says how long classes and interned strings last. Sizes are in bytes.
type Retention struct {
	KeepClasses, KeepStrings bool
	// MetaspaceSize is the least that mortal classes may grow by between full collections. Zero leaves it to the VM.
	MetaspaceSize int64
	// MaxMetaspaceSize limits MetaspaceUsed, unless it is zero.
	MaxMetaspaceSize int64
}

// A Collector collects for the sake of classes.
type Collector interface {
	// CollectClasses runs a full collection, unless isNeeded says otherwise once the world is stopped.
	CollectClasses(t *thread.Thread, clearSoft bool, isNeeded func() bool)
}

// accounts is the state of a Universe that the limits need.
type accounts struct {
	// Collector is nil in a universe that never collects.
	Collector Collector
	// OnOutOfMetaspace, if set, runs on a thread that is about to get an OutOfMemoryError.
	OnOutOfMetaspace func(*thread.Thread)

	inherited int64        // how much of metaspace was there from the start
	files     atomic.Int64 // the size of the class files that Go's heap holds
	weight    atomic.Int64 // about what the mortal classes take in Go's heap
	heaviest  atomic.Int64 // the part of that in the largest cohort
	threshold int64        // of mortalSize; changed only while the world is stopped
}

const (
	defaultMetaspaceSize = 16 << 20
	// A loader and a class take about so much in Go's heap, and a class also its file so many times over.
	loaderWeight, classWeight, fileWeight = 1 << 10, 2 << 10, 3
	// A collection must leave this part of MaxMetaspaceSize free, or the next would follow too soon.
	marginShare = 50
)

func (u *Universe) fileSize(c *Class) int64 {
	if u.Image.ExtentOf(c.data).Size > 0 {
		return 0
	}
	return int64(len(c.data))
}

func (u *Universe) weightOf(c *Class) int64 { return classWeight + fileWeight*u.fileSize(c) }

// MetaspaceUsed returns the size of the records, the register code and the class files that this run has added.
func (u *Universe) MetaspaceUsed() int64 {
	_, vacant := u.Space.Loans()
	return u.Space.Used() - u.inherited - vacant + u.files.Load()
}

// mortalSize returns about how much memory unloading could free at best. It leaves out the weight
// of the largest cohort, so that a program that runs in one loader of its own causes no collections.
func (u *Universe) mortalSize() int64 {
	lent, _ := u.Space.Loans()
	return lent + u.weight.Load() - u.heaviest.Load()
}

// SetThreshold follows Unload. It spaces collections out by what they cost, which grows with the classes and
// the heap that are live, and further while the program only loads.
func (u *Universe) SetThreshold(liveHeap int64) {
	u.heaviest.Store(0)
	for _, k := range u.cohorts {
		u.heaviest.Store(max(u.heaviest.Load(), k.weight))
	}
	live := u.mortalSize()
	room := max(cmp.Or(u.MetaspaceSize, defaultMetaspaceSize), live, liveHeap/4)
	if live > u.threshold*3/4 {
		room = max(room, 3*live)
	}
	u.threshold = live + room
}

// makeRoom comes before a class is defined from size bytes. That is the one place where metaspace grows at
// a program's will and the thread can collect, so the limits are held here and not at each allocation.
func (u *Universe) makeRoom(t *thread.Thread, size int) error {
	if u.Collector == nil {
		return nil
	}
	isDue := func() bool { return u.mortalSize() > u.threshold }
	if isDue() {
		u.Collector.CollectClasses(t, false, isDue)
	}
	limit := cmp.Or(u.MaxMetaspaceSize, math.MaxInt64)
	isShort := func() bool { return u.MetaspaceUsed()+int64(size) > limit || mmap.Room() < mmap.Spare/2 } // classes lie in Go's heap too
	if !isShort() {
		return nil
	}
	limit -= limit / marginShare
	for _, clearSoft := range [...]bool{false, true} {
		if u.Collector.CollectClasses(t, clearSoft, isShort); !isShort() {
			return nil
		}
	}
	if u.OnOutOfMetaspace != nil {
		u.OnOutOfMetaspace(t)
	}
	return throw.New(throw.OutOfMemoryError, "Metaspace")
}
