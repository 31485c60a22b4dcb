package thread

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// The objects of a test, which are only headers.
const (
	a heap.Ref = meta.HeapStart>>heap.WordShift + iota
	b
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

// run starts a thread for each body, in a new group, and waits for them all.
func run(t *testing.T, bodies ...func(*Thread)) {
	space, err := meta.NewSpace(mmap.HugePage)
	if err != nil {
		t.Fatal(err)
	}
	check(t, space.Sub(meta.HeapStart, mmap.HugePage).Commit())
	group := NewGroup(heap.New(space), &event.Stream{})
	var running sync.WaitGroup
	for _, body := range bodies {
		self, err := group.New(64 << 10)
		if err != nil {
			t.Fatal(err)
		}
		running.Go(func() {
			self.Unblock()
			body(self)
			self.Detach()
		})
	}
	running.Wait()
	for _, o := range []heap.Ref{a, b} {
		if mark := group.Heap.Mark(o).Load(); mark&(heap.MarkLocked|heap.MarkContended) != 0 {
			t.Errorf("a mark is left as %#x", mark)
		}
	}
	for i := range group.queues { // so the side table is no larger than the number of threads that sleep
		if shard := &group.queues[i]; len(shard.entrants)+len(shard.waiters) > 0 {
			t.Errorf("queues are left: %v and %v", shard.entrants, shard.waiters)
		}
	}
	check(t, space.Release())
}

func times(n int, body func(*Thread)) []func(*Thread) { return slices.Repeat([]func(*Thread){body}, n) }

func TestStoppedThreadsStandStill(t *testing.T) {
	var steps, stops, working atomic.Int64
	const stoppers, rounds = 2, 200
	worker := func(self *Thread) {
		for i := 0; stops.Load() < stoppers*rounds; i++ {
			working.Add(1)
			steps.Add(1)
			runtime.Gosched()
			working.Add(-1)
			if self.Poll(); i%7 == 0 {
				self.Blocking(runtime.Gosched)
			}
		}
	}
	stopper := func(self *Thread) {
		for range rounds {
			self.StopTheWorld("Test", func() {
				before := steps.Add(1)
				if runtime.Gosched(); working.Load() != 0 || steps.Load() != before {
					t.Error("a thread ran while the world was stopped")
				}
			})
			stops.Add(1)
			self.Blocking(runtime.Gosched)
		}
	}
	run(t, append(times(4, worker), times(stoppers, stopper)...)...)
}

func TestStopsShareAProcessorWithBusyThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const wantedTurns, stepsOfATurn = 4, 1000
	var steps, turns atomic.Int64
	stops := 0
	busy := func(self *Thread) {
		for turns.Load() < wantedTurns {
			steps.Add(1)
			self.Poll()
		}
	}
	stopper := func(self *Thread) {
		for turns.Load() < wantedTurns { // which ends only if the others are not starved either
			self.StopTheWorld("Test", func() {
				if steps.Swap(0) >= stepsOfATurn {
					turns.Add(1)
				} else if turns.Load() > 0 { // before that, they have not started
					stops++
				}
			})
		}
	}
	if run(t, append(times(2, busy), stopper)...); stops < wantedTurns {
		t.Errorf("only %d stops went first while the busy threads had %d turns", stops, wantedTurns)
	}
}

func TestMonitorsExclude(t *testing.T) {
	const threads, rounds = 8, 500
	var count atomic.Int64
	run(t, times(threads, func(self *Thread) {
		for i := range rounds {
			check(t, self.Lock(a))
			check(t, self.Lock(a))
			before := count.Load()
			check(t, self.Unlock(a))
			for range i % (3 * lockYields) { // at times for so long that others go to sleep
				self.Blocking(runtime.Gosched)
			}
			count.Store(before + 1)
			check(t, self.Unlock(a))
		}
	})...)
	if count.Load() != threads*rounds {
		t.Errorf("counted %d", count.Load())
	}
}

