// Package recorder is -XX:Record. Java threads only add to its queue; a goroutine of its own formats and writes.
package recorder

import (
	"errors"
	"io"
	"sync"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/profiler"
)

// The pause between writes grows with the run, since counters move fastest at its start.
const (
	minPause = 5 * time.Millisecond
	maxPause = 200 * time.Millisecond
)

// maxFrames bounds the cost of a sample.
const maxFrames = 512

// Config is what a Recorder works with.
type Config struct {
	Out      io.WriteCloser
	Stacks   *stack.Walker
	Profiler *profiler.Profiler // which must be Watched
}

// A Recorder makes one recording.
type Recorder struct {
	Config
	u *class.Universe

	mu    sync.Mutex
	queue []recording.Record

	status chan int   // ends the goroutine
	closed chan error // its answer

	// The rest belongs to that goroutine.
	writer  *recording.Writer
	methods map[event.MethodID]*method
	policy  recording.Policy
	heats   []heat
	err     error // the first, after which nothing is written

	// These only keep their memory.
	spare     []recording.Record
	code      event.MachineCode
	decisions []event.Inlining
	text      []byte
	counters  []recording.Counter
	lines     []recording.Line
}

// Start begins a recording, before the VM runs.
func Start(config Config, run recording.Run) *Recorder {
	r := &Recorder{
		Config: config, u: config.Stacks.Universe, queue: []recording.Record{{Body: run}},
		status: make(chan int), closed: make(chan error),
		writer: recording.NewWriter(config.Out), methods: map[event.MethodID]*method{}, policy: run.Policy,
	}
	r.u.Events.Subscribe(r.hear, event.OfCode, event.OfInside, event.OfRemarks)
	go r.run()
	return r
}

// Close ends the recording with the program's exit status. It returns the first error in writing it.
func (r *Recorder) Close(status int) error {
	r.status <- status
	return <-r.closed
}

func (r *Recorder) now() time.Duration { return time.Since(r.u.Events.Started) }

func (r *Recorder) hear(at event.Stamp, e event.Event) {
	if _, comesWithCode := e.(event.Inlining); !comesWithCode {
		r.add(at, e)
	}
}

func (r *Recorder) add(at event.Stamp, body any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.queue = append(r.queue, recording.Record{Stamp: at, Body: body})
}

// Sample records the stack of t, which is the caller, once for each tick that it has been running.
func (r *Recorder) Sample(t *thread.Thread, ticks int) {
	var sample recording.Sample
	for f := range r.Stacks.Frames(t) {
		if sample.Truncated = len(sample.Frames) == maxFrames; sample.Truncated {
			break
		}
		frame := recording.Frame{Method: event.MethodID(f.Method.Word), BCI: f.BCI(), Inlined: f.Inlined}
		if f.Compiled != nil {
			frame.Tier = f.Compiled.Tier
		}
		sample.Frames = append(sample.Frames, frame)
	}
	for range ticks {
		r.add(event.Stamp{Time: r.now(), Thread: t.ID}, sample)
	}
}

func (r *Recorder) run() {
	for {
		r.drain()
		select {
		case <-time.After(min(max(r.now()/10, minPause), maxPause)):
		case status := <-r.status:
			r.drain()
			r.write(event.Stamp{Time: r.now()}, recording.End{Status: status})
			r.flush()
			r.closed <- errors.Join(r.err, r.Out.Close())
			return
		}
	}
}

// drain writes the queue, with the counters as they are now.
func (r *Recorder) drain() {
	changed := recording.Counters{Counters: r.counters[:0]}
	r.Profiler.Changes(func(m meta.MethodWord, bci, count int) {
		changed.Counters = append(changed.Counters, recording.Counter{Method: event.MethodID(m), BCI: bci, Count: count})
	})
	if r.counters = changed.Counters; len(r.counters) > 0 {
		r.add(event.Stamp{Time: r.now()}, changed)
	}
	r.mu.Lock()
	records := r.queue
	r.queue = r.spare
	r.mu.Unlock()
	for _, record := range records {
		if e, ok := record.Body.(event.Installed); ok {
			r.writeCode(record.Stamp, e.Inside)
		} else {
			r.introduce(record)
			r.write(record.Stamp, record.Body)
		}
	}
	clear(records)
	r.spare = records[:0]
	if r.counters = r.appendRisenHeats(r.counters[:0]); len(r.counters) > 0 {
		r.write(event.Stamp{Time: r.now()}, recording.Counters{Optimizer: r.counters})
	}
	r.flush()
}

func (r *Recorder) write(at event.Stamp, body any) {
	if r.err == nil {
		r.err = r.writer.Write(recording.Record{Stamp: at, Body: body})
	}
}

func (r *Recorder) flush() {
	if r.err == nil {
		r.err = r.writer.Flush()
	}
}
