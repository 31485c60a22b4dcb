// The side table in which threads sleep: to enter a monitor, or in its wait set.
// Objects move, so the table is keyed by identity hash.

package thread

import (
	"slices"
	"sync"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
)

const queueShards = 32

// A queueShard's lock is only taken by running threads, and never held across a safepoint.
type queueShard struct {
	sync.Mutex
	entrants, waiters queues
}

// queues holds threads in order of arrival, by the hash of the object that they await.
type queues map[int32][]*Thread

func (q *queues) add(hash int32, t *Thread) {
	if *q == nil {
		*q = queues{}
	}
	(*q)[hash] = append((*q)[hash], t)
}

// take removes the first thread that matches, or returns nil.
func (q queues) take(hash int32, matches func(*Thread) bool) *Thread {
	queue := q[hash]
	i := slices.IndexFunc(queue, matches)
	if i < 0 {
		return nil
	}
	t := queue[i]
	if len(queue) == 1 {
		delete(q, hash)
	} else {
		copy(queue[1:], queue[:i]) // usually nothing: the first in line goes first
		q[hash] = queue[1:]
	}
	return t
}

func awaiting(o heap.Ref) func(*Thread) bool {
	return func(t *Thread) bool { return t.awaited == o }
}

// lockShard returns the locked shard for o, and the key of o in it.
func (t *Thread) lockShard(o heap.Ref) (*queueShard, int32) {
	hash := t.IdentityHash(o)
	shard := &t.Group.queues[hash%queueShards]
	shard.Lock()
	return shard, hash
}

// joinEntrants queues t for the lock of o, unless the lock is free by now.
func (t *Thread) joinEntrants(o heap.Ref) bool {
	shard, hash := t.lockShard(o)
	defer shard.Unlock()
	mark := t.Heap.Mark(o)
	old := mark.Load()
	if old&heap.MarkLocked == 0 || !mark.CompareAndSwap(old, old|heap.MarkContended) {
		return false
	}
	shard.entrants.add(hash, t)
	return true
}

func (t *Thread) wakeEntrant(o heap.Ref) {
	shard, hash := t.lockShard(o)
	defer shard.Unlock()
	if next := shard.entrants.take(hash, awaiting(o)); next != nil {
		next.handOff(slices.ContainsFunc(shard.entrants[hash], awaiting(o)))
	}
}

// awaitTurn waits among the entrants, and leaves them if t is to stop.
func (t *Thread) awaitTurn() (othersSleep, woken bool) {
	for {
		t.Blocking(func() {
			select {
			case othersSleep = <-t.handoff:
				woken = true
			case <-t.interruption:
			}
		})
		if woken {
			return othersSleep, true
		}
		if t.IsStopping() && t.leaveQueues() { // or else its turn has just come
			return false, false
		}
	}
}

// leaveQueues reports whether t was in one.
func (t *Thread) leaveQueues() bool {
	shard, hash := t.lockShard(t.awaited)
	defer shard.Unlock()
	isSelf := func(other *Thread) bool { return other == t }
	return shard.entrants.take(hash, isSelf) != nil || shard.waiters.take(hash, isSelf) != nil
}

// handOff finds the channel full only when the group has ended.
func (t *Thread) handOff(othersSleep bool) {
	select {
	case t.handoff <- othersSleep:
	default:
	}
}

// Wait is Object.wait, for ever if timeout is Forever.
func (t *Thread) Wait(o heap.Ref, timeout time.Duration) error {
	if !t.Holds(o) {
		return errNotOwner()
	}
	if err := t.checkInterrupt(""); err != nil {
		return err
	}
	t.awaited = o
	shard, hash := t.lockShard(o)
	shard.waiters.add(hash, t)
	shard.Unlock()
	previous := t.SetStatus(InObjectWait.timed(timeout))
	t.release(o)

	othersSleep, notified := await(t, t.handoff, timeout)
	if !notified {
		shard.Lock()
		notified = shard.waiters.take(hash, func(other *Thread) bool { return other == t }) == nil
		shard.Unlock()
		if notified { // just in time: t is now queued for the lock
			t.Blocking(func() { othersSleep = <-t.handoff })
		}
	}
	t.acquire(othersSleep, false)
	t.SetStatus(previous)
	if notified {
		return nil // an interrupt stays pending, or the notification would be lost
	}
	return t.checkInterrupt("")
}

// Notify is Object.notify, or notifyAll. The threads move to the lock's queue without waking.
func (t *Thread) Notify(o heap.Ref, all bool) error {
	if !t.Holds(o) {
		return errNotOwner()
	}
	mark := t.Heap.Mark(o)
	if mark.Load()>>heap.MarkHashShift == 0 {
		return nil // a waiter would have given it a hash
	}
	shard, hash := t.lockShard(o)
	defer shard.Unlock()
	for more := true; more; more = all {
		waiter := shard.waiters.take(hash, awaiting(o))
		if waiter == nil {
			break
		}
		waiter.SetStatus(BlockedOnMonitor)
		shard.entrants.add(hash, waiter)
		mark.Or(heap.MarkContended)
	}
	return nil
}
