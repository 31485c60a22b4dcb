// Machine code and class unloading. Code keeps a class loaded only while a frame is in it. Otherwise it
// is retired in the collection that finds any of its classes or constants unreachable.

package jit

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/build"
	"github.com/lungo-vm/lungo/mmap"
)

const unloaded event.Reason = "a class or an object that it names was collected"

// errUnloaded ends the building of a graph, which may have come by a class that is gone now.
var errUnloaded = errors.New("classes were unloaded meanwhile")

// mortality is what a piece of code needs alive. It is worked out when a full collection first asks.
type mortality struct {
	weakened bool
	needs    []heap.Root
}

// An interlock keeps records from being freed under the optimizer, which reads them while the world is stopped too.
type interlock struct {
	// reading is held by the optimizer except while it builds, which it does as a running thread.
	reading    sync.Mutex
	unloadings int
}

// Weaken comes before a full collection, with the world stopped.
func (j *JIT) Weaken() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.weaken()
}

func (j *JIT) weaken() {
	for _, c := range j.all {
		if !c.weakened {
			c.mortality = mortality{true, c.holdings.Weaken(j.u.Heap)}
		}
	}
}

// Pin gives t a handle to all that some frame's code needs. It follows Weaken.
func (j *JIT) Pin(t *thread.Thread, compiled *stack.Compiled) {
	for _, root := range compiled.Owner.(*code).needs {
		t.Hold(t.Heap.Root(root))
	}
}

// Release lets go of the classes that are about to be unloaded. It waits for a compilation that is past building.
func (j *JIT) Release(t *thread.Thread) {
	if o := j.optimizer; o != nil {
		o.reading.Lock()
		defer o.reading.Unlock()
		o.unloadings++
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.weaken()
	j.retireOrphans(t)
	maps.DeleteFunc(j.waiting, func(m *class.Method, _ struct{}) bool { return m.Class.IsUnloaded() })
	if o := j.optimizer; o != nil {
		o.queue = slices.DeleteFunc(o.queue, func(r request) bool { return r.method.Class.IsUnloaded() })
		maps.DeleteFunc(o.failedHoists, func(h hoist, _ bool) bool {
			return j.u.MethodOfCode(h.loop).Class.IsUnloaded() || j.u.MethodOfCode(h.check).Class.IsUnloaded()
		})
	}
}

// retireOrphans needs j.mu. No frame is in an orphan, or Pin would have kept what it needs.
func (j *JIT) retireOrphans(t *thread.Thread) {
	for _, c := range j.all {
		if slices.ContainsFunc(c.needs, func(root heap.Root) bool { return t.Heap.Root(root) == heap.Null }) {
			j.retire(t, c, unloaded)
			c.needs, j.orphans = nil, true
		}
	}
}

// Collected ends a full collection. Retired code holds on to the Go side of its classes,
// so a program that unloads much has it freed at once. One that unloads little is spared the sweeper.
func (j *JIT) Collected(t *thread.Thread) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.retireOrphans(t); j.orphans && j.u.IsReusing() && !j.ForPerf {
		mmap.PrepareReuse()
		j.sweepStopped(t, false)
	}
}

// build runs the first phase of a compilation. It needs o.reading.
func (o *optimizer) build(config build.Config, running func(func())) (err error) {
	before, poll := o.unloadings, config.Poll
	config.Poll = func() {
		if poll(); o.unloadings != before {
			panic(errUnloaded)
		}
	}
	o.reading.Unlock()
	running(func() {
		defer o.reading.Lock() // before the world can stop again
		config.Poll()
		if err = build.Build(config, &o.graph, &o.unit); err == nil {
			o.gather(&o.unit)
		}
	})
	return err
}
