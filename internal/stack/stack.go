// Package stack reads and rewrites the frames of Java threads. Stack traces, exceptions,
// the collector and deoptimization all go through its one walker.
//
// A frame is its slots, and one word on the thread's return stack that says where it stands.
// The arguments of a call are the callee's first slots, so the call instruction also says how
// far below the callee's slots the caller's are. Template code keeps the same slots, even for
// the methods that it inlines, and so its return address just stands for a list of such words.
// Optimized code puts its callees' frames in the same places, but fills in its own only to deoptimize.
//
// Whenever Go code runs for a thread, the top word describes the innermost frame, whose slots
// are at Context.FP.
package stack

import (
	"iter"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// A Word is an entry of the return stack: the offset of an instruction of register
// code, a return address in machine code, or EntryMark.
type Word uint64

// WordSize is the size of a Word.
const WordSize = 8

// EntryMark lies where Go called Java. Beneath it is the FP to go back to.
const EntryMark = ^Word(0)

// IsInterpreted reports whether w is the offset of an instruction.
func (w Word) IsInterpreted() bool { return w>>32 == 0 }

// Top returns the innermost word of t.
func Top(t *thread.Thread) Word { return *mmap.At[Word](t.SP) }

// Push adds a word to the return stack of t.
func Push(t *thread.Thread, w Word) {
	t.SP -= WordSize
	*mmap.At[Word](t.SP) = w
}

// Pop removes the innermost word of t.
func Pop(t *thread.Thread) Word {
	w := Top(t)
	t.SP += WordSize
	return w
}

// Slots is the address of a frame's slots.
type Slots mmap.Addr

// At returns one slot.
func (s Slots) At(slot regcode.Slot) *heap.Value { return mmap.At[heap.Value](s.Addr(slot)) }

// Addr returns the address of one slot.
func (s Slots) Addr(slot regcode.Slot) mmap.Addr {
	return mmap.Addr(s) + mmap.Addr(slot)*thread.SlotSize
}

// A Frame is one activation of a method.
type Frame struct {
	Method   *class.Method
	Code     *regcode.Code
	Index    int       // of the instruction that it is running
	Slots    Slots     // which optimized code does not keep up: see Walker.Local
	Calling  bool      // the instruction has passed its arguments to a callee
	Compiled *Compiled // nil if it is interpreted
	Inlined  bool      // into the next frame

	site   *Site
	caller int32 // as in Place
	spills mmap.Addr
}

// BCI returns the bytecode index at which f stands.
func (f *Frame) BCI() int { return int(f.Code.Notes[f.Index].BCI) }

// A Walker knows all the code of one VM.
type Walker struct {
	Universe   *class.Universe
	returnStub atomic.Uintptr // it is made in the background, while threads are walking their stacks

	compiled meta.Directory[Compiled]
	added    uint32
	// siteHints guesses the index of a return address's site. Every exception and every collection needs that for each frame.
	siteHints [2048]atomic.Uint32
}

// SetInterpreterReturn names the stub to which machine code returns when its caller is not machine code.
func (w *Walker) SetInterpreterReturn(stub meta.Offset) {
	w.returnStub.Store(uintptr(w.Universe.Space.Addr(stub)))
}

func (w *Walker) interpreterReturn() Word { return Word(w.returnStub.Load()) }

// FrameAt returns an innermost, interpreted frame.
func (w *Walker) FrameAt(pc meta.Offset, fp mmap.Addr) Frame {
	m := w.Universe.MethodOfCode(pc)
	code := m.Code.Load()
	return Frame{Method: m, Code: code, Index: code.Index(pc), Slots: Slots(fp)}
}

// Frames yields the frames of t, innermost first. Unless t is the caller, the world must be stopped.
// Nothing in the loop may reach a safepoint, since deoptimization rewrites the stack.
func (w *Walker) Frames(t *thread.Thread) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		fp, calling := t.FP, false
		entered := func(outer mmap.Addr) { fp, calling = outer, false }
		w.walk(t, entered, func(place Place, compiled *Compiled, site *Site, sp mmap.Addr) bool {
			pc, inlined := place.PC, place.Caller != NoCaller
			f := w.FrameAt(pc, fp)
			f.site, f.caller, f.spills = site, place.Caller, sp+WordSize
			if calling {
				fp -= w.ArgumentOffset(pc)
			}
			f.Slots, f.Calling, f.Compiled, f.Inlined = Slots(fp), calling, compiled, inlined
			calling = true
			return yield(f)
		})
	}
}

// Instructions is like Frames, but yields only the instruction that each is running, which is several times quicker.
func (w *Walker) Instructions(t *thread.Thread) iter.Seq[meta.Offset] {
	return func(yield func(meta.Offset) bool) {
		w.walk(t, func(mmap.Addr) {}, func(place Place, _ *Compiled, _ *Site, _ mmap.Addr) bool { return yield(place.PC) })
	}
}

// walk shows visit each frame with the address of its word, and shows entered the FP beneath each EntryMark.
func (w *Walker) walk(t *thread.Thread, entered func(fp mmap.Addr), visit func(Place, *Compiled, *Site, mmap.Addr) bool) {
	for sp := t.SP; sp < t.StackBottom(); sp += WordSize {
		switch word := *mmap.At[Word](sp); {
		case word == EntryMark:
			sp += WordSize
			entered(*mmap.At[mmap.Addr](sp))
		case word.IsInterpreted():
			if !visit(Place{meta.Offset(word), NoCaller}, nil, nil, sp) {
				return
			}
		case word != w.interpreterReturn():
			compiled, site := w.SiteOf(word)
			for place := site.Place; ; place = compiled.Places[place.Caller] {
				if !visit(place, compiled, site, sp) {
					return
				}
				if place.Caller == NoCaller {
					break
				}
			}
			sp += mmap.Addr(compiled.spills(site)) * WordSize
		}
	}
}

// VisitRoots shows visit every reference that t holds, in its frames or outside them, null or not.
// The world must be stopped.
func (w *Walker) VisitRoots(t *thread.Thread, visit func(*heap.Ref)) {
	t.VisitRoots(visit)
	for f := range w.Frames(t) {
		if f.site != nil && f.site.Map != 0 {
			if !f.Inlined {
				optimizedFrame{t, f.spills, f.Slots}.visitRefs(f.Compiled.frameMap(f.site), visit)
			}
			continue
		}
		for slot := range f.Code.Refs(f.Index) {
			if f.Calling && slot >= f.Code.Instrs[f.Index].A {
				break // the arguments are the callee's now
			}
			visit(mmap.At[heap.Ref](f.Slots.Addr(slot)))
		}
	}
}
