// Checking the conditions of an earlier run's code in this one. Once one holds it holds for good, as it did for the compiler.

package unit

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/routine"
)

// A Checker is what it takes to check Conditions.
type Checker struct {
	Universe *class.Universe
	Paths    *slowpath.Paths
	Routines *routine.Library
	Profile  func(*regcode.Code) *regcode.Profile // that a method has, or now gets
}

// IsLinked reports whether the methods are there, and their instructions linked as they were.
// With ahead, it links those that it can without the program noticing, which may reach a safepoint.
func (k *Checker) IsLinked(t *thread.Thread, c *Conditions, ahead bool) bool {
	u := k.Universe
	defer t.CloseScope(t.OpenScope())
	t.Tentative = true
	defer func() { t.Tentative = false }()
	for _, n := range c.notes {
		if n.kind == ofBody && !k.hasBody(t, n) {
			return false
		}
	}
	for i, pc := range c.instructions {
		if ahead && instrAt(u, pc).Op >= regcode.LinkConstant {
			k.Paths.LinkAhead(t, pc)
		}
		got, want := operandsAt(u, pc), c.operands[i]
		if got.at = want.at; got.op.HasCache() && want.op.HasCache() {
			got.op = want.op
		}
		if got != want {
			return false
		}
	}
	for _, n := range c.notes {
		if n.kind == ofCaught && ahead {
			if owner := u.ClassIfLoaded(meta.ClassWord(n.word)); owner != nil {
				_, _ = u.ResolveClass(t, owner, classfile.Index(n.at)) // Adopt finds out
				t.Pending = heap.Null
			}
		}
	}
	return true
}

func (k *Checker) hasBody(t *thread.Thread, n note) bool {
	m := k.Universe.MethodIfLoaded(meta.MethodWord(n.word))
	if m == nil {
		return false
	}
	k.Universe.Pin(t, m.Class)
	code, err := k.Paths.Prepare(m)
	return err == nil && code.Start == meta.Offset(n.value)
}

// Adopt checks the rest of conditions that are linked, fills the roots that the code reads, and returns its links.
// The calling thread must be running and exclude the template compiler. It reaches no safepoint.
func (k *Checker) Adopt(c *Conditions) (Links, bool) {
	a := adoption{Checker: k, Conditions: c, Links: Links{u: k.Universe, instructions: c.instructions, notes: c.notes}}
	if !a.assume() || !a.checkInstructions() || !a.checkNotes() {
		a.Release()
		return Links{}, false
	}
	return a.Links, true
}

// Teach gives the inline caches what those of the earlier run had, so that a later compilation knows what this one did.
func (k *Checker) Teach(t *thread.Thread, c *Conditions) {
	for _, r := range c.receivers {
		if k.Universe.IsLoaded(r.class) {
			k.Paths.Meet(t, r.pc, r.class)
		}
	}
	for i, pc := range c.instructions {
		if op := c.operands[i].op; op == regcode.CallVirtual || op == regcode.CallInterface {
			k.Paths.Widen(pc)
		}
	}
}

// Covers reports whether the earlier run has met every receiver that this one has. The conditions must be linked.
func (k *Checker) Covers(c *Conditions) bool {
	for i, pc := range c.instructions {
		if in := instrAt(k.Universe, pc); in.Op.HasCache() {
			if in.Op != c.operands[i].op {
				return false
			}
			for _, pair := range k.Universe.Space.InlineCache(meta.Offset(in.K)).Known(new([meta.CacheSize]meta.Pair)) {
				if !slices.Contains(c.receivers, receiver{pc, meta.ClassWord(pair.Key())}) {
					return false
				}
			}
		}
	}
	return true
}

type adoption struct {
	*Checker
	*Conditions
	Links
}

func (a *adoption) assume() bool {
	for _, word := range a.assumes {
		m := a.u.MethodIfLoaded(word)
		if m == nil || m.IsOverridden() {
			return false
		}
		a.Assumes = append(a.Assumes, m)
	}
	return true
}

