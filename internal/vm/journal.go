// The journal of the application: which file it is, and when it is written.

package vm

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
)

// journalTime is how long a run records. A server has warmed up by then, and may never exit by itself.
const journalTime = time.Minute

// openJournal is for memory that holds nothing yet, or only the snapshot.
func (m *machine) openJournal(space *meta.Space, objects *heap.Heap) {
	o := m.Options
	// The options that only size memory or check something have no part in any code.
	tuning := slices.DeleteFunc(slices.Clone(o.VMArgs), func(arg string) bool {
		return !strings.HasPrefix(arg, "-XX:") && arg != "-Xint" && arg != "--enable-preview" || strings.HasPrefix(arg, "-XX:ActiveProcessorCount=")
	})
	identity := m.place.key.Identity(m.snapshot, fmt.Sprint(hostFeatures(), tuning))
	config := journal.Config{Folder: m.place.folder, Identity: identity, Base: fmt.Sprintf("jdk-%d-%016x.journal", m.JDK.Feature, identity)}
	if config.Name = config.Base; !m.training {
		config.Name = fmt.Sprintf("app-%016x.journal", uint64(journal.Digest(0, fmt.Append(nil, identity, m.application()))))
	}
	j := journal.Open(config)
	space.Follow(j)
	objects.ReserveRoots(heap.Root(j.Reserved(journal.Roots)))
	m.onClose(j.Release)
}

// tend writes the journal of a run that goes on, and keeps few pages of that and of the image resident.
// Nearly all are read while a program starts, so the older it is, the more rarely they are shed.
func (m *machine) tend(ended <-chan struct{}) {
	const shortestWait, partOfAge = 30 * time.Millisecond, 16
	j, recorded := m.u.Space.Journal, time.After(journalTime)
	for {
		select {
		case <-time.After(max(shortestWait, time.Since(m.started)/partOfAge)):
			m.u.Image.Shed()
			j.Shed()
		case <-recorded:
			closeJournal(j)
		case <-ended:
			return
		}
	}
}

// application tells one from another. That decides only how much of a journal is of use.
func (m *machine) application() []string {
	o := m.Options
	names := []string{o.Main}
	for _, path := range filepath.SplitList(o.Properties["java.class.path"] + string(os.PathListSeparator) + o.Properties["jdk.module.path"]) {
		if absolute, err := filepath.Abs(path); path != "" && err == nil {
			names = append(names, strings.TrimPrefix(absolute, m.Scratch))
		}
	}
	return names
}

func closeJournal(j *journal.Journal) {
	_ = j.Close() // a failure costs only speed
}
