// Java's exceptions as Go's errors, and Go's errors and panics as exceptions.

package lungo

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native/backtrace"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// An Exception is a Java exception. All but its Object stays good after the VM has ended.
//
// A Go function that Java has called may return one, to throw its Object again, or if that is nil, a new one of its Class and Message.
type Exception struct {
	Class   string // "java.io.IOException"
	Message string
	Stack   []string // the innermost frame first: "java.base/java.lang.Integer.parseInt(Integer.java:668)"
	// Cause is the exception's own, or else the error or the [PanicError] of the Go function that it stands for.
	Cause  error
	Object *Object

	superclasses []string
}

// Error returns the class and the message.
func (e *Exception) Error() string {
	if e.Message == "" {
		return e.Class
	}
	return e.Class + ": " + e.Message
}

// Unwrap returns the Cause.
func (e *Exception) Unwrap() error { return e.Cause }

// InstanceOf reports whether the class with that name is that of e, or one of its superclasses.
func (e *Exception) InstanceOf(class string) bool {
	return e.Class == class || slices.Contains(e.superclasses, class)
}

// StackTrace returns e with its frames and its causes, in the form of printStackTrace.
func (e *Exception) StackTrace() string {
	trace := strings.Join(append([]string{e.Error()}, e.Stack...), "\n\tat ") + "\n"
	if cause, inJava := e.Cause.(*Exception); inJava {
		return trace + "Caused by: " + cause.StackTrace()
	}
	return trace
}

// A PanicError is the Cause of the exception that a Go function has thrown by panicking.
type PanicError struct {
	Value any
	Stack string // of the goroutine
}

func (e *PanicError) Error() string { return fmt.Sprint("panic: ", e.Value) }

// Unwrap returns the Value, if it is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

func isThrown(err error) bool {
	_, described := err.(*throw.Error)
	return described || err == throw.ErrPending || err == throw.ErrDropped
}

// about says where a conversion has failed. It passes on nil and exceptions as they are.
func about(err error, format string, args ...any) error {
	if err == nil || isThrown(err) {
		return err
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}

// toError returns an error that refers to nothing in the memory of the VM.
func (s *seat) toError(err error) error {
	switch {
	case s.t.IsDropping():
		return errors.New("lungo: the call that this one is part of has been cancelled")
	case !isThrown(err):
		return fmt.Errorf("lungo: %w", err)
	}
	return s.exception(s.t.Hold(s.vm.u.Catch(s.t, err)), nil)
}

// exception does without what it cannot get, as when the heap or the stack is full. It is the cause of those in effects.
func (s *seat) exception(o thread.Handle, effects []thread.Handle) *Exception {
	const maxCauses = 64
	u := s.vm.u
	c := u.ClassOf(o.Ref())
	e := &Exception{Class: text(c.String())}
	for c = c.Super; c != nil; c = c.Super {
		e.superclasses = append(e.superclasses, text(c.String()))
	}
	lines := map[backtrace.Position]string{} // a long trace is a recursion
	for _, position := range backtrace.Of(u, o.Ref()) {
		if lines[position] == "" {
			lines[position] = text(position.Describe(u))
		}
		e.Stack = append(e.Stack, lines[position])
	}
	e.Object, _ = s.export(o.Ref())
	message, err := s.virtual(o, "getMessage", "()Ljava/lang/String;")
	if e.Message = u.GoString(message.Ref()); err != nil {
		e.Message = u.GoString(u.Get(o.Ref(), u.Throwable.Field("detailMessage")).Ref())
	}
	if e.Cause, _ = s.attachedTo(o.Ref()).(error); e.Cause != nil {
		return e
	}
	cause, _ := s.virtual(o, "getCause", "()Ljava/lang/Throwable;")
	effects = append(effects, o)
	isCause := func(effect thread.Handle) bool { return effect.Ref() == cause.Ref() }
	if cause.Ref() != heap.Null && len(effects) < maxCauses && !slices.ContainsFunc(effects, isCause) {
		e.Cause = s.exception(cause, effects)
	}
	return e
}

// A failure is the error of a Go function, with what is needed of it. Its methods are the host's code, so they have run outside the VM.
type failure struct {
	err       error
	message   string
	exception *Exception
}

func failureOf(err error) *failure {
	e, _ := err.(*Exception) // one that has been wrapped says more than its Object does
	return &failure{err, err.Error(), e}
}

// throw returns the error with which a native throws f.
func (s *seat) throw(f *failure) error {
	u, className, message := s.vm.u, "java.lang.RuntimeException", f.message
	if e := f.exception; e != nil {
		if o, _ := s.refOf(e.Object); u.IsInstance(o, u.Throwable) {
			return s.t.Throw(o)
		}
		className, message = e.Class, e.Message
	}
	c, err := s.load(className)
	if err != nil {
		return err
	}
	if !c.IsSubtypeOf(u.Throwable) {
		return throw.Newf(throw.ClassCastException, "%s is not a Throwable", c)
	}
	withMessage := c.Method("<init>", "(Ljava/lang/String;)V")
	if withMessage == nil {
		return throw.Newf(throw.NoSuchMethodError, "%s has no constructor that takes a message", c)
	}
	o, err := s.hold(u.NewInstance(s.t, c))
	if err != nil {
		return err
	}
	if _, err := u.Call(s.t, withMessage, o, message); err != nil {
		return err
	}
	cause := f.err
	if f.exception != nil {
		cause = f.exception.Cause
	}
	if cause != nil {
		if err := s.attachTo(o, cause, 0); err != nil {
			return err
		}
	}
	return s.t.Throw(o.Ref())
}
