// Package gc allocates Java objects and reclaims them: a precise, moving, generational
// collector that stops the world.
//
// The heap is divided into regions. Every object starts out young, in eden or, if it is
// large, in regions of its own. A young collection copies what is reachable from the roots
// and the dirty cards to survivor or old regions. A full collection marks the whole heap
// and slides it together. docs/collector.md gives the rules and the reasons for them.
package gc

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// MinHeap is the size of the smallest heap, in bytes.
const MinHeap = 8 * regionBytes

// Config says what to collect, and within which limits. Sizes are in bytes.
type Config struct {
	Space   *meta.Space
	Threads *thread.Group
	Events  *event.Stream
	// Roots shows visit every reference that t holds.
	Roots func(t *thread.Thread, visit func(*heap.Ref))

	MaxHeap int64
	// InitialHeap is the size below which the heap is not worth a full collection. It may be zero.
	InitialHeap int64
	// YoungSize fixes the size of the young generation. If it is zero, the size adapts.
	YoungSize int64
	// MaxTenuringThreshold is how many young collections an object may survive and stay young.
	// HotSpot's default is 15, which is also the most that a mark can count.
	MaxTenuringThreshold int
	// Verify checks the whole heap before and after each collection, and panics at a fault.
	Verify bool
	// OnOutOfMemory, if it is not nil, runs on a thread that is about to get an OutOfMemoryError.
	OnOutOfMemory func(t *thread.Thread)
	// Unloader may be nil.
	Unloader Unloader
}

// A Collector manages the heap of one VM. It is a thread.Allocator.
type Collector struct {
	config Config
	heap   *heap.Heap

	// turn is held by the one thread that is about to collect for want of room. Threads block for it.
	turn sync.Mutex
	// mu guards all that follows. Nobody reaches a safepoint while holding it.
	mu         sync.Mutex
	regions    *regionTable
	policy     policy
	references references
	scavenger  scavenger
	compactor  compactor
	stress     stress

	eden        area // where buffers are being cut from
	young, full Activity
	peak        Sizes
	listener    chan<- Collection
	sideTables  []mmap.Range
}

// New returns a collector for an empty heap.
func New(config Config) (*Collector, error) {
	limit := min(meta.MaxHeap, int64(config.Space.Size-meta.HeapStart-meta.Overread))
	if config.MaxHeap < MinHeap || config.MaxHeap > limit {
		return nil, fmt.Errorf("the maximum heap size must be between %d and %d MiB", MinHeap>>20, limit>>20)
	}
	c := &Collector{config: config, heap: config.Threads.Heap}
	if err := c.init(); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Collector) init() (err error) {
	size := uintptr(c.config.MaxHeap)
	cards := (meta.HeapStart + size) >> heap.CardShift
	// The work stack holds at worst an address for every reference in the heap.
	for _, bytes := range []uintptr{cards * mmap.SizeOf[uint16](), cards * mmap.SizeOf[block](), 2 * size} {
		table, err := mmap.Allocate(bytes)
		if err != nil {
			return err
		}
		c.sideTables = append(c.sideTables, table)
	}
	starts, blocks, work := c.sideTables[0], c.sideTables[1], c.sideTables[2]

	if c.regions, err = newRegionTable(c.heap, size, starts); err != nil {
		return err
	}
	c.policy = newPolicy(c.config, c.regions)
	c.compactor = compactor{regionTable: c.regions, references: &c.references, bitmap: newBitmap(blocks), work: work}
	if err := c.references.init(c.heap); err != nil {
		return err
	}
	scratch, err := c.config.Space.Allocate(refSize)
	c.scavenger = scavenger{
		regionTable: c.regions, references: &c.references,
		bottom: work.Start, sp: work.Start, scratch: c.heap.Addr(scratch),
	}
	return err
}

// Close frees the collector's tables. No thread may allocate afterwards. The heap itself goes with its Space.
func (c *Collector) Close() (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, table := range c.sideTables {
		err = errors.Join(err, table.Release())
	}
	c.sideTables = nil
	return err
}

// Collect runs a full collection, as System.gc does.
func (c *Collector) Collect(t *thread.Thread) {
	c.stopTheWorld(t, func() { c.collectFull(reasonExplicit, effort{}) })
}

// The reasons for a collection, in HotSpot's words where it has them.
const (
	reasonAllocation event.Reason = "Allocation Failure"
	reasonExplicit   event.Reason = "System.gc()"
	reasonPromotion  event.Reason = "Promotion Failure"
	reasonLastDitch  event.Reason = "Last Ditch Collection"
	reasonStress     event.Reason = "Stress"
)

func (c *Collector) stopTheWorld(t *thread.Thread, f func()) {
	t.StopTheWorld(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		f()
	})
}

// collectYoung runs a young collection, and a full one if the survivors did not fit.
// It reports whether the young one was enough.
func (c *Collector) collectYoung(reason event.Reason) bool {
	var result survival
	c.collect(&c.young, reason, false, func(start time.Time) {
		result = c.scavenger.collect(c.visitThreads, c.policy.tenuring)
		c.policy.afterYoung(&result, start)
	})
	if result.failed {
		c.collectFull(reasonPromotion, effort{})
	}
	return !result.failed
}

func (c *Collector) collectFull(reason event.Reason, e effort) {
	c.collect(&c.full, reason, e.clearSoft, func(start time.Time) {
		c.unloading(func() { c.scavenger.old = c.compactor.collect(c.visitThreads, e.moveLarge) })
		c.scavenger.failed = false
		c.policy.afterFull(start)
		c.regions.trim(c.policy.footprint())
	})
}

// collect does what every collection needs before and after its work.
func (c *Collector) collect(activity *Activity, reason event.Reason, clearSoft bool, work func(start time.Time)) {
	c.retireBuffers()
	c.verify("before")
	start, before := time.Now(), c.usage()
	c.references.begin(clearSoft, c.policy.softLifetime())
	work(start)
	c.references.end()
	pause := time.Since(start)
	c.verify("after")

	usage := c.usage()
	if events := c.config.Events; events.On() {
		events.EmitFrom(c.config.Threads.Stopper().ID, event.Collected{
			ID: int(c.young.Count + c.full.Count), Full: activity == &c.full, Reason: reason,
			Before: uint64(before.Used), After: uint64(usage.Used), Capacity: uint64(usage.Committed), Pause: pause,
		})
	}
	c.account(activity, Collection{activity.Count + 1, activity == &c.full, reason, start, pause, before, usage})
}

// A rootSet shows visit the references from which a collection starts, other than the root cells.
// It shows each place once, and a place may hold its reference only until visit returns.
type rootSet func(visit func(*heap.Ref))

func (c *Collector) visitThreads(visit func(*heap.Ref)) {
	for _, t := range c.config.Threads.Threads() {
		c.config.Roots(t, visit)
	}
}
