// Allocation: cutting buffers from eden, placing large objects, and collecting when there is no room.

package gc

import (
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
	if words > maxSmallWords {
		return c.claimLarge(words, spare)
	}
	if spare < 0 || c.eden.room() < words && !c.growEden(spare) {
		return claim{}, false
	}
	got := claim{words: min(words+c.nextBuffer(t), c.eden.room())}
	got.start = c.eden.take(got.words)
	if !c.eden.zeroed {
		got.stale = got.words
	}
	return got, true
}

func (c *Collector) growEden(spare int) bool {
	return spare > 0 && !c.policy.edenIsFull() && c.regions.refill(&c.eden, eden)
}

// nextBuffer returns the size of the buffer that t should get along with its object.
func (c *Collector) nextBuffer(t *thread.Thread) int {
	switch {
	case c.stress.isOn() || t.BufferEnd-t.BufferTop > maxWasteWords:
		return 0
	case t.BufferEnd == 0:
		return firstBufferWords
	}
	return bufferWords
}

func (c *Collector) claimLarge(words, spare int) (claim, bool) {
	n := regionsFor(words)
	if n > spare || c.policy.largeIsFull() {
		return claim{}, false
	}
	r := c.regions.find(n)
	if r == noRegion {
		return claim{}, false
	}
	c.policy.newLarge += n
	return claim{r.start(), words, c.regions.occupy(r, youngLarge, words)}, true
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
		compacted := !c.collectYoung(reasonAllocation)
		if satisfied() {
			return
		}
		needsFull = large || !compacted
	}
	if needsFull {
		if c.collectFull(reasonAllocation, effort{moveLarge: large}); satisfied() {
			return
		}
	}
	if c.references.keptSoft {
		if c.collectFull(reasonLastDitch, effort{moveLarge: large, clearSoft: true}); satisfied() {
			return
		}
	}
	c.policy.outOfMemory()
}

// retireBuffers takes every thread's buffer away. What is left of one is zero, which no object starts with.
func (c *Collector) retireBuffers() {
	for _, t := range c.config.Threads.Threads() {
		t.SetBuffer(0, 0)
	}
	c.regions.record(&c.eden)
	c.eden = area{}
}
