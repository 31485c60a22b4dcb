// Initialization (JVMS 5.5).

package class

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

const (
	uninitialized = iota
	initializing
	initialized
	erroneous
)

type initialization struct {
	state  atomic.Uint32
	mu     sync.Mutex    // guards the rest, and changes of state
	done   chan struct{} // made by the first thread that has to wait
	cause  error         // of the failure
	traced heap.Root     // cause as an exception with the stack trace of the failure, or zero
}

// IsInitialized reports whether the initialization of c has completed.
func (c *Class) IsInitialized() bool { return c.init.state.Load() == initialized }

// IsInitializing reports whether some thread is in the middle of it.
func (c *Class) IsInitializing() bool { return c.init.state.Load() == initializing }

// Require loads and initializes a class of the boot loader.
func (u *Universe) Require(t *thread.Thread, name string) (*Class, error) {
	c, err := u.Load(t, u.Boot, name)
	if err != nil {
		return nil, err
	}
	return c, u.Initialize(t, c)
}

// Initialize returns once c is initialized, or at once if t itself is initializing it.
func (u *Universe) Initialize(t *thread.Thread, c *Class) error {
	if c.IsInitialized() {
		return nil
	}
	if err := u.Link(t, c); err != nil {
		return err
	}
	if mine, err := c.claim(t); !mine {
		return err
	}
	err := u.runInitializers(t, c)
	state := uint32(initialized)
	if err != nil {
		state = erroneous
		c.init.cause = throw.Newf(throw.ExceptionInInitializerError, "Exception %v [in thread \"%s\"]", u.Describe(t, err), u.ThreadName(t))
		if err == throw.ErrPending {
			c.init.traced = u.withPendingTrace(t, c, c.init.cause)
		}
		if !u.Is(t, err, throw.AnyError) {
			err = throw.Wrap(throw.ExceptionInInitializerError, "", err)
		}
	} else if c.isInstantiable() {
		atomic.StoreUint32(&c.Record.FastWords, c.Record.Words)
		if c.Record.Shape == meta.Instance && !c.HasFinalizer && c.IsSubtypeOf(u.Cloneable) {
			atomic.StoreUint32(&c.Record.CloneWords, c.Record.Words)
		}
	}
	c.init.mu.Lock()
	defer c.init.mu.Unlock()
	c.init.state.Store(state)
	if c.Record.Initializer.Store(0); c.init.done != nil {
		close(c.init.done)
	}
	return err
}

// withPendingTrace makes the exception for cause, with the stack trace of the pending one, which stays pending.
// The result lasts as long as c, and keeps no other class loaded. It is zero if memory or stack has run out.
func (u *Universe) withPendingTrace(t *thread.Thread, c *Class, cause error) heap.Root {
	defer t.CloseScope(t.OpenScope())
	pending := t.Hold(u.Catch(t, throw.ErrPending))
	defer func() { t.Pending = pending.Ref() }()
	made := t.Hold(u.Catch(t, cause))
	if made.Ref() == heap.Null || pending.Ref() == heap.Null || u.ClassOf(made.Ref()).Name != string(throw.ExceptionInInitializerError) {
		return 0
	}
	trace, err := u.Call(t, u.Throwable.MethodNamed("getOurStackTrace"), pending)
	if err != nil {
		return 0
	}
	u.Set(made.Ref(), u.Throwable.Field("stackTrace"), trace)
	u.Set(made.Ref(), u.Throwable.Field("backtrace"), 0)
	root, err := u.NewRootFor(t, c, made.Ref())
	if err != nil {
		return 0
	}
	return root
}

// claim waits out any other thread that is initializing c, and reports whether the job is now t's.
func (c *Class) claim(t *thread.Thread) (bool, error) {
	i := &c.init
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.state.Load() == initializing && c.Record.Initializer.Load() != t.Serial {
		if i.done == nil {
			i.done = make(chan struct{})
		}
		i.mu.Unlock()
		t.Blocking(func() {
			select {
			case <-i.done:
			case <-t.Group.Done():
			}
		})
		i.mu.Lock()
	}
	switch i.state.Load() {
	case uninitialized:
		i.state.Store(initializing)
		c.Record.Initializer.Store(t.Serial)
		return true, nil
	case erroneous:
		cause := i.cause
		if i.traced != 0 {
			cause = t.Throw(t.Heap.Root(i.traced))
		}
		return false, throw.Wrap(throw.NoClassDefFoundError, "Could not initialize class "+c.String(), cause)
	}
	return false, nil
}

func (u *Universe) runInitializers(t *thread.Thread, c *Class) error {
	if err := u.setConstantValues(t, c); err != nil {
		return err
	}
	if c.Super != nil && !c.IsInterface() {
		if err := u.Initialize(t, c.Super); err != nil {
			return err
		}
		if err := u.initializeInterfaces(t, c); err != nil {
			return err
		}
	}
	initializer := c.Method("<clinit>", "()V")
	if u.Events.On() {
		u.Events.EmitFrom(t.ID, event.ClassInitializing{Name: c.String(), HasInitializer: initializer != nil})
	}
	if initializer == nil {
		return nil
	}
	_, err := u.Runner.Run(t, initializer, nil)
	return err
}

// initializeInterfaces initializes the superinterfaces of c that have code, the most general first.
func (u *Universe) initializeInterfaces(t *thread.Thread, c *Class) error {
	for _, i := range c.Interfaces {
		if err := u.initializeInterfaces(t, i); err != nil {
			return err
		}
		if slices.ContainsFunc(i.File.Methods, func(m classfile.Member) bool { return !m.Flags.Is(classfile.Abstract | classfile.Static) }) {
			if err := u.Initialize(t, i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *Universe) setConstantValues(t *thread.Thread, c *Class) error {
	for i := range c.Fields {
		f := &c.Fields[i]
		if !f.IsStatic() {
			continue
		}
		index, ok := f.ConstantValue()
		switch {
		case !ok:
		case f.Kind == classfile.Reference:
			root, err := u.ResolveConstant(t, c, index)
			if err != nil {
				return err
			}
			u.Set(heap.Null, f, heap.RefValue(u.Heap.Root(root)))
		case f.Kind.Slots() == 2:
			u.Set(heap.Null, f, heap.Value(c.File.Pool.Bits64(index)))
		default:
			u.Set(heap.Null, f, heap.Value(c.File.Pool.Bits32(index)))
		}
	}
	return nil
}

// ThreadName returns the name of t.
func (u *Universe) ThreadName(t *thread.Thread) string {
	if t.Self == heap.Null {
		return ""
	}
	return u.GoString(u.Get(t.Self, u.Boot.Loaded("java/lang/Thread").Field("name")).Ref())
}
