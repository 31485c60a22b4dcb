// Turning Go errors into Java exceptions, and looking into them.

package class

import (
	"errors"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// spares are thrown when there is no room to make an exception.
type spares struct {
	outOfMemory, stackOverflow heap.Root
}

// maxThrowing bounds exceptions that arise while making one another.
const maxThrowing = 4

// MakeSpares allocates the exceptions that must be at hand when the heap or the stack is full.
func (u *Universe) MakeSpares(t *thread.Thread) error {
	for root, e := range map[*heap.Root]*throw.Error{
		&u.spares.outOfMemory:   {Class: throw.OutOfMemoryError, Message: "Java heap space"},
		&u.spares.stackOverflow: {Class: throw.StackOverflowError},
	} {
		o, err := u.construct(t, e)
		if err != nil {
			return err
		}
		// Throwable treats null in these as immutable, so the sharers cannot see each other.
		for _, field := range []string{"cause", "stackTrace", "suppressedExceptions", "backtrace", "depth"} {
			u.Set(o, u.Throwable.Field(field), 0)
		}
		if *root, err = u.Heap.NewRoot(o); err != nil {
			return err
		}
	}
	return nil
}

// Catch returns the exception that err stands for, which is no longer pending afterwards.
// It returns null if the JDK has not booted far enough to make one.
func (u *Universe) Catch(t *thread.Thread, err error) heap.Ref {
	if err == throw.ErrPending { // and not an Error that has it for a cause
		exception := t.Pending
		t.Pending = heap.Null
		return exception
	}
	e, described := errors.AsType[*throw.Error](err)
	if !described {
		e = &throw.Error{Class: throw.InternalError, Message: err.Error()}
	}
	var exception heap.Ref
	construct := func() {
		t.Throwing++
		if exception, err = u.construct(t, e); err != nil {
			exception = u.Catch(t, err)
		}
		t.Throwing--
	}
	switch {
	case e.Class == throw.StackOverflowError:
		if !t.WithReserve(construct) {
			return u.Heap.Root(u.spares.stackOverflow)
		}
	case e.Class == throw.OutOfMemoryError && t.Throwing > 0:
		return u.Heap.Root(u.spares.outOfMemory)
	case t.Throwing == maxThrowing:
		return u.Heap.Root(u.spares.stackOverflow)
	default:
		construct()
	}
	return exception
}

func (u *Universe) construct(t *thread.Thread, e *throw.Error) (heap.Ref, error) {
	defer t.CloseScope(t.OpenScope())
	var cause thread.Handle
	if e.Cause != nil {
		cause = t.Hold(u.Catch(t, e.Cause))
	}
	descriptor, args := "()V", []any(nil)
	if e.Message != "" {
		descriptor, args = "(Ljava/lang/String;)V", []any{e.Message}
	}
	o, err := u.Construct(t, string(e.Class), descriptor, args...)
	if err == nil && e.Cause != nil {
		u.Set(o, u.Throwable.Field("cause"), heap.RefValue(cause.Ref()))
	}
	return o, err
}

// Is reports whether err stands for an instance of the given class.
func (u *Universe) Is(t *thread.Thread, err error, name throw.Class) bool {
	var c *Class
	if e, described := errors.AsType[*throw.Error](err); described {
		c, _ = u.Find(t, u.Boot, string(e.Class)) // nil, if memory has run out, which makes the answer no
	} else if errors.Is(err, throw.ErrPending) && t.Pending != heap.Null {
		c = u.ClassOf(t.Pending)
	}
	for ; c != nil; c = c.Super {
		if c.Name == string(name) && c.Loader == u.Boot {
			return true
		}
	}
	return false
}

// Describe returns the class and message of err, in a form that needs no pending exception.
func (u *Universe) Describe(t *thread.Thread, err error) *throw.Error {
	if e, described := errors.AsType[*throw.Error](err); described {
		return &throw.Error{Class: e.Class, Message: e.Message}
	}
	if !errors.Is(err, throw.ErrPending) || t.Pending == heap.Null {
		return &throw.Error{Class: throw.InternalError, Message: err.Error()}
	}
	message := u.Get(t.Pending, u.Throwable.Field("detailMessage")).Ref()
	return &throw.Error{Class: throw.Class(u.ClassOf(t.Pending).Name), Message: u.GoString(message)}
}
