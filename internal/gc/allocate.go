// Allocation: cutting buffers from eden, placing large objects, and collecting when there is no room.

package gc

import (
	"cmp"
	"math"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

const (
	// A buffer is zeroed when it is handed out, and is small enough to be still in the cache when it is used.
	bufferWords = 32 << 10 / heap.WordSize
	// A thread's first buffer after a collection is small, since most threads allocate little.
	firstBufferWords = bufferWords / 16
	// A buffer with more room than this is kept, and the object that does not fit goes beside it.
	maxWasteWords = bufferWords / 8
)

// A claim is memory for one object, followed by a new buffer if there are words to spare.
type claim struct {
	start heap.Ref
	words int
	stale int // how many of the words, from the start, must be zeroed
}

// Allocate implements thread.Allocator.
func (c *Collector) Allocate(t *thread.Thread, words, cleared int) (heap.Ref, error) {
	if c.stress.isDue() {
		c.stopTheWorld(t, c.collectForStress)
	}
	got, ok := c.lockAndClaim(t, words)
	if !ok {
		if got, ok = c.collectAndClaim(t, words); !ok {
			if c.config.OnOutOfMemory != nil {
				c.config.OnOutOfMemory(t)
			}
			return heap.Null, throw.New(throw.OutOfMemoryError, "Java heap space")
		}
	}
	// The world cannot stop without t, so no collection sees the memory before it is ready.
	stale := c.regions.words(got.start, min(got.stale, got.words))
	clear(stale[:min(cleared, words, len(stale))])
	clear(stale[min(words, len(stale)):])
	if t.Counts.Claimed += uint64(got.words); got.words > words {
		t.SetBuffer(uint64(got.start)+uint64(words), uint64(got.start)+uint64(got.words))
	}
	return got.start, nil
}

func (c *Collector) lockAndClaim(t *thread.Thread, words int) (claim, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.claim(t, words)
}

// claim finds room within the limits that the policy has set.
func (c *Collector) claim(t *thread.Thread, words int) (claim, bool) {
	spare := c.policy.spareRegions(t.Throwing > 0)
	switch {
	case int64(words) >= c.pretenuredWords():
		return c.claimOld(words, spare)
	case words > maxSmallWords:
		return c.claimLarge(youngLarge, words, spare)
	case spare < 0 || c.eden.room() < words && !c.growEden(spare):
		return claim{}, false
	}
	return c.eden.claim(min(words+c.nextBuffer(t), c.eden.room())), true
}

func (a *area) claim(words int) claim {
	got := claim{start: a.take(words), words: words}
	if !a.zeroed {
		got.stale = words
	}
	return got
}

// pretenuredWords returns the size from which an object starts out old.
func (c *Collector) pretenuredWords() int64 {
	return (cmp.Or(c.config.PretenureSizeThreshold, math.MaxInt64)-1)/heap.WordSize + 1
}

// claimOld places a pretenured object. Compiled code takes every new object for young, and marks no
// cards for it until the next safepoint. So all its cards start out dirty, and none is cleaned before then.
func (c *Collector) claimOld(words, spare int) (got claim, ok bool) {
	if words > maxSmallWords {
		got, ok = c.claimLarge(oldLarge, words, spare)
	} else if ok = spare >= 0 && (c.tenured.room() >= words || c.growTenured(spare)); ok {
		got = c.tenured.claim(words)
	}
	if ok {
		c.heap.MarkCards(c.heap.Address(got.start, 0), uintptr(words)*heap.WordSize)
		c.regions.record(&c.tenured)
		c.addPretenured(extent{got.start, got.start + heap.Ref(words), words > maxSmallWords})
	}
	return got, ok
}

// addPretenured notes objects for the next pause, by when they will have headers.
func (c *Collector) addPretenured(e extent) {
	if n := len(c.pretenured); n > 0 && !e.large && !c.pretenured[n-1].large && c.pretenured[n-1].end == e.start {
		c.pretenured[n-1].end = e.end
	} else {
		c.pretenured = append(c.pretenured, e)
	}
}

func (c *Collector) growTenured(spare int) bool {
	grown := spare > 0 && !c.policy.outsideIsFull() && c.regions.refill(&c.tenured, old)
	if grown {
		c.policy.newOutside++
	}
	return grown
}

func (c *Collector) growEden(spare int) bool {
	return spare > 0 && !c.policy.edenIsFull() && c.regions.refill(&c.eden, eden)
}

// nextBuffer returns the size of the buffer that t should get along with its object.
// No object that is to be pretenured may fit in it.
func (c *Collector) nextBuffer(t *thread.Thread) int {
	words := int64(bufferWords)
	switch {
	case c.stress.isOn() || !c.config.UseTLAB || t.BufferEnd-t.BufferTop > maxWasteWords:
		return 0
	case t.BufferEnd == 0:
		words = firstBufferWords
	}
	return int(min(words, c.pretenuredWords()-1))
}

func (c *Collector) claimLarge(k kind, words, spare int) (claim, bool) {
	n := regionsFor(words)
	if n > spare || c.policy.outsideIsFull() {
		return claim{}, false
	}
	r := c.regions.find(n)
	if r == noRegion {
		return claim{}, false
	}
	c.policy.newOutside += n
	return claim{r.start(), words, c.regions.occupy(r, k, words)}, true
}

// collectAndClaim claims while the world is still stopped, so that no other thread takes the room first.
func (c *Collector) collectAndClaim(t *thread.Thread, words int) (got claim, ok bool) {
	t.Blocking(c.turn.Lock)
	defer c.turn.Unlock()
	if got, ok = c.lockAndClaim(t, words); ok {
		return got, true // another thread collected meanwhile
	}
	c.stopTheWorld(t, func() {
		c.collectUntil(words > maxSmallWords, func() bool {
			got, ok = c.claim(t, words)
			return ok
		})
	})
	return got, ok
}

// collectUntil tries ever harder to make room, until satisfied says that there is enough.
func (c *Collector) collectUntil(large bool, satisfied func() bool) {
	needsFull := true
	if c.policy.prefersYoung() {
		compacted := !c.collectYoung(reasonAllocation, false)
		if satisfied() {
			return
		}
		needsFull = large || !compacted
	}
	if needsFull {
		if c.collectFull(c.reasonForFull(), effort{moveLarge: large}); satisfied() {
			return
		}
	}
	if c.discovery.keptSoft {
		if c.collectFull(reasonLastDitch, effort{moveLarge: large, clearSoft: true}); satisfied() {
			return
		}
	}
	c.policy.outOfMemory()
}

func (c *Collector) reasonForFull() event.Reason {
	switch {
	case c.cycle != nil:
		return reasonConcurrent
	case !c.policy.promotionIsSafe():
		return reasonGuarantee
	}
	return reasonAllocation
}

// retireBuffers takes every thread's buffer away. What is left of one is zero, which no object starts with.
func (c *Collector) retireBuffers() {
	for _, t := range c.config.Threads.Threads() {
		t.SetBuffer(0, 0)
	}
	c.regions.record(&c.eden)
	c.addOld(c.pretenured...)
	c.eden, c.pretenured = area{}, c.pretenured[:0]
}