// hold reports whether the root that the code reads has o, or now does.
func (a *adoption) hold(root heap.Root, o heap.Ref) bool {
	holds, shared := a.u.Heap.ShareRoot(root, o)
	if shared {
		a.roots = append(a.roots, root)
	}
	return holds
}

func (a *adoption) checkInstructions() bool {
	for i, pc := range a.Conditions.instructions {
		switch want := a.operands[i]; {
		case want.at == 0:
		case want.op.HasCache():
			cache := a.u.Space.InlineCache(meta.Offset(instrAt(a.u, pc).K))
			if a.u.SpaceOf(a.u.MethodOfCode(pc).Class).CountReceivers(cache, pc); cache.Receivers != want.at {
				return false
			}
		case !a.hold(heap.Root(want.at), a.u.Heap.Root(heap.Root(operandsAt(a.u, pc).at))):
			return false
		}
	}
	return true
}

// checkNotes goes in the compiler's order, in which each root is filled, and its class known, before anything is read through it.
func (a *adoption) checkNotes() bool {
	for _, n := range a.Conditions.notes {
		if !a.check(n) {
			return false
		}
	}
	return true
}

func (a *adoption) check(n note) bool {
	u, word := a.u, meta.ClassWord(n.word)
	switch n.kind {
	case ofBody:
		if n.at == 0 {
			return true
		}
		profile := a.Profile(u.MethodAt(meta.MethodWord(n.word)).Code.Load())
		return profile != nil && profile.Start == meta.Offset(n.at)
	case ofMethod: // it was found through something else that is checked
		return true
	case ofClass:
		return u.IsLoaded(word)
	case ofRoutine:
		m, array := u.MethodIfLoaded(meta.MethodWord(n.word)), u.ClassIfLoaded(meta.ClassWord(n.at))
		if m == nil || n.at != 0 && array == nil {
			return false
		}
		r := a.Routines.ForArrays(m, array)
		return r != nil && r.Entry == meta.Offset(n.value)
	case ofMirror:
		return u.IsLoaded(word) && a.hold(n.holder, u.Heap.Root(heap.Root(u.Space.Class(word).Mirror)))
	case ofInitialized, ofMeaning, ofCaught, ofStatic:
		c := u.ClassIfLoaded(word)
		return c != nil && a.checkClass(n, c)
	}
	return a.checkObject(n, u.Heap.Root(n.holder))
}

func (a *adoption) checkClass(n note, c *class.Class) bool {
	switch n.kind {
	case ofMeaning:
		meant := a.u.ClassIfLoaded(meta.ClassWord(n.value))
		return meant != nil && a.u.Loaded(c.Loader, meant.Descriptor()) == meant
	case ofCaught:
		caught := c.ResolvedClass(classfile.Index(n.at))
		return caught != nil && caught.Word == meta.ClassWord(n.value)
	case ofStatic:
		return c.IsInitialized() && a.isValue(n, a.u.Get(heap.Null, staticAt(c, heap.Offset(n.at))))
	}
	return c.IsInitialized()
}

func (a *adoption) checkObject(n note, o heap.Ref) bool {
	h := a.u.Heap
	switch n.kind {
	case ofObject:
		return h.ClassWord(o) == meta.ClassWord(n.word) && a.number(o) == n.at // null is of no class
	case ofField:
		v, _, constant := a.u.ConstantField(o, heap.Offset(n.at))
		return constant && a.isValue(n, v)
	case ofElement:
		elements := heap.Elements[heap.Ref](h, o)
		return int(n.at) < len(elements) && a.isValue(n, heap.RefValue(elements[n.at]))
	case ofLength:
		return int64(h.Length(o)) == n.value
	case ofHandle:
		o = handleEntry(h, o, n)
	}
	return o != heap.Null && *a.u.MemberTarget(o) == meta.MethodWord(n.value)
}

func (a *adoption) isValue(n note, v heap.Value) bool {
	if n.isRoot {
		return v.Ref() != heap.Null && a.hold(heap.Root(n.value), v.Ref())
	}
	return v.Long() == n.value
}
