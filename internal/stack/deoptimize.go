// Deoptimization: putting a compiled frame back in the interpreter.
//
// A frame is only ever rewritten by its own thread, when it is the innermost. Another thread can
// just mark it, by putting InterpreterReturn above it, so that control comes back to Go first.

package stack

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// Deoptimize marks every compiled frame of t that selects accepts. Unless t is the caller, the world
// must be stopped. Nothing points into the return stack, so it can simply be written anew.
func (w *Walker) Deoptimize(t *thread.Thread, selects func(*Compiled, *Site) bool) {
	old := mmap.Slice[Word](t.SP, int(t.StackBottom()-t.SP)/WordSize)
	words := make([]Word, 0, len(old))
	for marked := false; len(old) > 0; {
		size := 1
		switch word := old[0]; {
		case word == EntryMark:
			size++
		case !word.IsInterpreted() && word != w.InterpreterReturn:
			c, site := w.SiteOf(word)
			if size += c.spills(site); !marked && selects(c, site) {
				words = append(words, w.InterpreterReturn)
			}
		}
		marked = old[0] == w.InterpreterReturn
		words, old = append(words, old[:size]...), old[size:]
	}
	t.SP = t.StackBottom() - mmap.Addr(len(words))*WordSize
	copy(mmap.Slice[Word](t.SP, len(words)), words)
}

// ResumesCompiled reports whether the innermost frame of t is to go on in machine code.
func (w *Walker) ResumesCompiled(t *thread.Thread) bool {
	top := Top(t)
	return !top.IsInterpreted() && top != EntryMark && top != w.InterpreterReturn
}

// innermost takes any mark off the innermost frame, and returns its site, or nil if it is not compiled.
func (w *Walker) innermost(t *thread.Thread) (*Compiled, *Site) {
	if Top(t) == w.InterpreterReturn {
		Pop(t)
	}
	if !w.ResumesCompiled(t) {
		return nil, nil
	}
	return w.SiteOf(Top(t))
}

// ToCaller makes the caller the innermost frame, once its callee's word is gone.
// It reports false if the caller is Go. The frame will not go on in machine code.
func (w *Walker) ToCaller(t *thread.Thread) bool {
	_, site := w.innermost(t)
	switch {
	case site != nil:
		t.FP -= w.ArgumentOffset(site.PC)
	case Top(t) == EntryMark:
		return false
	default:
		t.FP -= w.ArgumentOffset(meta.Offset(Top(t)))
	}
	return true
}

// DropUnguarded discards the innermost frame, and all those that it was compiled with, if it is compiled
// and none of them has a handler where it stands. That spares an exception the cost of deoptimizing.
func (w *Walker) DropUnguarded(t *thread.Thread) bool {
	c, site := w.innermost(t)
	if site == nil {
		return false
	}
	for pc := range c.PCs(site) {
		if f := w.FrameAt(pc, 0); f.Code.IsGuarded(f.Index) {
			return false
		}
	}
	t.FP -= w.InlinedOffset(c, site)
	t.SP += mmap.Addr(1+c.spills(site)) * WordSize
	return true
}

// InterpretTop puts the innermost frames of t back in the interpreter, if they are compiled. For optimized
// code it may allocate. If that fails, the missing objects are null, and the caller must throw the error.
func (w *Walker) InterpretTop(t *thread.Thread) (err error) {
	c, site := w.innermost(t)
	if site == nil {
		return nil
	}
	if site.Map != 0 {
		err = w.fillSlots(t, c, site)
	}
	c, site = w.innermost(t) // it may have been marked meanwhile
	t.SP += mmap.Addr(1+c.spills(site)) * WordSize
	below := t.SP
	for pc := range c.PCs(site) {
		Push(t, Word(pc))
	}
	slices.Reverse(mmap.Slice[Word](t.SP, int(below-t.SP)/WordSize))
	return err
}

// InterpretAfter is InterpretTop for a frame whose instruction has already put its result in a slot.
func (w *Walker) InterpretAfter(t *thread.Thread) error {
	_, site := w.innermost(t)
	if site == nil || site.Map == 0 {
		return w.InterpretTop(t)
	}
	f := w.FrameAt(site.PC, t.FP)
	slot, count := f.Code.Defines(f.Index)
	if count == 0 {
		return w.InterpretTop(t)
	}
	defer t.CloseScope(t.OpenScope())
	result := hold(t, f.Code.Notes[f.Index].Kind, *f.Slots.At(slot))
	err := w.InterpretTop(t)
	*f.Slots.At(slot) = result.get()
	return err
}

// A held value is safe from the collector.
type held struct {
	bits   heap.Value
	object thread.Handle
}

func hold(t *thread.Thread, kind classfile.Kind, v heap.Value) held {
	if kind == classfile.Reference {
		return held{object: t.Hold(v.Ref())}
	}
	return held{bits: v}
}

func (h held) get() heap.Value { return h.bits | heap.RefValue(h.object.Ref()) }

// fillSlots writes what the interpreter expects of the optimized frame on top. It reads
// everything first, because the map of a site that only deoptimizes tells the collector nothing.
func (w *Walker) fillSlots(t *thread.Thread, c *Compiled, site *Site) (err error) {
	defer t.CloseScope(t.OpenScope())
	reader := c.frameMap(site)
	m := reader.frameMap()
	f := optimizedFrame{t, t.SP + WordSize, Slots(t.FP - w.InlinedOffset(c, site))}

	objects := make([]thread.Handle, len(m.Virtuals))
	for i := range objects {
		objects[i] = t.Hold(heap.Null)
	}
	var values []held
	read := func(list []Assignment) {
		for _, a := range list {
			switch a.Where {
			case IsNumber:
				values = append(values, held{bits: heap.Value(a.N)})
			case InRoot:
				values = append(values, held{object: t.Hold(t.Heap.Root(heap.Root(a.N)))})
			case IsVirtual:
				values = append(values, held{object: objects[a.N]})
			default:
				values = append(values, hold(t, a.Kind, *mmap.At[heap.Value](f.address(a.Location))))
			}
		}
	}
	for _, v := range m.Virtuals {
		read(v.Fields)
	}
	read(m.Slots)

	for i, v := range m.Virtuals {
		if err == nil {
			err = allocate(t, v, objects[i])
		}
	}
	for i, v := range m.Virtuals {
		for j, field := range v.Fields {
			if o := objects[i].Ref(); o != heap.Null {
				t.Heap.Store(o, heap.Offset(field.To), field.Kind, values[j].get())
			}
		}
		values = values[len(v.Fields):]
	}
	// A dead local may still count as a reference, so it must be null.
	innermost := w.FrameAt(site.PC, t.FP)
	end := innermost.Slots.Addr(innermost.Code.StackBase)
	clear(mmap.Slice[heap.Value](mmap.Addr(f.slots), int(end-mmap.Addr(f.slots))/thread.SlotSize))
	for i, a := range m.Slots {
		*mmap.At[heap.Value](f.address(Location{Where: InSlot, N: int64(a.To)})) = values[i].get()
	}
	return err
}

func allocate(t *thread.Thread, v Virtual, into thread.Handle) error {
	o, err := t.NewOf(v.Class, v.Length)
	if err != nil {
		return err
	}
	into.Set(o)
	for range v.Locks {
		if err := t.Lock(o); err != nil { // no other thread knows of it, so this does not block
			return err
		}
	}
	return nil
}