func TestQueuesFollowAMovingObject(t *testing.T) {
	const threads, rounds = 4, 300
	var lock atomic.Uint32
	var count atomic.Int64
	lock.Store(uint32(a))
	locker := func(self *Thread) {
		for range rounds {
			check(t, self.Lock(heap.Ref(lock.Load())))
			before := count.Load()
			for range 2 * lockYields {
				self.Blocking(runtime.Gosched)
			}
			count.Store(before + 1)
			check(t, self.Unlock(heap.Ref(lock.Load())))
		}
	}
	mover := func(self *Thread) {
		for count.Load() < threads*rounds && !t.Failed() {
			self.StopTheWorld("Test", func() {
				from := heap.Ref(lock.Load())
				to := a + b - from
				self.Heap.Mark(to).Store(self.Heap.Mark(from).Swap(0))
				lock.Store(uint32(to))
				for _, other := range self.Group.Threads() {
					other.VisitRoots(func(root *heap.Ref) {
						if *root == from {
							*root = to
						}
					})
				}
			})
			self.Blocking(runtime.Gosched)
		}
	}
	run(t, append(times(threads, locker), mover)...)
}

// Some threads wait for ever, so a lost notification hangs. The others time out as they are being notified.
func TestWaitersTakeTurns(t *testing.T) {
	const threads, rounds = 6, 200
	var ids, turn atomic.Int64
	run(t, times(threads, func(self *Thread) {
		id := ids.Add(1) - 1
		timeout := [...]time.Duration{Forever, time.Microsecond}[id%2]
		check(t, self.Lock(a))
		check(t, self.Lock(a)) // Wait releases both
		for range rounds {
			for turn.Load()%threads != id {
				check(t, self.Wait(a, timeout))
			}
			turn.Add(1)
			check(t, self.Notify(a, true))
		}
		// Detach releases them too.
	})...)
	if turn.Load() != threads*rounds {
		t.Errorf("%d turns were taken", turn.Load())
	}
}

func TestOnlyTheOwnerUsesAMonitor(t *testing.T) {
	locked, tried := make(chan struct{}), make(chan struct{})
	run(t, func(self *Thread) {
		check(t, self.Lock(a))
		check(t, self.Lock(b))
		check(t, self.Unlock(a)) // out of order
		if held := self.Monitors(); !slices.Equal(held, []heap.Ref{b}) {
			t.Errorf("it holds %v", held)
		}
		close(locked)
		self.Blocking(func() { <-tried })
	}, func(self *Thread) {
		defer close(tried)
		self.Blocking(func() { <-locked })
		if self.Holds(b) || self.Unlock(b) == nil || self.Wait(b, Forever) == nil || self.Notify(b, false) == nil {
			t.Error("a thread used another's monitor")
		}
	})
}

func TestLocksSurviveTheMoveToDeepLocks(t *testing.T) {
	run(t, func(self *Thread) {
		check(t, self.Lock(a))
		for range firstLockBytes {
			check(t, self.Lock(b))
		}
		for range firstLockBytes {
			check(t, self.Unlock(b))
		}
		if !self.Holds(a) || self.Holds(b) || self.LockDepth() != 1 {
			t.Errorf("it holds %v", self.Monitors())
		}
	})
}

func TestStacksAreReused(t *testing.T) {
	var pool stackPool
	inUse := map[mmap.Range]bool{}
	for round := range 2 {
		var taken []mmap.Range
		for range 2 * maxWarm {
			s, context, err := pool.newStacks(64 << 10)
			check(t, err)
			if _, seen := inUse[s.mapping]; inUse[s.mapping] || seen != (round > 0) || context.Self != heap.Null {
				t.Fatalf("round %d got %v, whose thread is %v", round, s.mapping, context.Self)
			}
			inUse[s.mapping], context.Self, taken = true, a, append(taken, s.mapping)
		}
		for _, mapping := range taken {
			inUse[mapping] = false
			pool.give(mapping)
		}
		free := pool.bySize[taken[0].Size]
		for pool.cool(free) {
		}
		if len(free.warm) != maxWarm {
			t.Fatalf("%d mappings have kept their pages", len(free.warm))
		}
	}
}

func TestLockStackOverflows(t *testing.T) {
	run(t, func(self *Thread) {
		var err error
		for err == nil {
			err = self.Lock(a)
		}
		if err.Error() != "java.lang.StackOverflowError" || self.LockTop != self.LockEnd {
			t.Errorf("got %v", err)
		}
	})
}
