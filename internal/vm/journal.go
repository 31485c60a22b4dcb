// The journal of the application: which file it is, and when it is written.

package vm

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/cache"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/snapshot"
)

// journalTime is how long a run records. A server has warmed up by then, and may never exit by itself.
const journalTime, sheddingInterval = time.Minute, 400 * time.Millisecond

// openJournal is for a snapshot that has just been loaded.
func (m *machine) openJournal(folder cache.Folder, key snapshot.Key, s *snapshot.Loaded) {
	o := m.Options
	// The options that only size memory or check something have no part in any code.
	tuning := slices.DeleteFunc(slices.Clone(o.VMArgs), func(arg string) bool {
		return !strings.HasPrefix(arg, "-XX:") && arg != "-Xint" && arg != "--enable-preview" || strings.HasPrefix(arg, "-XX:ActiveProcessorCount=")
	})
	identity := s.Identity(key, fmt.Sprint(hostFeatures(), tuning))
	config := journal.Config{Folder: folder, Identity: identity, Base: fmt.Sprintf("jdk-%d-%016x.journal", m.JDK.Feature, identity)}
	if config.Name = config.Base; !m.training {
		config.Name = fmt.Sprintf("app-%016x.journal", uint64(journal.Digest(0, fmt.Append(nil, identity, application(o)))))
	}
	j := journal.Open(config)
	s.Space.Follow(j)
	s.Heap.ReserveRoots(heap.Root(j.Reserved(journal.Roots)))
	go tend(j)
}

// tend has the journal of a long run take little memory, and writes it in the end.
func tend(j *journal.Journal) {
	for range journalTime / sheddingInterval {
		time.Sleep(sheddingInterval)
		j.Shed()
	}
	closeJournal(j)
}

// application tells one from another. That decides only how much of a journal is of use.
func application(o *options.Options) []string {
	names := []string{o.Main}
	for _, path := range filepath.SplitList(o.Properties["java.class.path"] + string(os.PathListSeparator) + o.Properties["jdk.module.path"]) {
		if absolute, err := filepath.Abs(path); path != "" && err == nil {
			names = append(names, absolute)
		}
	}
	return names
}

func closeJournal(j *journal.Journal) {
	_ = j.Close() // a failure costs only speed
}
