// Taking the process out of a watched VM, checking that it is gone, and saving the rest.

package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/native/threads"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/profiler"
)

// Parts are what a snapshot is made of, besides the universe.
type Parts struct {
	Paths     *slowpath.Paths
	Collector *gc.Collector
	Threads   *threads.Table
	Profiler  *profiler.Profiler
}

// Finish returns the snapshot of the VM, whose only thread is t. The VM cannot run afterwards.
func (w *Watcher) Finish(t *thread.Thread, key Key, parts Parts) (_ []byte, err error) {
	var manifest Manifest
	if err := w.enqueueCleared(t, parts.Collector); err != nil {
		return nil, err
	}
	if err := setClassPath(t, w.u, nil); err != nil {
		return nil, err
	}
	w.spread()
	if manifest.Threads, err = parts.Threads.Save(t, w.abandonedThreads()); err != nil {
		return nil, err
	}
	if manifest.Renewal, err = w.planRenewal(); err != nil {
		return nil, err
	}
	if err := w.undo(); err != nil {
		return nil, err
	}
	parts.Paths.Watcher = nil
	for _, pc := range slices.Sorted(maps.Keys(w.unlinked)) {
		parts.Paths.LinkAhead(t, pc)
	}
	// The compilers are to learn what the program does, and not what the boot did.
	for _, m := range w.u.Methods() {
		if code := m.Code.Load(); code != nil {
			parts.Paths.ForgetReceivers(code)
			parts.Profiler.Restart(m)
		}
	}
	parts.Collector.Collect(t)
	if t.StopTheWorld("Snapshot", func() { err = w.checkHeap(parts.Collector) }); err != nil {
		return nil, err
	}
	return encode(key, w.u, parts.Collector, manifest)
}

// enqueueCleared does the work of the Reference Handler thread, which would otherwise fall to every process.
func (w *Watcher) enqueueCleared(t *thread.Thread, collector *gc.Collector) (err error) {
	if collector.Collect(t); collector.HasPending() {
		_, err = w.u.CallStatic(t, "java/lang/ref/Reference", "processPendingReferences", "()V")
	}
	return err
}

func (w *Watcher) planRenewal() (Renewal, error) {
	var threads []heap.Root
	var classes []meta.ClassWord
	unset := map[string]uint32{}
	for _, a := range w.actors {
		switch {
		case a.role == Repeated:
			continue
		case a.class == nil && a.taint != "":
			return Renewal{}, fmt.Errorf("this JDK depends on the process in a step that is not repeated: it %s", a.taint)
		case a.taint == "":
			threads = append(threads, a.started...)
		case a.inBoot:
			classes = append(classes, a.class.Word)
		default:
			continue
		}
		for _, name := range a.properties {
			unset[name] = 1
		}
	}
	s := &meta.Saver{Space: w.u.Space}
	return Renewal{meta.Save(s, threads), meta.Save(s, classes), meta.SaveIndex(s, unset)}, errors.Join(w.err, s.Err)
}

func (w *Watcher) abandonedThreads() (threads []heap.Root) {
	for _, a := range w.actors {
		if a.isUndone() {
			threads = append(threads, a.started...)
		}
	}
	return threads
}

// undo takes back what the actors that depend on the process have done to static fields.
func (w *Watcher) undo() error {
	u, kept := w.u, map[*class.Field]bool{}
	for _, write := range slices.Backward(w.writes) {
		before := write.before
		if root := heap.Root(before); write.field.Kind == classfile.Reference {
			before = heap.RefValue(u.Heap.Root(root))
			u.Heap.FreeRoot(root)
		}
		switch f := write.field; {
		case !write.by.isUndone():
			kept[f] = true
		case kept[f] && !isHarmless(f):
			return fmt.Errorf("a write to %s cannot be undone, since a later one is kept", f)
		default:
			u.Set(heap.Null, f, before)
		}
	}
	for _, root := range w.abandonedThreads() {
		u.Heap.FreeRoot(root)
	}
	for _, c := range u.Classes() {
		if c.File != nil && c.IsInitialized() && w.isTainted(c) {
			u.Uninitialize(c)
		}
	}
	return nil
}

// checkHeap looks for what should have become garbage.
func (w *Watcher) checkHeap(collector *gc.Collector) error {
	u, problems := w.u, map[string]bool{}
	for o := range collector.Objects {
		switch c := u.ClassOf(o); {
		case c == u.ByteArray && bytes.Contains(heap.Elements[byte](u.Heap, o), []byte(Marker)):
			problems[fmt.Sprintf("the text %q", heap.Elements[byte](u.Heap, o))] = true
		case !c.IsInitialized() || c.Name == "java/nio/DirectByteBuffer":
			problems["an instance of "+c.String()+w.explain(c)] = true
		}
	}
	if len(problems) > 0 {
		return fmt.Errorf("the heap still depends on the process: it has %q", slices.Sorted(maps.Keys(problems)))
	}
	return nil
}

func (w *Watcher) explain(c *class.Class) string {
	if a := w.initializers[c]; a != nil && a.taint != "" {
		return ", whose initializer " + a.taint
	}
	return ""
}
