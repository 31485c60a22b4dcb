// The sweeper frees dead code, and evicts cold code when the cache is short of room.
//
// It stops the world. No thread reaches a safepoint between loading an entry and being in the code behind it,
// so a stopped thread can only go on in code that its return stack names, whether or not the frame is marked.
//
// Code does not count its runs, so the sweeper finds out what is cold by putting all of it to sleep: its entry
// cell leads to the interpreter, and the first call or loop that asks for it again wakes it.

package jit

import (
	"cmp"
	"slices"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	// enoughDead is worth a pause even in a large cache.
	enoughDead = 8 << 20
	// These are parts of the cache. With less than the first free it is tight, and eviction goes on up to the second.
	tightShare, roomyShare = 8, 3
	// Code is cold once it has slept so long, and twice as long for each time that its method has been evicted.
	coldAfter    = 40 * time.Millisecond
	maxDoublings = 12
	// The rest between two sweeps doubles while they achieve nothing.
	minRest, maxRest = coldAfter, 2 * time.Second
)

const wentCold event.Reason = "it went cold, and the code cache is short of room"

// A sweeper is guarded by JIT.mu.
type sweeper struct {
	bell    chan struct{} // nil until its thread is needed
	sweeps  int
	orphans bool                       // code has lost a class or a constant since the last sweep
	waiting map[*class.Method]struct{} // found no room, and are not counted until there is some
}

func (j *JIT) isTight() bool { return j.room.free() < j.room.size()/tightShare || len(j.waiting) > 0 }

// needsSweep needs j.mu. A perf map cannot say when an address changed hands, so for perf that is put off.
func (j *JIT) needsSweep() bool {
	return j.isTight() || !j.ForPerf && j.dead >= j.enough()
}

// enough returns how much room is worth a pause.
func (j *JIT) enough() int { return min(enoughDead, j.room.size()/tightShare) }

// considerSweep needs j.mu.
func (j *JIT) considerSweep(threads *thread.Group) {
	if !j.needsSweep() {
		return
	}
	if j.bell == nil {
		j.bell = make(chan struct{}, 1)
		j.threads.Go(func() { j.serveSweeps(threads) })
	}
	ring(j.bell)
}

// await refuses m for want of room, until a sweep has made some. It needs j.mu.
func (j *JIT) await(t *thread.Thread, m *class.Method) event.Reason {
	j.waiting[m] = struct{}{}
	j.considerSweep(t.Group)
	return cacheFull
}

// serveSweeps is the sweeper's thread.
func (j *JIT) serveSweeps(threads *thread.Group) {
	t, err := threads.New(0)
	if err != nil {
		return // the cache then fills up, and what is new stays interpreted
	}
	t.ID = event.NoThread
	rest := minRest
	for rings(t, j.bell) {
		j.mu.Lock()
		needed := j.needsSweep()
		j.mu.Unlock()
		if !needed {
			continue
		}
		if rest = min(2*rest, maxRest); j.sweep(t, false) {
			rest = minRest
		}
		t.Block()
		select {
		case <-time.After(rest):
		case <-threads.Done():
		}
	}
}

// StressSweep frees all dead code, and evicts all that has not run since the last time, for tests.
func (j *JIT) StressSweep(t *thread.Thread) { j.sweep(t, true) }

// sweep reports whether it has freed enough to be worth the pause.
func (j *JIT) sweep(t *thread.Thread, stress bool) (worthIt bool) {
	mmap.PrepareReuse()
	t.StopTheWorld("SweepCodeCache", func() {
		j.mu.Lock()
		defer j.mu.Unlock()
		if j.memory != nil {
			worthIt = j.sweepStopped(t, stress)
		}
	})
	return worthIt
}

// sweepStopped is sweep for a thread that has stopped the world. It needs j.mu.
func (j *JIT) sweepStopped(t *thread.Thread, stress bool) (worthIt bool) {
	started, tight := time.Now(), j.isTight() || stress
	report := event.Swept{Before: j.room.used, Capacity: j.room.size()}
	j.sweeps++
	j.markRunning(t.Group)
	if tight {
		report.Evicted = j.evictCold(t, started, stress)
	}
	report.Freed = j.freeDead()
	if worthIt = report.Before-j.room.used >= j.enough()/2; j.room.free() >= j.enough()/2 {
		j.readmit()
	}
	if tight {
		j.putToSleep(started)
	}
	if j.dead, j.orphans = 0, false; len(j.waiting) > 0 {
		j.considerSweep(t.Group)
	}
	if j.u.Events.On() {
		report.After, report.Pause = j.room.used, time.Since(started)
		j.u.Events.EmitFrom(t.ID, report)
	}
	return worthIt
}

