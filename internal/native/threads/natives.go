// The natives of Thread, and the other ways in which a thread waits.

package threads

import (
	"cmp"
	"runtime"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// Register adds the natives of threads, monitors and signals.
func Register(r *native.Registry, tb *Table) {
	r.Add(threadClass, tb.threadMethods)
	r.Add(threadClass, tb.suspendMethods)
	r.Add("java/lang/Object", monitorMethods)
	r.Add("jdk/internal/misc/Unsafe", tb.parkMethods)
	r.Add("jdk/internal/misc/Signal", tb.signalMethods)
	r.Add("jdk/internal/misc/ScopedMemoryAccess", tb.scopeMethods)
	r.Add("sun/management/ThreadImpl", tb.beanMethods)
	r.Add("sun/management/VMManagementImpl", tb.countMethods)
	r.Add(snapshotClass, tb.snapshotMethods)
	// Without continuations, the JDK makes each virtual thread an ordinary one, which here is a goroutine.
	r.Add("jdk/internal/vm/ContinuationSupport", func() native.Methods { return native.Methods{"isSupported0()Z": native.Returns(0)} })
}

func (tb *Table) threadMethods() native.Methods {
	return native.Methods{
		"start0()V":       func(c *native.Call) error { return tb.start(c.T, c.T.Hold(c.This())) },
		"yield()V":        yield,
		"yield0()V":       yield,
		"sleep(J)V":       obeying(sleep(time.Millisecond)),
		"sleep0(J)V":      obeying(sleep(time.Nanosecond)),
		"sleepNanos0(J)V": obeying(sleep(time.Nanosecond)),
		"interrupt0()V":   tb.wake(0, (*thread.Thread).Interrupt),
		"holdsLock(Ljava/lang/Object;)Z": func(c *native.Call) error {
			if err := c.NonNull(0); err != nil {
				return err
			}
			return c.ReturnBool(c.T.Holds(c.Ref(0)))
		},

		"getThreads()[Ljava/lang/Thread;":                                 tb.getThreads,
		"dumpThreads([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;": tb.dumpThreads,
		"getStackTrace0()Ljava/lang/Object;":                              tb.getStackTrace,
		"getNextThreadIdOffset()J":                                        newIDCounter,

		"findScopedValueBindings()Ljava/lang/Object;":         findScopedValueBindings,
		"ensureMaterializedForStackWalk(Ljava/lang/Object;)V": native.Nothing,

		// Goroutines have neither priorities nor names.
		"setPriority0(I)V":                   native.Nothing,
		"setNativeName(Ljava/lang/String;)V": native.Nothing,
		"clearInterruptEvent()V":             native.Nothing,
	}
}

func monitorMethods() native.Methods {
	return native.Methods{
		"wait(J)V":     obeying(wait),
		"wait0(J)V":    obeying(wait),
		"notify()V":    func(c *native.Call) error { return c.T.Notify(c.This(), false) },
		"notifyAll()V": func(c *native.Call) error { return c.T.Notify(c.This(), true) },
	}
}

func (tb *Table) parkMethods() native.Methods {
	return native.Methods{"park(ZJ)V": obeying(park), "unpark(Ljava/lang/Object;)V": tb.wake(1, (*thread.Thread).Unpark)}
}

// wake returns the native that does something to the thread in an argument, if it is alive.
func (tb *Table) wake(arg int, do func(*thread.Thread)) native.Func {
	return func(c *native.Call) error {
		if t := tb.find(c.Ref(arg)); t != nil {
			do(t)
		}
		return nil
	}
}

func yield(c *native.Call) error {
	c.T.Blocking(runtime.Gosched)
	return nil
}

// duration returns n units, or Forever if that would overflow.
func duration(n int64, unit time.Duration) time.Duration {
	if n > int64(thread.Forever/unit) {
		return thread.Forever
	}
	return time.Duration(n) * unit
}

func errNegativeTimeout() error {
	return throw.New(throw.IllegalArgumentException, "timeout value is negative")
}

func sleep(unit time.Duration) native.Func {
	return func(c *native.Call) error {
		if c.Long(0) < 0 {
			return errNegativeTimeout()
		}
		return c.T.Sleep(duration(c.Long(0), unit))
	}
}

func wait(c *native.Call) error {
	if c.Long(1) < 0 {
		return errNegativeTimeout()
	}
	return c.T.Wait(c.This(), cmp.Or(duration(c.Long(1), time.Millisecond), thread.Forever))
}

// park takes a deadline in milliseconds, or else a timeout in nanoseconds, of which zero means none.
func park(c *native.Call) error {
	if isDeadline, n := c.Bool(1), c.Long(2); isDeadline {
		c.T.Park(duration(max(n, 0), time.Millisecond) - time.Duration(time.Now().UnixNano()))
	} else {
		c.T.Park(cmp.Or(time.Duration(n), thread.Forever))
	}
	return nil
}

// newIDCounter returns the address of the counter from which Java takes thread identifiers.
func newIDCounter(c *native.Call) error {
	at, err := c.U.Space.Allocate(8)
	if err != nil {
		return err
	}
	mainID := int64(1)
	if f := c.Own("PRIMORDIAL_TID"); f != nil {
		mainID = c.U.Get(heap.Null, f).Long()
	}
	counter := c.U.Space.Addr(at)
	*mmap.At[int64](counter) = mainID + 1
	return c.ReturnLong(int64(counter))
}

// findScopedValueBindings recovers the bindings after a stack overflow, from the innermost call that was given some.
func findScopedValueBindings(c *native.Call) error {
	for f := range c.Stacks.Frames(c.T) {
		if owner := f.Method.Class.Name; f.Method.Name == "runWith" && (owner == threadClass || owner == "java/lang/ScopedValue$Carrier") {
			if bindings := c.Stacks.Local(c.T, &f, 1); bindings != heap.Null {
				return c.ReturnRef(bindings)
			}
		}
	}
	return c.ReturnRef(heap.Null)
}
