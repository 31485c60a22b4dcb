// Package hprof writes the heap to a file in the HPROF format, version 1.0.2, which heap analyzers read.
package hprof

import (
	"errors"
	"iter"
	"os"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A Heap is what there is to dump.
type Heap struct {
	Stacks *stack.Walker
	// Objects yields every object, while the world is stopped.
	Objects iter.Seq[heap.Ref]
}

// Create makes the file for a dump. A heap holds a program's secrets, so only its user may read the file,
// and whatever is at path already, even a link that leads nowhere, is an error.
func Create(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

// Dump stops the world on behalf of t, fills a file from Create, and closes it. It returns the size.
func (h Heap) Dump(t *thread.Thread, file *os.File) (int64, error) {
	d := &dump{
		Heap: h, u: h.Stacks.Universe, heap: t.Heap,
		writer: writer{file: file, texts: map[string]id{}}, classes: map[*class.Class]*described{},
	}
	t.StopTheWorld("HeapDump", func() { d.write(t.Group.Threads()) })
	return d.size(), errors.Join(d.err, file.Close())
}

type dump struct {
	Heap
	writer
	u       *class.Universe
	heap    *heap.Heap
	classes map[*class.Class]*described
	frames  id
}

// noTrace is the serial number of an empty trace, which stands for where each object was allocated.
const noTrace = 1

func (d *dump) write(threads []*thread.Thread) {
	d.header()
	d.record(tagTrace, noTrace, 0, 0)
	classes := d.describeClasses()
	for i, t := range threads {
		d.trace(t, uint32(i+1))
	}
	for _, c := range classes {
		d.class(c)
	}
	for o := range d.Objects {
		if d.object(o); d.err != nil {
			return
		}
	}
	for i, t := range threads {
		d.threadRoots(t, uint32(i+1))
	}
	d.vmRoots()
	d.endSegment()
	d.record(tagEnd)
	d.flush()
}
