// The workers of a collection: how they are started, steal from each other, and know that all is done.
//
// The leader, which is the goroutine that has the job, starts alone. It calls for helpers only once the job has
// proved long, and pays for atomic instructions only once one has come. So a helper that finds no processor costs nothing.

package gc

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/mmap"
)

const (
	entrySize = 8
	// A step takes about so many entries from the stack. Between steps, a worker shares its work and can be interrupted.
	stepEntries = 512
	// The leader calls for help after so many steps, which take a few times as long as waking a thread.
	patience = 24
	// A thief takes at most so many entries.
	maxTheft = 4096
	// A worker without work looks for some so many times before it sleeps.
	spins = 20_000
)

// A worker has a stack of entries, whose meaning is up to the job. Those from bottom to sp are its own,
// and need no synchronization. Thieves may take those from exposed to bottom, under the shift's lock.
type worker struct {
	index               int
	memory              mmap.Range
	exposed, bottom, sp mmap.Addr
	shared              bool     // other workers are on the same job
	_                   [64]byte // keeps the next worker out of the cache line
}

func (w *worker) len() int { return int(w.sp-w.bottom) / entrySize }

func (w *worker) push(entry uint64) { w.sp = push(w.sp, entry) }

// push is for a loop that keeps the top of the stack in a register.
func push(sp mmap.Addr, entry uint64) mmap.Addr {
	*mmap.At[uint64](sp) = entry
	return sp + entrySize
}

func (w *worker) empty() { w.exposed, w.bottom, w.sp = w.memory.Start, w.memory.Start, w.memory.Start }

// A crew runs one job at a time.
type crew struct {
	workers    []*worker // the leader, and the helpers that have been needed so far
	stackBytes uintptr
	// restless is for stress. Help is called at once, and workers take turns after short steps, even on one processor.
	restless bool
}

// newCrew returns a crew whose stacks can each hold an entry for every reference in a heap of the given size.
func newCrew(heapBytes uintptr) (*crew, error) {
	c := &crew{stackBytes: heapBytes/refSize*entrySize + mmap.HugePage}
	return c, c.hire()
}

func (c *crew) hire() error {
	memory, err := mmap.Allocate(c.stackBytes)
	if err == nil {
		w := &worker{index: len(c.workers), memory: memory}
		w.empty()
		c.workers = append(c.workers, w)
	}
	return err
}

func (c *crew) leader() *worker { return c.workers[0] }

// stride returns how many entries a step should take.
func (c *crew) stride() int {
	if c.restless {
		return stepEntries / 8
	}
	return stepEntries
}

// forget drops all work, and gives the memory of the stacks back.
func (c *crew) forget() {
	for _, w := range c.workers {
		w.empty()
		_ = w.memory.Discard() // only to save memory
	}
}

func (c *crew) close() (err error) {
	for _, w := range c.workers {
		err = errors.Join(err, w.memory.Release())
	}
	c.workers = nil
	return err
}

// A job is work for a crew.
type job struct {
	workers int // at most
	// step does a little work, from the stack of w or else from elsewhere, and reports false if it found none.
	step func(w *worker) bool
	// interrupted, unless it is nil, says when to stop. What is left on the stacks is there for the next run.
	interrupted func() bool
}

// A shift is one run of a job. A helper that comes after its end touches nothing else.
type shift struct {
	job
	*crew
	patience int // the steps that the leader has yet to make before it calls for help

	idle    atomic.Int32  // workers that wait for work
	changes atomic.Uint32 // counts the broadcasts, for those who spin

	mu                 sync.Mutex
	changed            sync.Cond
	busy, most         int
	open, halted, over bool
}

// run returns how many workers took part, and whether they finished the job.
func (c *crew) run(j job) (workers int, finished bool) {
	s := &shift{job: j, crew: c, patience: patience, busy: 1, most: 1}
	if c.restless {
		s.patience = 1
	}
	s.changed.L = &s.mu
	s.serve(c.leader())
	c.leader().shared = false
	return s.most, !s.halted
}

func (s *shift) serve(w *worker) {
	for more := true; more; {
		halts := false
		for !halts && s.step(w) {
			halts = s.interrupted != nil && s.interrupted()
			s.share(w)
		}
		more = s.awaitWork(w, halts)
	}
}

// share calls for help when that is due, and exposes the older half of the stack if a worker has nothing to do.
func (s *shift) share(w *worker) {
	if !w.shared {
		if s.patience--; s.patience == 0 {
			s.recruit()
		}
	}
	if s.restless {
		runtime.Gosched()
	}
	if s.idle.Load() == 0 || w.shared && w.len() < 2 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if w.exposed == w.bottom {
		w.bottom += mmap.Addr(w.len() / 2 * entrySize)
	}
	w.shared, s.open = true, true
	s.broadcast()
}

func (s *shift) recruit() {
	for len(s.crew.workers) < s.job.workers && s.hire() == nil { // the job gets done with fewer, too
	}
	for _, w := range s.crew.workers[1:min(len(s.crew.workers), max(1, s.job.workers))] {
		go func() {
			if s.join() {
				w.shared = true
				s.serve(w)
			}
		}()
	}
}

// join waits until the leader has taken to atomic instructions, and reports whether there is still work then.
func (s *shift) join() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.over && !s.open {
		s.wait()
	}
	if s.over || s.halted {
		return false
	}
	s.busy++
	s.most++
	return true
}

// awaitWork reports whether w has stolen some work. If not, all workers have stopped.
func (s *shift) awaitWork(w *worker, halts bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	w.bottom, s.halted = w.sp, s.halted || halts
	for s.busy--; !s.over; s.wait() {
		if !s.halted && s.steal(w) {
			s.busy++
			return true
		}
		if s.busy == 0 {
			s.over = true
			s.broadcast()
			break
		}
	}
	return false
}

// steal takes back what w has exposed, or else takes from another worker.
func (c *crew) steal(w *worker) bool {
	if w.exposed < w.bottom {
		w.bottom = w.exposed
		return true
	}
	w.empty()
	for i := range c.workers {
		victim := c.workers[(w.index+i)%len(c.workers)]
		if size := min(victim.bottom-victim.exposed, maxTheft*entrySize); size > 0 {
			copy(mmap.Slice[byte](w.sp, int(size)), mmap.Slice[byte](victim.exposed, int(size)))
			victim.exposed, w.sp = victim.exposed+size, w.sp+size
			return true
		}
	}
	return false
}

func (s *shift) broadcast() {
	s.changes.Add(1)
	s.changed.Broadcast()
}

// wait is that of a condition variable, which spins first, since work mostly comes within one step.
func (s *shift) wait() {
	s.idle.Add(1)
	defer s.idle.Add(-1)
	seen := s.changes.Load()
	s.mu.Unlock()
	for i := 0; i < spins && !s.restless && s.changes.Load() == seen; i++ {
	}
	if s.mu.Lock(); s.changes.Load() == seen {
		s.changed.Wait()
	}
}
