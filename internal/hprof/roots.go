// The threads' traces, and the roots from which an analyzer finds out why an object is alive.

package hprof

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// The tags of roots.
const (
	rootLocal   = 0x02
	rootFrame   = 0x03
	rootClass   = 0x05
	rootMonitor = 0x07
	rootThread  = 0x08
	rootUnknown = 0xff
)

// isJava leaves out the VM's own threads.
func isJava(t *thread.Thread) bool { return t.Self != heap.Null }

func (d *dump) trace(t *thread.Thread, serial uint32) {
	const nativeLine = -3
	if !isJava(t) {
		return
	}
	trace := []uint32{noTrace + serial, serial, 0}
	for f := range d.Stacks.Frames(t) {
		m, line := f.Method, nativeLine
		if !m.IsNative() {
			line = m.Line(f.BCI())
		}
		d.frames++
		d.record(tagFrame, d.frames, d.text(m.Name), d.text(m.Descriptor), d.text(m.Class.File.SourceFile()), d.classes[m.Class].serial, uint32(line))
		trace[2]++
		trace = append(trace, d.frames)
	}
	d.record(tagTrace, trace...)
}

func (d *dump) threadRoots(t *thread.Thread, serial uint32) {
	const noFrame = ^uint32(0)
	if !isJava(t) {
		return
	}
	d.entry(rootThread, 0, id(t.Self), serial, noTrace+serial)
	seen := map[heap.Ref]bool{heap.Null: true, t.Self: true}
	depth := uint32(0)
	for f := range d.Stacks.Frames(t) {
		if owner := f.Method.Class; owner.IsMortal() {
			d.entry(rootFrame, 0, d.classID(owner), serial, depth)
		}
		for slot := range f.Code.Refs(f.Index) {
			if f.Calling && slot >= f.Code.Instrs[f.Index].A {
				break // the arguments are the callee's now
			}
			if o := d.Stacks.Local(t, &f, slot); o != heap.Null {
				seen[o] = true
				d.entry(rootFrame, 0, id(o), serial, depth)
			}
		}
		depth++
	}
	for _, o := range t.Monitors() {
		d.entry(rootMonitor, 0, id(o))
	}
	d.Stacks.VisitRoots(t, func(o *heap.Ref) { // handles, and what optimized code holds for no slot
		if !seen[*o] {
			seen[*o] = true
			d.entry(rootLocal, 0, id(*o), serial, noFrame)
		}
	})
}

// vmRoots lists the strong root cells, which hold the classes that stay for good and their constants.
func (d *dump) vmRoots() {
	for o := range d.heap.StrongRoots {
		switch {
		case o == heap.Null:
		case d.standsFor(o) != nil:
			d.entry(rootClass, 0, id(o))
		default:
			d.entry(rootUnknown, 0, id(o))
		}
	}
}
