// Unloading: freeing the cohorts and the interned strings whose root cells a full collection has cleared.
// All of it runs while the world is stopped.

package class

import (
	"maps"
	"slices"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
)

// unloading is the state of a Universe that unloading needs.
type unloading struct {
	cohorts []*cohort // guarded by Universe.mu
	hinted  []*Class  // likewise: those whose mirrors may name a mortal class, for the stand-in of isInstance

	idleRoots []heap.Root
	reusing   bool
	unloaded  int64
}

// Nothing is reused until so much has been freed, which most programs never reach.
const reuseBytes, reuseRoots = 1 << 20, 1 << 14

// HasMortals reports whether any class could be unloaded, or has been.
func (u *Universe) HasMortals() bool { return len(u.cohorts) > 0 || u.unloaded > 0 }

// Unloaded returns how many classes and interfaces have been unloaded.
func (u *Universe) Unloaded() int64 { return u.unloaded }

// IsReusing reports whether what unloading frees is handed out again.
func (u *Universe) IsReusing() bool { return u.reusing }

// noteHint hears that the mirror of to names that of from.
func (u *Universe) noteHint(from, to *Class) {
	if from.cohort != nil && from.cohort != to.cohort {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.hinted = append(u.hinted, to)
	}
}

// DropHints comes before a full collection, so that no class is kept by having been asked about.
func (u *Universe) DropHints() {
	for _, c := range u.hinted {
		for _, place := range slices.Concat(u.subtypes[:], u.strangers[:]) {
			u.Heap.SetRef(u.MirrorOf(c), place, heap.Null)
		}
	}
	u.hinted = nil
}

// Unload follows a full collection. If any classes are to go it shows them to release first, with their records intact.
func (u *Universe) Unload(t *thread.Thread, release func([]*Class)) {
	u.forgetStrings()
	var dead []*cohort
	var classes []*Class
	u.cohorts = slices.DeleteFunc(u.cohorts, func(k *cohort) bool {
		if u.Heap.Root(k.anchor) == heap.Null {
			k.unloaded.Store(true)
			dead, classes = append(dead, k), append(classes, k.classes...)
		}
		return k.unloaded.Load()
	})
	if len(classes) > 0 {
		release(classes)
		u.forgetClasses(classes)
	}
	if slices.ContainsFunc(dead, func(k *cohort) bool { return k.loader != nil }) {
		u.constraints.forgetLoaders()
		u.forgetModules()
	}
	for _, k := range dead {
		u.free(t, k)
	}
	u.reuse()
}

func (l *Loader) isUnloaded() bool { return l.cohort != nil && l.cohort.unloaded.Load() }

// forgetClasses reads all register code and all tables, which spares the paths that fill them any bookkeeping.
func (u *Universe) forgetClasses(classes []*Class) {
	b, gone := u.Space.Base, make(meta.ClassSet, len(classes))
	for _, c := range classes {
		gone[c.Word] = struct{}{}
	}
	forgetReceivers := func(_ meta.MethodWord, _ *meta.Method, code *regcode.Code) {
		for i := range code.Instrs {
			if in := &code.Instrs[i]; in.Op.HasCache() {
				b.ForgetReceivers(b.InlineCache(meta.Offset(in.K)), gone)
			}
		}
	}
	u.ancestry.Codes(b, forgetReceivers)
	for _, m := range u.methods.All() {
		if m != nil && !m.Class.IsUnloaded() && m.Code.Load() != nil {
			forgetReceivers(m.Word, m.Record, m.Code.Load())
		}
	}
	for _, c := range u.classes.All() {
		if c != nil && !c.IsUnloaded() {
			c.tableSize -= b.ForgetAnswers(c.Record, gone)
		}
	}
	maps.DeleteFunc(u.sites, func(pc meta.Offset, _ *resolutionCell) bool { return u.MethodOfCode(pc).Class.IsUnloaded() })
}

func (table *constraintTable) forgetLoaders() {
	done := map[*constraint]bool{}
	maps.DeleteFunc(table.byKey, func(key constraintKey, c *constraint) bool {
		if !done[c] {
			done[c], c.loaders = true, slices.DeleteFunc(c.loaders, (*Loader).isUnloaded)
			if c.class != nil && c.class.IsUnloaded() {
				c.class = nil
			}
		}
		return key.loader.isUnloaded() || len(c.loaders) == 1 // alone, a loader agrees with itself
	})
}

func (u *Universe) forgetModules() {
	u.moduleGraph.Lock()
	defer u.moduleGraph.Unlock()
	isGone := func(m *Module) bool { return m != nil && m.Loader.isUnloaded() }
	forgetEdges := func(m *Module) {
		maps.DeleteFunc(m.reads, func(to *Module, _ bool) bool { return isGone(to) })
		maps.DeleteFunc(m.exports, func(e export, _ bool) bool { return isGone(e.to) })
	}
	for i, m := range u.modules.All() {
		if isGone(m) {
			u.modules.Remove(uint32(i) + 1)
		} else if m != nil {
			forgetEdges(m)
		}
	}
	for _, l := range u.loaders.All() {
		if l != nil {
			forgetEdges(l.Unnamed)
		}
	}
}

func (u *Universe) free(t *thread.Thread, k *cohort) {
	for _, c := range k.classes {
		u.freeClass(t, c)
	}
	for _, root := range k.roots {
		u.freeRoot(root)
	}
	if k.loader != nil {
		u.freeRoot(k.anchor)
		u.loaders.Remove(k.loaderID)
		u.weight.Add(-loaderWeight)
	}
	u.Space.Free(k.space)
}

// freeClass may be given one that has only some of its records.
func (u *Universe) freeClass(t *thread.Thread, c *Class) {
	u.files.Add(-u.fileSize(c))
	u.weight.Add(-u.weightOf(c))
	for i := range c.Methods {
		if record := c.Methods[i].Record; record != nil {
			u.methods.Remove(record.ID)
		}
	}
	if c.Record == nil {
		return
	}
	u.classes.Remove(c.Record.ID)
	u.freeRoot(c.Mirror)
	if c.File != nil {
		if u.unloaded++; u.Events.On() {
			u.Events.EmitFrom(t.ID, event.ClassUnloaded{Name: c.String(), Word: uint32(c.Word)})
		}
	}
}

// freeRoot is the way back for every cell that unloading frees, as Space.Free is for metaspace.
func (u *Universe) freeRoot(root heap.Root) { u.idleRoots = append(u.idleRoots, root) }

func (u *Universe) reuse() {
	if _, vacant := u.Space.Loans(); !u.reusing && (vacant >= reuseBytes || len(u.idleRoots) >= reuseRoots) {
		u.reusing = true
		u.Space.Journal.Stop() // in it, an offset has one meaning
	}
	if !u.reusing {
		return
	}
	u.Space.Reuse()
	for _, root := range u.idleRoots {
		u.Heap.FreeRoot(root)
	}
	u.idleRoots = nil
}
