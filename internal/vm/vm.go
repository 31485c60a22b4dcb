// Package vm assembles a virtual machine from its parts, boots the JDK on it, and runs a program.
package vm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"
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
	"github.com/lungo-vm/lungo/mmap"
)

// Version is the version of lungo.
const Version = "0.1.0"

// Config says what to run, and on which class library.
type Config struct {
	Options *options.Options
	JDK     classpath.JDK
	// Host is nil if the VM has the process to itself.
	Host *Host
	// These take the VM's own logs and messages. They take the output of a guest too, but not that of any other program.
	Stdout, Stderr io.Writer
	Subscribers    []event.Subscriber
	// Scratch is a folder that may be part of the class path, and whose name says nothing about the application.
	Scratch string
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
	seeksMain atomic.Bool        // the JDK's launcher is looking for the main class

	// The rest of this group matters only to a guest.
	resources  *native.Resources
	halted     sync.Once
	status     int
	background sync.WaitGroup
	closers    []func() error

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

// Run runs the program until it exits or ctx ends, and returns its exit status. An error means that the VM could not start,
// or is that of ctx. Unless the VM is a guest, threads run on and no memory is freed: the process is expected to end.
func Run(ctx context.Context, config Config) (status int, err error) {
	return (&machine{Config: config}).runToEnd(ctx)
}

func (m *machine) runToEnd(ctx context.Context) (status int, err error) {
	m.started, m.ended = time.Now(), make(chan ending, 1)
	if err := m.assemble(); err != nil {
		return 0, errors.Join(err, m.close(func() {}))
	}
	var main sync.WaitGroup
	main.Go(func() {
		status, err := m.run()
		m.end(ending{status, err})
	})
	end := m.awaitEnd(ctx)
	if m.Host != nil {
		m.halt(end.status)
		return end.status, errors.Join(end.err, m.close(main.Wait))
	}
	m.conclude(end.status)
	if m.OnMiss != nil && m.missed != nil && m.missed() {
		m.OnMiss(m.Config)
	}
	return end.status, end.err
}

func (m *machine) end(e ending) {
	select {
	case m.ended <- e:
	default:
	}
}

// conclude writes what is due when the program has ended.
func (m *machine) conclude(status int) {
	closeJournal(m.u.Space.Journal)
	m.engine.report(m.Stdout)
	m.endRecording(status)
}

func bootPaths(o *options.Options) map[string]classpath.Path {
	paths := map[string]classpath.Path{}
	for module, list := range o.BootPaths {
		paths[module] = classpath.NewPath(list)
	}
	return paths
}

// halt ends the VM from any thread. It returns only in a guest, whose threads then drop their frames.
func (m *machine) halt(status int) {
	m.explainRefusal()
	if m.end(ending{status: status}); m.Host == nil {
		select {}
	}
	m.haltGuest(status)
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
	if m.Host != nil {
		if err := m.openStreams(); err != nil {
			return err
		}
	}
	image, err := classpath.OpenImage(m.JDK.ImagePath())
	if err != nil {
		return err
	}
	m.onClose(image.Close)
	room := mmap.Room()
	maxHeap, initialHeap := heapSizes(o, usableMemory(), fitAddresses(o, room))
	space, objects, err := m.newMemory(image, maxHeap)
	if err == nil {
		err = freeAddresses(o, space, room)
	}
	if err != nil {
		return err
	}
	m.onClose(space.Release)
	if m.place != nil && o.Record == "" { // a recording is to show how code gets hot, and is compiled
		m.openJournal(space, objects)
	}
	events := &event.Stream{Started: m.started}
	group := thread.NewGroup(objects, events)
	m.u = class.NewUniverse(class.Config{
		Space: space, Heap: objects, Events: events, JDK: m.JDK, Image: image, Preview: o.EnablePreview, NoVerify: o.NoVerify,
		BootPaths: bootPaths(o), Retention: m.retention(),
	})
	m.onClose(group.Close)
	m.onClose(m.u.Close)
	m.onClose(func() error { return m.engine.close() }) // after the collector, which may unload code
	stacks := &stack.Walker{Universe: m.u}
	collection := gc.Config{
		Space: space, Threads: group, Events: events, Roots: stacks.VisitRoots,
		MaxHeap: maxHeap, InitialHeap: initialHeap, Collection: o.Collection, Processors: int(o.Processors()),
		Verify: o.VerifyHeap, Unloader: unloader{m, stacks},
	}
	if m.Host == nil {
		collection.OnIdle, collection.OnOutOfMemory = debug.FreeOSMemory, m.onOutOfMemory("Java heap space")
	}
	if m.collector, err = gc.New(collection); err != nil {
		return err
	}
	m.onClose(m.collector.Close)
	group.Allocator, m.u.Collector, m.u.OnOutOfMetaspace = m.collector, m.collector, m.onOutOfMemory("Metaspace")
	if m.Host != nil {
		group.Allocator = guestAllocator{m}
	}
	m.dumper.Stacks, m.dumper.Objects = stacks, m.collector.Objects
	if s := m.snapshot; s != nil {
		m.collector.Restore(s.Regions.In(space.Base))
		if err := m.u.Restore(&s.Universe); err != nil {
			return err
		}
	}
	m.threads = threads.NewTable(threads.Config{
		Group: group, Stacks: stacks, StackSize: o.StackSize, Stderr: m.Stderr, NoShutdownSignals: o.ReduceSignals,
		Objects: m.collector.Objects, Dormant: m.dormant, Guest: m.Host != nil,
	})
	natives := native.NewRegistry(stacks)
	natives.Resources = m.resources
	m.register(natives)
	p := m.newProfiler()
	m.engine = m.newEngine(stacks, natives, p)
	if err := m.observe(stacks, p); err != nil {
		return err
	}
	events.Emit(m.collector.Describe())
	m.startSampling(group, stacks, p)
	m.background.Go(func() { m.tend(group.Done()) })
	return nil
}
