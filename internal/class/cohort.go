// What keeps a class alive (JLS 12.7).
//
// The root cells of a class that can be unloaded are weak. What they hold also hangs, in a list in the heap, from the
// object that stands for its cohort. So a collector finds out what is alive by tracing the heap as it always does:
// an instance leads to its mirror, a mirror to its loader, and a loader to all that its classes need.

package class

import (
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

// keptField is the injected field of a loader and of a mirror that holds the list. Each link is an Object[2].
const keptField = "<kept>"

// A cohort is the classes that are unloaded together: those of a loader, or one hidden class that
// its loader does not keep, in each case with their array classes. Nil stands for those that stay for good.
type cohort struct {
	anchor   heap.Root   // holds the loader, or the hidden class's mirror
	list     heap.Offset // of its keptField
	loader   *Loader     // nil for a hidden class
	loaderID uint32
	space    *meta.Space
	unloaded atomic.Bool

	// Universe.mu guards these.
	classes []*Class    // even those whose definition failed
	roots   []heap.Root // other than their mirrors
	weight  int64       // of the classes
}

// IsMortal reports whether c can be unloaded.
func (c *Class) IsMortal() bool { return c.cohort != nil }

// IsKeptBy reports whether c is unloaded together with other.
func (c *Class) IsKeptBy(other *Class) bool { return c.cohort == other.cohort }

// IsUnloaded reports whether c has been found unreachable. Its records are then about to be freed, or have been.
func (c *Class) IsUnloaded() bool { return c.cohort != nil && c.cohort.unloaded.Load() }

// MortalOwner returns the record of the class that declares a method, or nil if that cannot be unloaded. It revives no class.
func (u *Universe) MortalOwner(w meta.MethodWord) *meta.Class {
	if m := u.methods.Get(u.Space.Method(w).ID); m != nil && m.Class.IsMortal() {
		return m.Class.Record
	}
	return nil
}

// SpaceOf returns the metaspace for whatever must last as long as c does.
func (u *Universe) SpaceOf(c *Class) *meta.Space {
	if c.cohort == nil {
		return u.Space
	}
	return c.cohort.space
}

// Pin keeps c loaded until the present scope of t is closed.
func (u *Universe) Pin(t *thread.Thread, c *Class) {
	if c.cohort != nil {
		t.Hold(u.MirrorOf(c))
	}
}

// addLoader numbers a new loader, and gives it a cohort unless it is the platform or application loader. It needs u.mu.
func (u *Universe) addLoader(l *Loader) uint32 {
	id := u.loaders.Put(l)
	if !u.KeepClasses && !u.isBuiltin(l) {
		l.cohort = &cohort{anchor: l.Object, list: u.keptByLoader, loader: l, loaderID: id, space: u.Space.Lend()}
		u.cohorts = append(u.cohorts, l.cohort)
		u.Heap.Weaken(l.Object)
		u.weight.Add(loaderWeight)
	}
	return id
}

// cohortFor returns the cohort of the class that d defines.
func (u *Universe) cohortFor(d *Definition) *cohort {
	if d.Hidden && !d.Strong && !u.KeepClasses {
		return &cohort{list: u.keptByMirror, space: u.Space.Lend()}
	}
	return d.Loader.cohort
}

// anchorsCohort reports whether c is a hidden class that its loader does not keep.
func (c *Class) anchorsCohort() bool {
	return c.cohort != nil && c.cohort.loader == nil && !c.IsArray()
}

// enroll ends the making of c, whether or not that has succeeded.
func (u *Universe) enroll(c *Class) {
	u.files.Add(u.fileSize(c))
	if k := c.cohort; k != nil {
		u.weight.Add(u.weightOf(c))
		u.mu.Lock()
		defer u.mu.Unlock()
		k.weight += u.weightOf(c)
		u.heaviest.Store(max(u.heaviest.Load(), k.weight))
		if k.classes = append(k.classes, c); c.anchorsCohort() {
			u.cohorts = append(u.cohorts, k) // only now, since without an anchor it would count as unreachable
		}
	}
}

// keepMirror has the cohort of c take over its new mirror. A hidden class lasts to the end of the scope of t.
func (u *Universe) keepMirror(t *thread.Thread, c *Class) error {
	if c.cohort == nil {
		return nil
	}
	u.Heap.Weaken(c.Mirror)
	if c.anchorsCohort() {
		c.cohort.anchor = c.Mirror
		u.Pin(t, c)
	} else if err := u.keep(t, c.cohort, c.Mirror); err != nil {
		return err
	}
	if host := c.nestHost.Load(); host != nil && host.anchorsCohort() {
		return u.depend(t, c.cohort, host)
	}
	return nil
}

// depend keeps c loaded for as long as k is.
func (u *Universe) depend(t *thread.Thread, k *cohort, c *Class) error {
	if c.cohort == nil || c.cohort == k {
		return nil
	}
	return u.keep(t, k, c.Mirror)
}

// NewRootFor returns a root that holds o for as long as c is loaded.
func (u *Universe) NewRootFor(t *thread.Thread, c *Class, o heap.Ref) (heap.Root, error) {
	root, err := u.Heap.NewRoot(o)
	if err != nil {
		return 0, err
	}
	return root, u.own(t, c.cohort, root)
}

// own has k take over a new root.
func (u *Universe) own(t *thread.Thread, k *cohort, root heap.Root) error {
	if k == nil {
		return nil
	}
	u.mu.Lock()
	k.roots = append(k.roots, root)
	u.mu.Unlock()
	u.Heap.Weaken(root)
	return u.keep(t, k, root)
}

// keep makes the object in a weak root last as long as k.
func (u *Universe) keep(t *thread.Thread, k *cohort, root heap.Root) error {
	h := u.Heap
	if k == nil {
		h.Strengthen(root)
		return nil
	}
	defer t.CloseScope(t.OpenScope())
	kept, anchor := t.Hold(h.Root(root)), t.Hold(h.Root(k.anchor))
	link, err := t.NewArray(u.ObjectArray.Word, 2)
	if err != nil {
		return err
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	h.SetElement(link, 0, kept.Ref())
	h.SetElement(link, 1, h.Ref(anchor.Ref(), k.list))
	h.SetRef(anchor.Ref(), k.list, link)
	return nil
}
