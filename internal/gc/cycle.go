// A concurrent cycle: marking the old generation while the program runs, and then sweeping or evacuating it.
//
// The marker traces only old objects, which do not move meanwhile. It learns of the program's stores from the cards, which
// each young collection adds to the mod-union table before it cleans them. So cards are cleaned only while the world
// is stopped, and the marker needs no order between its loads and the program's stores: whatever it misses has a dirty card.
//
// Marking ends in a remark, which is a young collection that goes on to trace from the threads, the young generation and
// the mod-union table. One that runs out of time leaves the rest to concurrent marking, and another is tried after that.

package gc

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

// A remark gets as long as a young collection, and twice as long after each so many that ran out of time.
const remarkAttempts = 4

// A cycle is guarded by Collector.background.
type cycle struct {
	c       *Collector
	id      int
	marker  marker
	rescans cardScanner // of the marked objects

	mu       sync.Mutex // guards modUnion among the workers
	modUnion cardList

	isMarking, isAborted bool
	attempts             int
	unswept              []regionID  // the old regions that marking has left
	evacuation           *evacuation // once its remembered sets are being built
	isMixing             bool        // they are complete, but for the mod-union table

	hurried atomic.Bool   // it does not wait for the program to cause collections
	wake    chan struct{} // holds a token after a collection
	done    chan struct{}
}

// startCycle is the initial mark, which follows a young collection. It reports whether there was memory for the tables.
func (c *Collector) startCycle() bool {
	size := uintptr(c.config.MaxHeap)
	crew, crewErr := newCrew(size)
	marks, marksErr := newBitmap[uint64](size)
	y := &cycle{c: c, isMarking: true, wake: make(chan struct{}, 1), done: make(chan struct{}), marker: marker{
		regionTable: c.regions, discovery: &discovery{references: &c.references}, crew: crew, workers: c.workers, marks: marks, traced: oldKinds,
	}}
	if errors.Join(crewErr, marksErr) != nil {
		y.free()
		return false
	}
	for range max(c.workers, c.concurrentWorkers) {
		y.marker.liveWords = append(y.marker.liveWords, make([]uint32, c.regions.end))
	}
	crew.restless = c.stress.isOn()
	y.rescans = cardScanner{regionTable: c.regions, references: &c.references, starts: marks, wanted: oldKinds, claims: y.marker.claims}
	y.marker.discovery.begin(false, c.policy.softLifetime())
	y.modUnion.addExtent(c.regions.rootCells())
	y.markFromYoung()
	c.cycle = y
	c.goroutines.Go(y.run)
	return true
}

// markFromYoung reaches what the threads and the young generation refer to, just after a young collection.
func (y *cycle) markFromYoung() {
	t := y.c.regions
	var young cardList
	for _, r := range t.young {
		t.index(r, t.top(r))
		young.addExtent(r.start(), t.top(r))
	}
	scanner := cardScanner{regionTable: t, references: &y.c.references, starts: t.starts, wanted: oldKinds}
	for cards := new(cardSet); young.pop(cards); {
		y.reachFrom(&scanner, y.marker.crew.leader(), cards)
	}
	y.c.visitThreads(y.marker.visitRoot)
	pending := t.heap.Root(y.c.references.pending) // the collection may have added to the list after it took the cards
	y.marker.visitRoot(&pending)
}

func (y *cycle) reachFrom(scanner *cardScanner, w *worker, cards *cardSet) {
	for _, field := range scanner.fields(w, cards) { // the stack grows into the list, but never overtakes the loop
		if child := *slot(field, 0); !y.marker.isAlive(child) {
			w.push(uint64(child))
		}
	}
}

// step is one of marking.
func (y *cycle) step(w *worker) bool {
	if y.marker.step(w) {
		return true
	}
	var cards cardSet
	y.mu.Lock()
	found := y.modUnion.pop(&cards)
	y.mu.Unlock()
	if found {
		y.reachFrom(&y.rescans, w, &cards)
	}
	return found
}

// run is the cycle's goroutine.
func (y *cycle) run() {
	c := y.c
	defer close(y.done)
	defer y.free()
	y.phase(event.WholeCycle, func() bool {
		if !y.phase(event.ConcurrentMark, y.mark) {
			return false
		}
		if c.config.Collector == event.G1 {
			return y.phase(event.ConcurrentRebuild, y.rebuild) && y.mix()
		}
		return y.phase(event.ConcurrentSweep, y.sweep)
	})
	y.concurrently(func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.cycle = nil
		c.policy.afterCycle()
		return true
	})
}

func (y *cycle) free() { _, _ = y.marker.crew.close(), y.marker.marks.close() } // a failure only leaks addresses

// phase reports the start and the end of work, and whether that was completed.
func (y *cycle) phase(name event.Phase, work func() bool) bool {
	events, start := y.c.config.Events, time.Now()
	y.concurrently(func() bool { // after the report of the pause that led to it
		if events.On() {
			events.Emit(event.CycleChanged{ID: y.id, Collector: y.c.config.Collector, Phase: name})
		}
		return true
	})
	completed := work()
	if events.On() {
		events.Emit(event.CycleChanged{ID: y.id, Collector: y.c.config.Collector, Phase: name, Ended: true, Aborted: !completed, Took: time.Since(start)})
	}
	return completed
}

// concurrently calls work between pauses, until that reports that it is done. work must return soon
// after Collector.isPausing. The result is false if a full collection has ended the cycle.
func (y *cycle) concurrently(work func() bool) bool {
	for done := false; !done; {
		y.c.background.RLock()
		aborted := y.isAborted
		done = aborted || work()
		if y.c.background.RUnlock(); aborted {
			return false
		}
	}
	return true
}

