// Finding the handler for an exception (JVMS 2.10).

package slowpath

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// Unwind throws err in the innermost frame of t, or if that has gone already, in its caller. It returns the handler at
// which the interpreter goes on, or zero if the innermost frame is optimized code that finds its own. If there is
// none above the entry mark, it returns the error for the Go caller instead.
func (p *Paths) Unwind(t *thread.Thread, err error, gone bool) (meta.Offset, error) {
	defer t.CloseScope(t.OpenScope())
	exception := t.Hold(p.u.Catch(t, err))
	for ; ; gone = true {
		if gone = p.stacks.DropUnguarded(t, gone); p.stacks.Catches(t) {
			t.Caught = exception.Ref()
			return 0, nil
		}
		if gone && !p.stacks.ToCaller(t) {
			if exception.Ref() == heap.Null { // too early in the boot for exceptions
				return 0, err
			}
			return 0, t.Throw(exception.Ref())
		}
		if gone && p.stacks.ResumesCompiled(t) {
			p.Left(t)
		}
		failure := p.stacks.InterpretTop(t)
		f := p.stacks.FrameAt(meta.Offset(stack.Top(t)), t.FP)
		if f.Code.Counter(f.Index).AddException(gone); failure != nil {
			discardOperands(&f)
			exception.Set(p.u.Catch(t, failure))
		}
		handler := p.findHandler(t, &f, exception)
		if f.Code.Traced {
			p.Tracer.Unwind(t, f, exception.Ref(), handler)
		}
		stack.Pop(t)
		if handler != nil {
			*f.Slots.At(f.Code.StackBase) = heap.RefValue(exception.Ref())
			return f.Code.PC(handler.Target), nil
		}
	}
}

// findHandler may replace the exception with the error of resolving a handler's class.
func (p *Paths) findHandler(t *thread.Thread, f *stack.Frame, exception thread.Handle) *regcode.Handler {
	for h := range f.Code.Guards(f.Index) {
		if exception.Ref() == heap.Null { // too early in the boot for exceptions
			break
		}
		if h.CatchType == 0 {
			return h
		}
		discardOperands(f)
		caught, err := p.u.ResolveClass(t, f.Method.Class, h.CatchType)
		if err != nil {
			exception.Set(p.u.Catch(t, err))
		} else if catches, _ := p.u.CheckSubtype(p.u.ClassOf(exception.Ref()), caught); catches { // a full table only costs speed
			return h
		}
	}
	return nil
}

// discardOperands makes f safe for a collection, although a callee has overwritten the arguments of its call.
func discardOperands(f *stack.Frame) {
	clear(mmap.Slice[heap.Value](f.Slots.Addr(f.Code.StackBase), f.Code.FrameSlots-int(f.Code.StackBase)))
}
