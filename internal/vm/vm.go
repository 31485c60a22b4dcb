// Package vm assembles a virtual machine from its parts, boots the JDK on it, and runs a program.
package vm

import (
	"fmt"
	"io"
	"runtime/debug"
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
	"github.com/lungo-vm/lungo/internal/snapshot"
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
	// OnMiss, unless it is nil, is called when the program has ended, if this process should see to it that Dump is run.
	OnMiss func(Config)
}

type machine struct {
	Config
	started   time.Time
	u         *class.Universe
	collector *gc.Collector
	threads   *threads.Table
	engine    *engine
	dumper    heapDumper
	recorder  *recorder.Recorder // nil unless it is asked for
	ended     chan ending        // the first to arrive counts

	snapshot *snapshot.Loaded  // nil in a cold boot
	place    *cachePlace       // nil unless a snapshot has been found, even one that a property rules out
	missed   func() bool       // claims the making of the snapshot; nil unless that is missing or damaged
	dormant  bool              // it is there to make a snapshot
	training bool              // it is there to make the journal that every application starts from
	watcher  *snapshot.Watcher // nil unless it is dormant
}

// An ending is the program's exit status, or why it could not be started.
type ending struct {
	status int
	err    error
}

// Run runs the program until it exits, and returns its exit status. An error means that the VM could not start.
// Threads that are still running are not stopped, and no memory is freed: the process is expected to end.
func Run(config Config) (status int, err error) {
	return (&machine{Config: config}).runToEnd()
}

func (m *machine) runToEnd() (status int, err error) {
	m.started, m.ended = time.Now(), make(chan ending)
	if err := m.assemble(); err != nil {
		return 0, err
	}
	go func() {
		status, err := m.run()
		m.ended <- ending{status, err}
	}()
	end := m.awaitEnd()
	closeJournal(m.u.Space.Journal)
	m.engine.report(m.Stdout)
	m.endRecording(end.status)
	if m.OnMiss != nil && m.missed != nil && m.missed() {
		m.OnMiss(m.Config)
	}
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

// newMemory returns the address range of the VM, with the snapshot in it if one can be used.
func (m *machine) newMemory(image *classpath.Image, maxHeap int64) (_ *meta.Space, _ *heap.Heap, err error) {
	if m.snapshot, err = m.loadSnapshot(image, maxHeap); err == nil {
		return m.snapshot.Space, m.snapshot.Heap, nil
	} else if m.Options.Sharing == options.ShareOn {
		return nil, nil, fmt.Errorf("cannot start from a snapshot: %w", err)
	}
	space, err := meta.NewSpace(uintptr(maxHeap))
	if err != nil {
		return nil, nil, fmt.Errorf("could not reserve enough space for a heap of %d MB: %w", maxHeap>>20, err)
	}
	return space, heap.New(space), nil
}

func (m *machine) assemble() error {
	o := m.Options
	image, err := classpath.OpenImage(m.JDK.ImagePath())
	if err != nil {
		return err
	}
	maxHeap, initialHeap := heapSizes(o, usableMemory())
	space, objects, err := m.newMemory(image, maxHeap)
	if err != nil {
		return err
	}
	if m.place != nil {
		m.openJournal(space, objects)
	}
	events := &event.Stream{Started: m.started}
	group := thread.NewGroup(objects, events)
	m.u = class.NewUniverse(class.Config{
		Space: space, Heap: objects, Events: events, JDK: m.JDK, Image: image, Preview: o.EnablePreview, NoVerify: o.NoVerify,
		BootPaths: bootPaths(o), Retention: m.retention(),
	})
	stacks := &stack.Walker{Universe: m.u}
	m.collector, err = gc.New(gc.Config{
		Space: space, Threads: group, Events: events, Roots: stacks.VisitRoots,
		MaxHeap: maxHeap, InitialHeap: initialHeap, Collection: o.Collection, Processors: int(o.Processors()),
		OnIdle: debug.FreeOSMemory, Verify: o.VerifyHeap, OnOutOfMemory: m.onOutOfMemory("Java heap space"),
		Unloader: unloader{m, stacks},
	})
	if err != nil {
		return err
	}
	group.Allocator, m.u.Collector, m.u.OnOutOfMetaspace = m.collector, m.collector, m.onOutOfMemory("Metaspace")
	m.dumper.Stacks, m.dumper.Objects = stacks, m.collector.Objects
	if s := m.snapshot; s != nil {
		m.collector.Restore(s.Regions.In(space.Base))
		if err := m.u.Restore(&s.Universe); err != nil {
			return err
		}
	}
	m.threads = threads.NewTable(threads.Config{
		Group: group, Stacks: stacks, StackSize: o.StackSize, Stderr: m.Stderr, NoShutdownSignals: o.ReduceSignals,
		Objects: m.collector.Objects, Dormant: m.dormant,
	})
	natives := native.NewRegistry(stacks)
	m.register(natives)
	p := m.newProfiler()
	m.engine = m.newEngine(stacks, natives, p)
	if err := m.observe(stacks, p); err != nil {
		return err
	}
	events.Emit(m.collector.Describe())
	m.startSampling(group, stacks, p)
	return nil
}