// markRunning finds the code that some thread is in, or is on its way to.
func (j *JIT) markRunning(threads *thread.Group) {
	for _, t := range threads.Threads() {
		for f := range j.Stacks.Frames(t) {
			if f.Compiled != nil {
				c := f.Compiled.Owner.(*code)
				c.running = j.sweeps
				c.wake()
			}
		}
		// These have been jumped to already, unless the driver ever stops between choosing them and going there.
		for _, next := range [...]mmap.Addr{t.Resume, t.Target} {
			if j.memory.Contains(next) && j.Stacks.CompiledAt(next) != nil {
				j.Stacks.CompiledAt(next).Owner.(*code).running = j.sweeps
			}
		}
	}
}

func (j *JIT) isDead(c *code) bool { return c.retired.Load() && c.running != j.sweeps }

// evictCold retires the code that has slept longest, and returns how many pieces.
func (j *JIT) evictCold(t *thread.Thread, now time.Time, stress bool) (evicted int) {
	wanted := j.room.size()/roomyShare - j.room.free()
	if wanted <= 0 || stress { // so the room that is free lies in pieces
		wanted = j.room.size()
	}
	var cold []*code
	for _, c := range j.all {
		switch {
		case j.isDead(c):
			wanted -= c.extent().size()
		case c.retired.Load() || c.running == j.sweeps || !c.asleep.Load():
		case stress || now.Sub(c.asleepSince) >= coldAfter<<min(versionsOf(c.Method).evictions, maxDoublings):
			cold = append(cold, c)
		}
	}
	slices.SortStableFunc(cold, func(a, b *code) int { return a.asleepSince.Compare(b.asleepSince) })
	for ; evicted < len(cold) && wanted > 0; evicted++ {
		c := cold[evicted]
		j.retire(t, c, wentCold)
		wanted -= c.extent().size()
		if v := versionsOf(c.Method); v.template == nil && len(v.optimized) == 0 {
			j.Profiler.Restart(c.Method)
		}
	}
	return evicted
}

// freeDead returns the IDs of the code that it has freed.
func (j *JIT) freeDead() (freed []int) {
	var ranges []mmap.Range
	assumed := map[*class.Method]struct{}{}
	j.all = slices.DeleteFunc(j.all, func(c *code) bool {
		if !j.isDead(c) {
			return false
		}
		for _, m := range c.holdings.Assumes {
			assumed[m] = struct{}{}
		}
		c.holdings.Release(j.u.Heap)
		j.Stacks.Remove(&c.Compiled)
		freed, ranges = append(freed, int(c.ID)), append(ranges, j.u.Space.Sub(uintptr(c.Start), uintptr(c.Size)))
		return true
	})
	if len(freed) == 0 {
		return nil
	}
	for m := range assumed {
		if j.dependents[m] = slices.DeleteFunc(j.dependents[m], j.isDead); len(j.dependents[m]) == 0 {
			delete(j.dependents, m)
		}
	}
	j.memory.Erase(ranges)
	slices.SortFunc(j.all, func(a, b *code) int { return cmp.Compare(a.Start, b.Start) })
	j.room.keepOnly(func(yield func(extent) bool) {
		for i := 0; i < len(j.all) && yield(j.all[i].extent()); i++ {
		}
	})
	return freed
}

// readmit lets the methods that found no room become hot again.
func (j *JIT) readmit() {
	for m := range j.waiting {
		j.Profiler.Restart(m)
		if code := m.Code.Load(); code.Profile.Load() != nil {
			j.optimizer.cool(code, versionsOf(m), 1)
		}
	}
	clear(j.waiting)
}

func (j *JIT) putToSleep(now time.Time) {
	for _, c := range j.all {
		if !c.retired.Load() && !c.asleep.Swap(true) {
			c.asleepSince = now
			setEntry(c.Method, versionsOf(c.Method))
		}
	}
}

// wake needs JIT.mu.
func (c *code) wake() {
	if c.asleep.Load() {
		c.asleep.Store(false)
		setEntry(c.Method, versionsOf(c.Method))
	}
}
