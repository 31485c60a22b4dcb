// Deoptimization: putting a compiled frame back in the interpreter.
//
// A frame is only ever rewritten by its own thread, when it is the innermost. Another thread can
// just mark it, by putting interpreterReturn above it, so that control comes back to Go first.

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
		case !word.IsInterpreted() && word != w.interpreterReturn():
			c, site := w.SiteOf(word)
			if size += c.spills(site); !marked && selects(c, site) {
				words = append(words, w.interpreterReturn())
			}
		}
		marked = old[0] == w.interpreterReturn()
		words, old = append(words, old[:size]...), old[size:]
	}
	t.SP = t.StackBottom() - mmap.Addr(len(words))*WordSize
	copy(mmap.Slice[Word](t.SP, len(words)), words)
}

// ResumesCompiled reports whether the innermost frame of t is to go on in machine code.
func (w *Walker) ResumesCompiled(t *thread.Thread) bool {
	top := Top(t)
	return !top.IsInterpreted() && top != EntryMark && top != w.interpreterReturn()
}

// innermost takes any mark off the innermost frame, and returns its site, or nil if it is not compiled.
func (w *Walker) innermost(t *thread.Thread) (*Compiled, *Site) {
	if Top(t) == w.interpreterReturn() {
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

// A write is a value on its way to a slot or a field.
type write struct {
	to    int
	kind  classfile.Kind
	value held
}

// read appends the next list of assignments in r. objects stands for the virtual ones.
func (f optimizedFrame) read(writes []write, r *mapReader, objects thread.Scope) []write {
	t := f.t
	for range r.number() {
		a := r.assignment()
		value := held{bits: heap.Value(a.N)}
		switch a.Where {
		case IsNumber:
		case InRoot:
			value = held{object: t.Hold(t.Heap.Root(heap.Root(a.N)))}
		case IsVirtual:
			value = held{object: t.HandleIn(objects, int(a.N))}
		default:
			value = hold(t, a.Kind, *mmap.At[heap.Value](f.address(a.Location)))
		}
		writes = append(writes, write{a.To, a.Kind, value})
	}
	return writes
}

// fillSlots writes what the interpreter expects of the optimized frame on top. It reads
// everything first, because the map of a site that only deoptimizes tells the collector nothing.
func (w *Walker) fillSlots(t *thread.Thread, c *Compiled, site *Site) (err error) {
	objects := t.OpenScope()
	defer t.CloseScope(objects)
	r, f := c.frameMap(site), optimizedFrame{t, t.SP + WordSize, Slots(t.FP - w.InlinedOffset(c, site))}
	r.skipAssignments()
	virtuals := make([]virtual, r.number())
	for range virtuals {
		t.Hold(heap.Null)
	}
	writes := f.read(make([]write, 0, 64), &r, objects)
	slots := len(writes)
	for i := range virtuals {
		v := virtual{meta.ClassWord(r.number()), int(r.number()), int(r.number()), len(writes), 0}
		writes = f.read(writes, &r, objects)
		v.end = len(writes)
		if o := v.existing(t, writes); o != heap.Null {
			t.HandleIn(objects, i).Set(o)
			v.end = v.start
		}
		virtuals[i] = v
	}

	for i := 0; i < len(virtuals) && err == nil; i++ {
		if into := t.HandleIn(objects, i); into.Ref() == heap.Null {
			err = virtuals[i].allocate(t, into)
		}
	}
	for i, v := range virtuals {
		for _, field := range writes[v.start:v.end] {
			if o := t.HandleIn(objects, i).Ref(); o != heap.Null && field.to > BoxCache {
				t.Heap.Store(o, heap.Offset(field.to), field.kind, field.value.get())
			}
		}
	}
	// A dead local may still count as a reference, so it must be null.
	end := Slots(t.FP).Addr(w.FrameAt(site.PC, t.FP).Code.StackBase)
	clear(mmap.Slice[heap.Value](mmap.Addr(f.slots), int(end-mmap.Addr(f.slots))/thread.SlotSize))
	for _, slot := range writes[:slots] {
		*mmap.At[heap.Value](f.address(Location{Where: InSlot, N: int64(slot.to)})) = slot.value.get()
	}
	return err
}

// A virtual is a Virtual as it is read back, with its fields in a range of writes.
type virtual struct {
	class         meta.ClassWord
	length, locks int
	start, end    int
}

// existing returns the object that v stands for, if that need not be made.
func (v virtual) existing(t *thread.Thread, writes []write) heap.Ref {
	var number int64
	for _, field := range writes[v.start:v.end] {
		switch value := field.value.get(); {
		case field.to == Identity && value.Ref() != heap.Null:
			return value.Ref()
		case field.to == BoxCache && uint64(number-LeastCached) < uint64(t.Heap.Length(value.Ref())):
			return t.Heap.Element(value.Ref(), int(number-LeastCached))
		case field.kind == classfile.Int:
			number = int64(value.Int())
		case field.kind == classfile.Long:
			number = value.Long()
		}
	}
	return heap.Null
}

func (v virtual) allocate(t *thread.Thread, into thread.Handle) error {
	o, err := t.NewOf(v.class, v.length)
	if err != nil {
		return err
	}
	into.Set(o)
	for range v.locks {
		if err := t.Lock(o); err != nil { // no other thread knows of it, so this does not block
			return err
		}
	}
	return nil
}
