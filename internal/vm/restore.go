// Starting from a snapshot, when there is one and the options allow it.

package vm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/lungo-vm/lungo/internal/cache"
	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/snapshot"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/profiler"
)

// obstacle says which of the options need a cold boot, if any do. The snapshot itself knows which properties do.
func obstacle(o *options.Options, maxHeap int64) string {
	switch {
	case o.Sharing == options.ShareOff:
		return "-Xshare:off"
	case o.Action != options.Run && o.Action != options.DryRun:
		return "the options that only print"
	case len(o.BootPaths) > 0:
		return "a patched module or boot path"
	case o.Assertions.ReachBootLoader():
		return "assertions in the JDK"
	case maxHeap < snapshot.MinHeap:
		return "so small a heap"
	case o.Execution == options.Compiled || len(o.Exclude)+len(o.DontInline)+len(o.TraceFrames) > 0:
		return "the options that change how each method is prepared"
	case len(o.Logs)+len(o.PrintLayout) > 0 || o.PrintCompilation || o.PrintInlining:
		return "the options that show the whole run"
	}
	return ""
}

// loadSnapshot returns the snapshot for this process, or else why there is none.
func (m *machine) loadSnapshot(image *classpath.Image, maxHeap int64) (*snapshot.Loaded, error) {
	o := m.Options
	if reason := obstacle(o, maxHeap); reason != "" {
		return nil, errors.New("it is ruled out by " + reason)
	}
	folder, key, err := snapshotPlace(m.Config)
	if err != nil {
		return nil, err
	}
	loaded, err := snapshot.Load(folder, key, image, uintptr(maxHeap))
	if err != nil {
		m.missed = func() bool { return folder.Claim(key.Name()) }
		return nil, err
	}
	m.place = &cachePlace{folder, key}
	properties := maps.Clone(o.Properties)
	// Source mode asks for the modules that a program on the class path gets anyway.
	const added = "jdk.module.addmods."
	if _, more := properties[added+"1"]; !more && properties[added+"0"] == "ALL-DEFAULT" {
		delete(properties, added+"0")
	}
	for name := range properties {
		if loaded.Assumes(name) {
			return nil, errors.Join(fmt.Errorf("it is ruled out by the property %s", name), loaded.Space.Release())
		}
	}
	o.Properties = properties
	return loaded, nil
}

type cachePlace struct {
	folder cache.Folder
	key    snapshot.Key
}

func snapshotPlace(config Config) (cache.Folder, snapshot.Key, error) {
	folder, err := cache.User()
	if err != nil {
		return folder, snapshot.Key{}, err
	}
	key, err := snapshot.NewKey(config.JDK, config.Options.Processors())
	return folder, key, err
}

// restoredBoot is what remains of the boot in a VM that has a snapshot.
func (m *machine) restoredBoot() []step {
	s, p := m.snapshot, m.engine.profiler
	if p.Watched || p.Policy != (profiler.Counters{Thresholds: profiler.Default}) {
		s.Universe.Codes(s.Space.Base, p.Adopt)
	}
	if j := m.engine.jit; j != nil && p.Journal != nil {
		j.ExpectInSnapshot(s.End)
	}
	return []step{
		m.describeReferences,
		func(t *thread.Thread) error { return m.threads.Restore(t, s.Threads, s.Unstarted.In(s.Space.Base)) },
		m.phase("initPhase1"),
		func(t *thread.Thread) error { return s.Renew(t, m.u, m.Options.Properties["java.class.path"]) },
		m.completeModules,
		m.phase("initPhase3"),
	}
}

// completeModules reports a failure as the JDK's own second phase does.
func (m *machine) completeModules(t *thread.Thread) error {
	err := snapshot.CompleteModules(t, m.u, m.Options.Properties)
	if err == nil {
		return nil
	}
	const toStderr, withStackTrace = false, false
	_, err = m.u.CallStatic(t, "java/lang/System", "logInitException", "(ZZLjava/lang/String;Ljava/lang/Throwable;)V",
		toStderr, withStackTrace, "Error occurred during initialization of boot layer", m.u.Catch(t, err))
	return cmp.Or(err, ErrReported)
}
