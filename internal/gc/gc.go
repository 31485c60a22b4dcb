// Package gc allocates Java objects and reclaims them. It is a family of precise, moving, generational collectors.
//
// The heap is divided into regions. An object starts out young, in eden or, if it is large, in regions of its own.
// A young collection copies what is reachable from the roots and the dirty cards to survivor or old regions.
// A full collection marks the whole heap and slides it together. A concurrent cycle marks the old generation while the program
// runs, and then sweeps or evacuates it. A collector is a choice among these, and of how many workers do each.
// docs/collector.md gives the rules and the reasons for them.
package gc

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/thread"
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
	options.Collection
	// Processors is how many the process may use.
	Processors int
	// Verify checks the whole heap before and after each collection, and panics at a fault.
	Verify bool
	// OnOutOfMemory, if it is not nil, runs on a thread that is about to get an OutOfMemoryError.
	OnOutOfMemory func(t *thread.Thread)
	// OnIdle, if it is not nil, runs once the heap of an idle process has been shrunk.
	OnIdle func()
	// Unloader may be nil.
	Unloader Unloader
}

// A Collector manages the heap of one VM. It is a thread.Allocator.
type Collector struct {
	config                     Config
	heap                       *heap.Heap
	workers, concurrentWorkers int

	goroutines sync.WaitGroup // those of cycles, and the one that waits for the process to be idle
	closed     chan struct{}

	// turn is held by the one thread that is about to collect for want of room. Threads block for it.
	turn sync.Mutex
	// background is held for reading while a cycle works, and for writing in a pause, which first sets pausing.
	background sync.RWMutex
	pausing    atomic.Bool
	// mu guards all that follows. Nobody reaches a safepoint while holding it.
	mu         sync.Mutex
	regions    *regionTable
	policy     policy
	references references
	discovery  discovery // of the pause
	scavenger  scavenger
	compactor  compactor
	cycle      *cycle // nil unless one is under way
	stress     stress
	isWatching bool // for the process to be idle

	eden    area // where buffers are being cut from
	tenured area // where pretenured objects go
	// pretenured lists those since the last pause.
	pretenured []extent
	history
}

// New returns a collector for an empty heap.
func New(config Config) (*Collector, error) {
	limit := min(meta.MaxHeap, int64(config.Space.Size-meta.HeapStart-meta.Overread))
	if config.MaxHeap < MinHeap || config.MaxHeap > limit {
		return nil, fmt.Errorf("the maximum heap size must be between %d and %d MiB", MinHeap>>20, limit>>20)
	}
	c := &Collector{config: config, heap: config.Threads.Heap, closed: make(chan struct{})}
	c.workers, c.concurrentWorkers = config.countWorkers()
	if err := c.init(); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// countWorkers returns how many may work in a pause, and how many beside the program.
func (config *Config) countWorkers() (inPause, concurrent int) {
	// Beyond so many processors memory cannot keep up with them all. Each worker also has regions to itself.
	const allUsed, heapPerWorker = 8, 16 << 20
	n := min(config.Processors, allUsed+(config.Processors-allUsed)*5/8, int(config.MaxHeap/heapPerWorker))
	if inPause = cmp.Or(config.ParallelGCThreads, max(1, n)); config.Collector == event.Serial {
		inPause = 1
	}
	if config.Collector.IsConcurrent() {
		concurrent = cmp.Or(config.ConcGCThreads, max(1, (inPause+2)/4))
	}
	return inPause, concurrent
}

func (c *Collector) init() error {
	size := uintptr(c.config.MaxHeap)
	crew, crewErr := newCrew(size)
	marks, marksErr := newBitmap[block](size)
	starts, startsErr := newBitmap[uint64](size)
	regions, regionsErr := newRegionTable(c.heap, size, starts)
	scratch, scratchErr := c.config.Space.Allocate(refSize)

	c.regions, c.policy, c.discovery.references = regions, newPolicy(c.config, regions), &c.references
	c.compactor.marker = marker{regionTable: regions, discovery: &c.discovery, crew: crew, workers: c.workers, marks: marks, traced: objectKinds}
	if c.config.Collector == event.ParNew {
		c.compactor.workers = 1
	}
	c.scavenger = scavenger{regionTable: regions, discovery: &c.discovery, crew: crew, copiers: make([]copier, c.workers), scratch: c.heap.Addr(scratch)}
	c.retireOld()
	return errors.Join(crewErr, marksErr, startsErr, regionsErr, scratchErr, c.references.init(c.heap))
}

// Describe says which collector this is.
func (c *Collector) Describe() event.CollectorChosen {
	return event.CollectorChosen{Collector: c.config.Collector, Workers: c.workers, ConcurrentWorkers: c.concurrentWorkers}
}

// Close ends the collector's goroutines and frees its tables. All threads must be blocked or gone, and none
// may allocate afterwards. The heap itself goes with its Space.
func (c *Collector) Close() error {
	close(c.closed)
	c.background.Lock()
	c.abortCycle()
	c.background.Unlock()
	c.goroutines.Wait()
	return errors.Join(c.compactor.crew.close(), c.compactor.marks.close(), c.regions.starts.close())
}
