// Package vm assembles a virtual machine from its parts, boots the JDK on it, and runs a program.
package vm

import (
	"fmt"
	"io"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/threads"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/recorder"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
)

// Version is the version of lungo.
const Version = "0.1.0"

// Config says what to run, and on which class library.
type Config struct {
	Options *options.Options
	JDK     classpath.JDK
	// These take the VM's own logs and messages. The program writes to the process's descriptors.
	Stdout, Stderr io.Writer
}

type machine struct {
	Config
	started   time.Time
	u         *class.Universe
	collector *gc.Collector
	threads   *threads.Table
	engine    *engine
	recorder  *recorder.Recorder // nil unless it is asked for
	ended     chan ending        // the first to arrive counts
}

// An ending is the program's exit status, or why it could not be started.
type ending struct {
	status int
	err    error
}

// Run runs the program until it exits, and returns its exit status. An error means that the VM could not start.
// Threads that are still running are not stopped, and no memory is freed: the process is expected to end.
func Run(config Config) (status int, err error) {
	m := &machine{Config: config, started: time.Now(), ended: make(chan ending)}
	if err := m.assemble(); err != nil {
		return 0, err
	}
	go func() {
		status, err := m.run()
		m.ended <- ending{status, err}
	}()
	end := m.awaitEnd()
	m.engine.report(m.Stdout)
	m.endRecording(end.status)
	return end.status, end.err
}

func bootPaths(o *options.Options) map[string]classpath.Path {
	paths := map[string]classpath.Path{}
	for module, list := range o.BootPaths {
		paths[module] = classpath.NewPath(list)
	}
	return paths
}

// halt ends the VM from any thread, and does not return.
func (m *machine) halt(status int) {
	m.ended <- ending{status: status}
	select {}
}

func (m *machine) assemble() error {
	o := m.Options
	image, err := classpath.OpenImage(m.JDK.ImagePath())
	if err != nil {
		return err
	}
	maxHeap, initialHeap := heapSizes(o, usableMemory())
	space, err := meta.NewSpace(uintptr(maxHeap))
	if err != nil {
		return fmt.Errorf("could not reserve enough space for a heap of %d MB: %w", maxHeap>>20, err)
	}
	events, objects := &event.Stream{Started: m.started}, heap.New(space)
	group := thread.NewGroup(objects)
	m.u = class.NewUniverse(class.Config{
		Space: space, Heap: objects, Events: events, JDK: m.JDK, Image: image, Preview: o.EnablePreview, NoVerify: o.NoVerify,
		BootPaths: bootPaths(o),
	})
	stacks := &stack.Walker{Universe: m.u}
	m.collector, err = gc.New(gc.Config{
		Space: space, Threads: group, Events: events, Roots: stacks.VisitRoots,
		MaxHeap: maxHeap, InitialHeap: initialHeap, YoungSize: o.YoungSize,
		MaxTenuringThreshold: o.MaxTenuringThreshold, Verify: o.VerifyHeap, OnOutOfMemory: m.onOutOfMemory,
	})
	if err != nil {
		return err
	}
	group.Allocator = m.collector
	m.threads = threads.NewTable(threads.Config{
		Group: group, Stacks: stacks, StackSize: o.StackSize, Stderr: m.Stderr, NoShutdownSignals: o.ReduceSignals,
		Objects: m.collector.Objects,
	})
	natives := native.NewRegistry(stacks)
	m.register(natives)
	p := m.newProfiler()
	m.engine = m.newEngine(stacks, natives, p)
	if err := m.observe(stacks, p); err != nil {
		return err
	}
	m.startSampling(group, stacks, p)
	return nil
}
