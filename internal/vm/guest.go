// A VM that is a guest in its process: it leaves the signals and the standard streams to its host, and gives everything back.

package vm

import (
	"errors"
	"io"
	"os"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/threads"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/interp"
)

// A Host is what a guest needs of the program around it. Any field may be nil.
type Host struct {
	Stdin io.Reader
	// OnHalt hears, once, that the threads have been told to stop. It must not wait for them.
	OnHalt func(status int)
	// Reclaim lets go of the objects that the host no longer needs, when the heap is full. It reports whether there were any.
	Reclaim func(*thread.Thread) bool
}

// A Guest is a VM that has booted, and that its host must Close.
type Guest struct {
	Universe    *class.Universe
	Threads     *threads.Table
	Interpreter *interp.Interpreter
	// Main is the thread that has booted it, which is running.
	Main *thread.Thread

	m *machine
}

// ErrReported says that the JDK has refused to start, and has printed why.
var ErrReported = errors.New("the JDK did not start, and has printed why")

// Start boots a VM whose Config has a Host.
func Start(config Config) (*Guest, error) {
	m := &machine{Config: config, started: time.Now()}
	t, err := m.boot()
	if err != nil {
		return nil, err
	}
	return &Guest{Universe: m.u, Threads: m.threads, Interpreter: m.engine.interpreter, Main: t, m: m}, nil
}

// boot assembles and starts m. A guest that fails is closed.
func (m *machine) boot() (t *thread.Thread, err error) {
	if err = m.assemble(); err == nil {
		t, err = m.start()
	}
	if err != nil {
		return nil, errors.Join(err, m.close(func() {}))
	}
	return t, nil
}

// StartStress starts what the options for testing ask to happen from the main method on.
func (g *Guest) StartStress() { g.m.startStress(g.Main) }

// Collect collects the whole heap.
func (g *Guest) Collect(t *thread.Thread) { g.m.collector.Collect(t) }

// Halt tells every thread to stop, unless the VM has halted already.
func (g *Guest) Halt(status int) { g.m.halt(status) }

// Close halts the VM and frees it. awaitCallers must return once none of the host's goroutines is in the VM, or can enter it.
func (g *Guest) Close(awaitCallers func()) error { return g.m.close(awaitCallers) }

// haltGuest is halt for a guest.
func (m *machine) haltGuest(status int) {
	m.halted.Do(func() {
		m.status = status
		m.u.Space.Journal.Stop()
		if m.threads.EndAll(); m.Host.OnHalt != nil {
			m.Host.OnHalt(status)
		}
	})
}

// close does nothing unless m is a guest. It takes one that is only partly assembled too.
func (m *machine) close(awaitCallers func()) error {
	if m.Host == nil {
		return nil
	}
	if m.threads != nil {
		m.halt(0)
		m.awaitThreads(awaitCallers)
	}
	if m.engine != nil {
		m.background.Wait()
		m.engine.wait()
		m.conclude(m.status)
	}
	var err error
	for i := range m.closers {
		err = errors.Join(err, m.closers[len(m.closers)-1-i]())
	}
	return err
}

// onClose adds to what close does, which goes from the last to the first.
func (m *machine) onClose(closer func() error) { m.closers = append(m.closers, closer) }

// closeFile is for a file that may have been closed already.
func closeFile(file *os.File) func() error {
	return func() error {
		if err := file.Close(); !errors.Is(err, os.ErrClosed) {
			return err
		}
		return nil
	}
}

// awaitThreads signals again and again, since a signal is lost on a thread that is only about to enter the kernel.
func (m *machine) awaitThreads(awaitCallers func()) {
	const longestPause = 100 * time.Millisecond
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		awaitCallers()
		m.threads.Wait()
	}()
	for pause := time.Millisecond; ; pause = min(2*pause, longestPause) {
		select {
		case <-gone:
			return
		case <-time.After(pause):
			m.threads.Group.Each(func(t *thread.Thread) { _ = posix.Wake(t.Context) }) // the wait then ends by itself
		}
	}
}

// A guestAllocator asks the host to let go of objects before it gives up.
type guestAllocator struct{ *machine }

func (m guestAllocator) Allocate(t *thread.Thread, words, cleared int) (heap.Ref, error) {
	o, err := m.collector.Allocate(t, words, cleared)
	if err != nil && m.Host.Reclaim != nil && m.Host.Reclaim(t) {
		o, err = m.collector.Allocate(t, words, cleared)
	}
	if e, failed := errors.AsType[*throw.Error](err); failed {
		m.onOutOfMemory(e.Message)(t)
	}
	return o, err
}
