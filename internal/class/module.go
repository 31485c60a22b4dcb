// Modules (JVMS 5.3.6). The JDK builds the graph, and tells the VM of each edge.

package class

import (
	"fmt"
	"slices"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A Module is a named module, or the unnamed one of a loader.
type Module struct {
	Name, Version, Location string // Name is empty if it is unnamed
	Loader                  *Loader
	Open                    bool

	object heap.Root
	// Both are guarded by Universe.moduleGraph. A nil module stands for all unnamed modules.
	reads   map[*Module]bool
	exports map[export]bool
}

// An export makes a package accessible to one module. An export to the module itself is to all.
type export struct {
	pkg string
	to  *Module
}

// ModuleObject returns the java.lang.Module of m, which is null until the JDK has made it.
func (u *Universe) ModuleObject(m *Module) heap.Ref {
	if m.Name == "" && m.Loader != u.Boot {
		return u.Heap.Ref(u.Heap.Root(m.Loader.Object), u.unnamedModule)
	}
	return u.Heap.Root(m.object)
}

// ModuleOf returns the module behind a java.lang.Module.
func (u *Universe) ModuleOf(o heap.Ref) (*Module, error) {
	if id := *heap.Field[uint32](u.Heap, o, u.moduleID); id != 0 {
		return u.modules.Get(id), nil
	}
	l, err := u.LoaderOf(u.Heap.Ref(o, u.ModuleClass.Field("loader").Offset))
	if err != nil {
		return nil, err
	}
	return l.Unnamed, nil
}

// DefineModule ties the module that description describes to o, and gives it packages, in internal form.
// A description without a name is of the boot loader's unnamed module.
func (u *Universe) DefineModule(t *thread.Thread, o heap.Ref, description Module, packages []string) error {
	if err := u.addModule(o, description, packages); err != nil {
		return err
	}
	return u.own(t, description.Loader.cohort, u.modules.Get(*heap.Field[uint32](u.Heap, o, u.moduleID)).object)
}

func (u *Universe) addModule(o heap.Ref, description Module, packages []string) (err error) {
	u.moduleGraph.Lock()
	defer u.moduleGraph.Unlock()
	l := description.Loader
	if err := u.checkNewModule(l, description.Name, packages); err != nil {
		return err
	}
	m := &description
	early := m.Name == "" || m.Name == u.JavaBase.Name // these have had classes from the start
	if early {
		if m = l.Unnamed; description.Name != "" {
			m = u.JavaBase
		}
		*m = description
	}
	if m.object, err = u.Heap.NewRoot(o); err != nil {
		return err
	}
	*heap.Field[uint32](u.Heap, o, u.moduleID) = u.modules.Put(m)
	for _, pkg := range packages {
		l.packages[pkg] = m
	}
	if early {
		for _, c := range u.Classes() {
			if mirror := u.MirrorOf(c); c.Module == m && mirror != heap.Null {
				u.Heap.SetRef(mirror, u.module, o)
			}
		}
	}
	return nil
}

// checkNewModule returns an error if l has another use for the name of a module, or for one of its packages.
func (u *Universe) checkNewModule(l *Loader, name string, packages []string) error {
	if slices.ContainsFunc(u.modules.All(), func(m *Module) bool { return m != nil && m.Loader == l && m.Name == name }) {
		return throw.Newf(throw.IllegalStateException, "Module %s is already defined", name)
	}
	unnamed := map[string]bool{}
	if l != u.Boot { // whose many classes all belong to modules at this point
		l.mu.RLock()
		for _, c := range l.classes {
			if c.Module == l.Unnamed {
				unnamed[c.Package()] = true
			}
		}
		l.mu.RUnlock()
	}
	for _, pkg := range packages {
		switch other := l.packages[pkg]; {
		case other != nil:
			return throw.Newf(throw.IllegalStateException,
				"Package %s for module %s is already in another module, %s, defined to the class loader", dotted(pkg), name, other.Name)
		case unnamed[pkg]:
			return throw.Newf(throw.IllegalStateException,
				"Package %s for module %s is already in the unnamed module defined to the class loader", dotted(pkg), name)
		}
	}
	return nil
}

// moduleOf returns the module that holds a package of l.
func (u *Universe) moduleOf(l *Loader, pkg string) *Module {
	u.moduleGraph.RLock()
	defer u.moduleGraph.RUnlock()
	if m := l.packages[pkg]; m != nil {
		return m
	}
	if l == u.Boot && u.JavaBase.object == 0 {
		return u.JavaBase
	}
	return l.Unnamed
}

// AddReads lets from read to, or every unnamed module if to is nil.
func (u *Universe) AddReads(from, to *Module) {
	u.moduleGraph.Lock()
	defer u.moduleGraph.Unlock()
	if from.reads == nil {
		from.reads = map[*Module]bool{}
	}
	from.reads[to] = true
}

// AddExports exports a package of from: to one module, to all if to is from, or to all unnamed ones if it is nil.
func (u *Universe) AddExports(from *Module, pkg string, to *Module) {
	u.moduleGraph.Lock()
	defer u.moduleGraph.Unlock()
	if from.exports == nil {
		from.exports = map[export]bool{}
	}
	from.exports[export{pkg, to}] = true
}

// obstacle returns why code in the module from cannot use the public class c, or "" if it can.
func (u *Universe) obstacle(from *Module, c *Class, name func(*Module) string) string {
	to := c.Module
	if from == to {
		return ""
	}
	u.moduleGraph.RLock()
	defer u.moduleGraph.RUnlock()
	if from.Name != "" && to != u.JavaBase && !from.reads[to] && (to.Name != "" || !from.reads[nil]) {
		return fmt.Sprintf("%s does not read %s", name(from), name(to))
	}
	pkg := c.Package()
	if to.Name == "" || to.Open || to.exports[export{pkg, to}] || to.exports[export{pkg, from}] || from.Name == "" && to.exports[export{pkg, nil}] {
		return ""
	}
	return fmt.Sprintf("%s does not export %s to %s", to, dotted(pkg), name(from))
}

func (m *Module) String() string {
	if m.Name == "" {
		return "unnamed module"
	}
	return "module " + m.Name
}

// Whereabouts says in which modules and loaders one or two classes are, as HotSpot's messages do.
func (u *Universe) Whereabouts(classes ...*Class) string {
	place := func(c *Class) string { return fmt.Sprintf("in %s of loader %s", c.Module, u.DescribeLoader(c.Loader)) }
	switch a, b := classes[0], classes[len(classes)-1]; {
	case len(classes) == 1:
		return fmt.Sprintf("%s is %s", a, place(a))
	case a.Module == b.Module:
		return fmt.Sprintf("%s and %s are %s", a, b, place(a))
	default:
		return u.Whereabouts(a) + "; " + u.Whereabouts(b)
	}
}
