// The requests that optimized code makes with all its registers saved. They are saved only once, so no Java
// code may run meanwhile. A request that cannot be met leaves no effect: the interpreter takes over ahead of
// the instruction, tries again, and does any throwing.

package interp

import (
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
)

// keepingRegisters serves such a request. serve reports whether the optimized code can go on.
func (d *driver) keepingRegisters(serve func() bool) move {
	offset := d.enterInlined()
	if !serve() {
		return d.interpret(d.Stacks.InterpretTop(d.t), 0)
	}
	d.t.FP -= offset
	return d.resumeAt(d.Compiler.Stubs().Restore)
}

func (d *driver) goesOn() bool { return !d.mustThrow() && d.Stacks.ResumesCompiled(d.t) }

func (d *driver) poll() bool {
	if d.BeforeSlowPath != nil {
		d.BeforeSlowPath(d.t)
	}
	d.t.Poll()
	d.t.AwaitResume()
	return d.goesOn()
}

func (d *driver) allocate() bool {
	if !d.poll() {
		return false
	}
	result := &d.t.Registers[enter.Result]
	allocate := d.t.NewOf
	if *result&enter.ToFill != 0 {
		allocate = d.t.NewArrayToFill
	}
	o, err := allocate(meta.ClassWord(*result&^enter.ToFill), int((*result >> 32).Int()))
	*result = heap.RefValue(o)
	return err == nil && d.goesOn()
}

func (d *driver) lock() bool {
	if d.t.Lock(d.t.Registers[enter.Result].Ref()) != nil {
		return false
	}
	if !d.poll() {
		d.t.UnlockInnermost()
		return false
	}
	return true
}

func (d *driver) unlock() bool {
	return d.goesOn() && d.t.Unlock(d.t.Registers[enter.Result].Ref()) == nil
}
