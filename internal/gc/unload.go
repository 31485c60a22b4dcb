// The collector's part in unloading classes and interned strings.
//
// A full collection marks from the strong root cells only, takes each object of a mortal class to refer to that class's
// mirror, and clears the weak cells whose objects it has not reached. It leaves no dead object to be read, since that
// object's class may be gone. Any other collection takes all cells for strong, and needs nothing from this file.

package gc

import (
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// An Unloader frees what weak root cells stood for. It runs on t, which has stopped the world, and must not call the collector.
type Unloader interface {
	// BeforeFull gives t a handle to each weakly held object that must stay.
	BeforeFull(t *thread.Thread)
	// AfterFull finds the cells that have been cleared. live is how many bytes the heap still holds.
	AfterFull(t *thread.Thread, live int64)
}

const (
	reasonMetadata     event.Reason = "Metadata GC Threshold"
	reasonMetadataSoft event.Reason = "Metadata GC Clear Soft References"
)

// CollectClasses runs a full collection because metaspace has grown, unless isNeeded says otherwise once the world is stopped.
func (c *Collector) CollectClasses(t *thread.Thread, clearSoft bool, isNeeded func() bool) {
	c.stopTheWorld(t, func() {
		switch {
		case !isNeeded():
		case clearSoft:
			c.collectFull(reasonMetadataSoft, effort{clearSoft: true})
		default:
			c.collectFull(reasonMetadata, effort{})
		}
	})
}

// unloading goes around the marking and compacting of a full collection.
func (c *Collector) unloading(collect func()) {
	unloader, t := c.config.Unloader, c.config.Threads.Stopper()
	if unloader == nil {
		collect()
		return
	}
	defer t.CloseScope(t.OpenScope())
	unloader.BeforeFull(t)
	collect()
	unloader.AfterFull(t, c.usage().Used)
}

// mirrorOf returns the mirror of a class, which each of its instances keeps alive if the class is mortal.
func mirrorOf(base meta.Base, class *meta.Class) heap.Ref {
	return *mmap.At[heap.Ref](base.Addr(class.Mirror))
}
