// -XX:+HeapDumpOnOutOfMemoryError, with HotSpot's messages.

package vm

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/lungo-vm/lungo/internal/hprof"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/thread"
)

type heapDumper struct {
	hprof.Heap
	mu   sync.Mutex // threads block for it, so that none ends the VM while another is writing
	done bool
}

func (m *machine) dumpHeapOnce(t *thread.Thread, message string) {
	t.Blocking(m.dumper.mu.Lock)
	defer m.dumper.mu.Unlock()
	if m.dumper.done {
		return
	}
	m.dumper.done = true
	path, started := m.heapDumpPath(), time.Now()
	m.print(fmt.Sprintf("java.lang.OutOfMemoryError: %s\nDumping heap to %s ...\n", message, path))
	file, err := hprof.Create(path)
	if err != nil {
		m.print(fmt.Sprintf("Unable to create %s: %s\n", path, posix.Strerror(err)))
	} else if size, err := m.dumper.Dump(t, file); err != nil {
		m.print(fmt.Sprintf("Dump file is incomplete: %s\n", posix.Strerror(err)))
	} else {
		m.print(fmt.Sprintf("Heap dump file created [%d bytes in %.3f secs]\n", size, time.Since(started).Seconds()))
	}
}

func (m *machine) heapDumpPath() string {
	path := m.expand(m.Options.HeapDumpPath)
	if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
		return filepath.Join(path, m.expand("java_pid%p.hprof"))
	}
	return path
}
