// Learning from a training run. Its heap is full of its own process, so it runs in a VM of its own. The VM
// that is saved only loads, translates and links the same things, and runs the initializers that were pure.

package snapshot

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/internal/thread"
)

// twins finds, by their words in the trained VM, the same classes and methods in the other.
type twins struct {
	classes map[meta.Offset]*class.Class
	methods map[meta.Offset]*class.Method
}

// Replay prepares in the VM of w, on its thread t, what the VM of trained has used of the boot loader's classes.
func (w *Watcher) Replay(t *thread.Thread, paths *slowpath.Paths, trained *Watcher) error {
	twins, err := w.loadTwins(t, trained.u)
	if err != nil {
		return err
	}
	trained.spread()
	for _, c := range trained.u.Classes() {
		if twin := twins.classes[meta.Offset(c.Word)]; twin != nil && c.IsInitialized() && !trained.isTainted(c) {
			if err := w.u.Initialize(t, twin); err != nil {
				return err
			}
		}
	}
	for _, m := range trained.u.Methods() {
		if code, twin := m.Code.Load(), twins.methods[meta.Offset(m.Word)]; code != nil && twin != nil {
			twinCode, err := paths.Prepare(twin)
			if err != nil {
				return err
			}
			for i, in := range code.Instrs {
				if pc := twinCode.PC(i); twinCode.Instrs[i].Op >= regcode.LinkConstant && (in.Op < regcode.LinkConstant || trained.unlinked[code.PC(i)]) {
					w.unlinked[pc] = true
					paths.LinkAhead(t, pc)
				}
			}
		}
	}
	if err := w.linkRecords(t, paths); err != nil {
		return err
	}
	return w.fillTables(trained.u, twins)
}

// linkRecords links toString in the records of LinkageClass. Running it may read the default locale.
func (w *Watcher) linkRecords(t *thread.Thread, paths *slowpath.Paths) error {
	for _, c := range w.u.Classes() {
		if m := c.MethodNamed("toString"); m != nil && c.Module == w.u.Boot.Unnamed {
			code, err := paths.Prepare(m)
			if err != nil {
				return err
			}
			for i := range code.Instrs {
				paths.LinkAhead(t, code.PC(i))
			}
		}
	}
	return nil
}

func (w *Watcher) loadTwins(t *thread.Thread, trained *class.Universe) (twins, error) {
	found := twins{map[meta.Offset]*class.Class{}, map[meta.Offset]*class.Method{}}
	for _, c := range trained.Classes() {
		if e := c.Element(); e.Loader != trained.Boot || e.Hidden || e.Module.Name == "" || c.IsPrimitive() {
			continue
		}
		twin, err := w.u.Find(t, w.u.Boot, c.Name)
		if err != nil {
			return found, err
		}
		if twin == nil || !twin.HasFileOf(c) { // it was generated
			continue
		}
		found.classes[meta.Offset(c.Word)] = twin
		for i := range c.Methods {
			found.methods[meta.Offset(c.Methods[i].Word)] = &twin.Methods[i]
		}
	}
	return found, nil
}

// fillTables gives each class the answers to the calls and type checks that it met in training.
func (w *Watcher) fillTables(trained *class.Universe, twins twins) (err error) {
	for _, c := range trained.Classes() {
		for key := range trained.Space.Answers(c.Record) {
			switch twin := twins.classes[meta.Offset(c.Word)]; {
			case twin == nil || err != nil:
			case twins.methods[key] != nil:
				_, err = w.u.Dispatch(twin, twins.methods[key])
			case twins.classes[key] != nil:
				_, err = w.u.CheckSubtype(twin, twins.classes[key])
			}
		}
	}
	return err
}