// pause runs f while the world is stopped, and reports whether the cycle goes on.
func (y *cycle) pause(f func()) bool {
	y.c.inBackground(func() {
		if !y.isAborted {
			f()
		}
	})
	return y.concurrently(func() bool { return true })
}

func (y *cycle) mark() bool {
	catchUp := func() bool {
		return y.marker.run(job{workers: y.c.concurrentWorkers, step: y.step, interrupted: y.c.isPausing})
	}
	for y.isMarking { // only this goroutine changes it
		if !y.concurrently(catchUp) || !y.pause(func() { y.c.collectYoungAnd(reasonRemark, y.remark) }) {
			return false
		}
	}
	return true
}

func (y *cycle) remark(p *pause) {
	c, m := y.c, &y.marker
	deadline := p.start.Add(c.policy.remarkTime() << (y.attempts / remarkAttempts))
	y.markFromYoung()
	if !m.run(job{workers: c.workers, step: y.step, interrupted: func() bool { return time.Now().After(deadline) }}) {
		y.attempts++
		return
	}
	m.discovery.process(m)
	y.isMarking, p.Part, p.ID = false, event.FinalMark, y.id

	// The marks now say which objects there are, and the regions without any are free.
	t := c.regions
	t.starts, m.marks = m.marks, t.starts
	c.retireOld()
	for r, k := range t.inUse() {
		if !k.isOld() {
			continue
		}
		var live int
		for _, words := range m.liveWords {
			live += int(words[r])
		}
		if t.setUsed(r, live); live == 0 {
			t.reclaim(r)
			continue
		}
		if k == old {
			t.info[r].words, t.info[r].indexed = usableWords, usableWords
			y.unswept = append(y.unswept, r)
		}
		if c.config.Collector == event.G1 {
			y.modUnion.addExtent(r.start(), t.top(r))
		}
	}
	y.modUnion.addExtent(t.rootCells())
	c.policy.afterMarking()
}

func (y *cycle) sweep() bool {
	return y.concurrently(func() bool {
		for ; len(y.unswept) > 0 && !y.c.isPausing(); y.unswept = y.unswept[:len(y.unswept)-1] {
			y.c.scavenger.holes.sweep(y.c.regions, y.unswept[len(y.unswept)-1]) // the lowest holes are then used first
		}
		return len(y.unswept) == 0
	})
}

// rebuild chooses the regions to evacuate, and builds their remembered sets.
func (y *cycle) rebuild() bool {
	return y.concurrently(func() bool {
		if y.evacuation == nil {
			y.evacuation = newEvacuation(y.c.regions, &y.c.references, y.unswept)
		}
		y.isMixing = y.refine(y.c.isPausing)
		return y.isMixing
	})
}

// refine moves references from the mod-union table to the remembered sets, and reports whether it got to the end.
func (y *cycle) refine(interrupted func() bool) bool {
	for cards := new(cardSet); len(y.evacuation.candidates) > 0 && len(y.modUnion.sets) > 0; {
		if interrupted() {
			return false
		}
		y.modUnion.pop(cards)
		y.evacuation.remember(y.marker.crew.leader(), cards)
	}
	return true
}

// mix keeps the remembered sets up to date, until young collections have emptied all the candidates.
func (y *cycle) mix() bool {
	for left := 0; ; {
		if !y.concurrently(func() bool { left = len(y.evacuation.candidates); return y.refine(y.c.isPausing) }) {
			return false
		}
		if left == 0 {
			return true
		}
		if !y.hurried.Load() {
			<-y.wake
		} else if !y.pause(func() { y.c.collectYoung(reasonMixed, false) }) {
			return false
		}
	}
}

// findCards is the cycle's part in preparing a young collection: it adds old regions if it can, and keeps a copy of the dirty cards.
func (y *cycle) findCards(p *pause, cards *cardList) {
	policy := &y.c.policy
	var chosen []regionID
	if deadline := p.start.Add(policy.refineTime()); y.isMixing && y.refine(func() bool { return time.Now().After(deadline) }) {
		chosen, p.oldWork = y.evacuation.condemn(policy.oldBudget(time.Since(p.start.Time)))
	}
	p.oldLive = y.c.regions.wordsUsed[evacuated]
	y.c.regions.takeDirty(cards)
	if y.isMarking || y.c.config.Collector == event.G1 {
		y.modUnion.merge(cards)
	}
	if len(chosen) > 0 {
		p.Part = event.Mixed
		y.evacuation.takeCards(chosen, cards)
	}
	policy.isMixing = y.isMixing && len(y.evacuation.candidates) > 0
	y.signal()
}

// addPromoted tells the cycle of objects that are new to the old generation. Marking finds them as it does any other.
func (y *cycle) addPromoted(e extent) {
	if !y.isMarking && y.c.config.Collector == event.G1 {
		y.modUnion.addExtent(e.start, e.end)
	}
}

func (y *cycle) signal() {
	select {
	case y.wake <- struct{}{}:
	default:
	}
}

// abortCycle ends the cycle, if there is one. Its goroutine frees what it has.
func (c *Collector) abortCycle() {
	if y := c.cycle; y != nil {
		c.cycle, y.isAborted = nil, true
		y.signal()
	}
}

// runCycle waits for a whole cycle that starts from now on. stop stops the world, and wait blocks.
func (c *Collector) runCycle(reason event.Reason, stop, wait func(func())) {
	for started := false; !started; {
		var y *cycle
		started = true
		stop(func() {
			if started = c.cycle == nil; started {
				c.collectYoung(reason, true)
			}
			y = c.cycle
		})
		if y != nil {
			y.hurried.Store(true)
			y.signal()
			wait(func() { <-y.done })
		}
	}
}
