// Finding out which of the JDK's state belongs to one process, by watching the code that makes it.

package snapshot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A Role says what becomes of a step that is not a class's initializer.
type Role int

// The roles.
const (
	Kept     Role = iota // its effects are saved, so it must not depend on the process
	Repeated             // its writes to static fields are undone, and each process runs it again
	Warming              // like Kept, but its writes are undone, other than to memos
)

// An actor is one run of an initializer, or a step. What happens is put down to the innermost.
type actor struct {
	class  *class.Class // nil for a step
	role   Role
	inBoot bool
	// taint says how the actor depends on the process, or is empty if it does not.
	taint      string
	uses       map[*class.Class]bool
	reads      map[*class.Field]bool
	properties []string
	started    []heap.Root // threads
}

// A write is a change to a static field from outside its class's initializer.
type write struct {
	by     *actor
	field  *class.Field
	before heap.Value // a root, for a reference
}

// A Watcher follows a VM that has one thread and no compiler. It is a slowpath.Watcher and a class.Runner.
type Watcher struct {
	u      *class.Universe
	runner class.Runner
	err    error

	booted       bool
	current      *actor
	actors       []*actor // in the order in which they began
	initializers map[*class.Class]*actor
	writes       []write
	pure         map[*class.Method]bool // natives that are known to be
	unlinked     map[meta.Offset]bool   // instructions that have run, or are expected to
}

// Watch returns a watcher of a VM that has not run yet. The caller must give it to the slow paths.
func Watch(u *class.Universe, natives *native.Registry) *Watcher {
	w := &Watcher{u: u, runner: u.Runner, initializers: map[*class.Class]*actor{}, pure: map[*class.Method]bool{}, unlinked: map[meta.Offset]bool{}}
	u.Runner, natives.Before = w, w.beforeNative
	w.Begin(Kept)
	return w
}

// Begin starts a step, and ends the one before. The boot is over with the first that warms.
func (w *Watcher) Begin(role Role) {
	w.booted = w.booted || role == Warming
	w.begin(nil).role = role
}

func (w *Watcher) begin(c *class.Class) *actor {
	w.current = &actor{class: c, inBoot: !w.booted, uses: map[*class.Class]bool{}, reads: map[*class.Field]bool{}}
	w.actors = append(w.actors, w.current)
	return w.current
}

// Run implements class.Runner.
func (w *Watcher) Run(t *thread.Thread, m *class.Method, args []heap.Value) (heap.Value, error) {
	if outer := w.current; m.Name == "<clinit>" {
		defer func() { w.current = outer }()
		outer.uses[m.Class], w.initializers[m.Class] = true, w.begin(m.Class)
	} else if m.Class.Name == "java/lang/invoke/MethodHandleNatives" && w.booted { // linking is no part of the code that needs it
		defer func() { w.current = outer }()
		w.Begin(Warming)
	}
	return w.runner.Run(t, m, args)
}

// Uses implements slowpath.Watcher.
func (w *Watcher) Uses(pc meta.Offset, c *class.Class) {
	w.unlinked[pc], w.current.uses[c] = true, true
}

// Accesses implements slowpath.Watcher.
func (w *Watcher) Accesses(f *class.Field, writes bool) {
	switch a := w.current; {
	case f.Class == a.class:
	case !writes:
		a.reads[f] = true
	case f.Class.IsInitialized() && !isMemo(f):
		before := w.u.Get(heap.Null, f)
		if f.Kind == classfile.Reference {
			before = heap.Value(w.hold(before.Ref()))
		}
		w.writes = append(w.writes, write{a, f, before})
	}
}

func (w *Watcher) hold(o heap.Ref) heap.Root {
	root, err := w.u.Heap.NewRoot(o)
	w.err = cmp.Or(w.err, err)
	return root
}

// Follows implements slowpath.Watcher, for the methods that reach the system properties.
func (w *Watcher) Follows(m *class.Method) bool {
	return m.Class.Name == "java/util/Properties" && !m.IsStatic() || m.Class.Name == "jdk/internal/misc/VM" && strings.HasPrefix(m.Name, "getSavedPropert")
}

// Calls implements slowpath.Watcher.
func (w *Watcher) Calls(pc meta.Offset, m *class.Method, args [2]heap.Value) {
	w.unlinked[pc] = true
	a, key := w.current, args[0]
	if !m.IsStatic() {
		if key = args[1]; args[0].Ref() != w.u.Get(heap.Null, w.u.Boot.Loaded(systemClass).Field("props")).Ref() {
			return
		}
	}
	if !among(m.Name, "getProperty getSavedProperty get containsKey remove") {
		a.depends("calls %s", m)
		return
	}
	// A program may set a property before it first uses a class, unless the boot has used that already.
	if name := w.u.GoString(key.Ref()); isPersonal(name) {
		a.depends("reads %s", name)
	} else if a.properties = append(a.properties, name); !a.inBoot && a.class != nil && !isSwitch(name) {
		a.depends("reads %s", name)
	}
}

func (w *Watcher) beforeNative(c *native.Call) {
	if c.Method.Name == "start0" {
		w.current.started = append(w.current.started, w.hold(c.This()))
	}
	if c.Method.Name == "setIn0" || c.Method.Name == "setOut0" || c.Method.Name == "setErr0" {
		w.Accesses(c.Own(strings.ToLower(c.Method.Name[len("set"):len(c.Method.Name)-1])), true)
	}
	if w.pure[c.Method] = w.pure[c.Method] || w.current.taint == "" && isPure(c.Method); !w.pure[c.Method] {
		w.current.depends("calls %s", c.Method)
	}
}

func (a *actor) depends(format string, args ...any) {
	if a.taint == "" && (a.class == nil || !isVouchedFor(a.class)) {
		a.taint = fmt.Sprintf(format, args...)
	}
}

func (a *actor) isUndone() bool { return a.role != Kept || a.class != nil && a.taint != "" }

// isTainted reports whether initializing c depends on the process.
func (w *Watcher) isTainted(c *class.Class) bool {
	if a := w.initializers[c]; a != nil && a.taint != "" || c.Loader != w.u.Boot {
		return true
	}
	for _, i := range c.Interfaces {
		if w.isTainted(i) {
			return true
		}
	}
	return c.Super != nil && w.isTainted(c.Super)
}

// spread taints each initializer that has used what is to be undone, or what a program could change first.
func (w *Watcher) spread() {
	for changed := true; changed; {
		undone := map[*class.Field]bool{}
		for _, write := range w.writes {
			undone[write.field] = undone[write.field] || write.by.isUndone()
		}
		changed = false
		for _, a := range w.actors {
			if a.class != nil && a.taint == "" {
				w.examine(a, undone)
				changed = changed || a.taint != ""
			}
		}
	}
}

func (w *Watcher) examine(a *actor, undone map[*class.Field]bool) {
	if w.isTainted(a.class) {
		a.depends("has a supertype that depends on the process")
	}
	for c := range a.uses {
		if c.Name != staticProperties && w.isTainted(c) {
			a.depends("uses %s", c)
		}
	}
	for f := range a.reads {
		// A field that only the kept steps and initializers have written is one in which the JDK registers its own parts.
		isUndone, isWritten := undone[f]
		mayChange := !a.inBoot && !isWritten && !f.Flags.Is(classfile.Final) && !f.IsStable()
		if (isUndone || mayChange || f.Class.Name == staticProperties) && !isHarmless(f) {
			a.depends("reads %s", f)
		}
	}
}
