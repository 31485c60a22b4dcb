// Making a snapshot, with two VMs: one runs a training program, and the other learns from it and is saved.

package vm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/snapshot"
	"github.com/lungo-vm/lungo/internal/thread"
)

const trainingThreshold = 40

// Dump puts the snapshot for config in the cache. Of the options, only the number of processors counts.
func Dump(config Config) (err error) {
	folder, key, err := snapshotPlace(config)
	if err != nil {
		return err
	}
	scratch, err := folder.Scratch()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	jar := filepath.Join(scratch, "training.jar")
	if err := os.WriteFile(jar, []byte(snapshot.TrainingJar), 0o600); err != nil {
		return err
	}

	trained, t, err := bootWatched(config, "", "-jar", jar, scratch)
	if err != nil {
		return err
	}
	defer trained.dismiss(t, &err)
	if err := trained.launch(t); err != nil {
		return fmt.Errorf("the training program failed: %w", trained.explain(t, err))
	}
	if err := trained.shutDownOn(t); err != nil {
		return err
	}

	m, t, err := bootWatched(config, jar, "-cp", snapshot.Marker, "Main")
	if err != nil {
		return err
	}
	defer m.dismiss(t, &err)
	data, err := m.warm(t, trained, key)
	if err != nil {
		return m.explain(t, err)
	}
	if err := folder.Write(key.Name(), data); err != nil {
		return err
	}
	return trainJournal(config, jar, scratch)
}

// dismiss closes a guest whose only thread is t.
func (m *machine) dismiss(t *thread.Thread, err *error) { *err = errors.Join(*err, m.close(t.Block)) }

// HasSnapshot reports whether the cache has the snapshot for config.
func HasSnapshot(config Config) bool {
	folder, key, err := snapshotPlace(config)
	if err != nil {
		return false
	}
	file, _, err := folder.Open(key.Name())
	return err == nil && file.Close() == nil
}

// trainJournal runs the training program from the snapshot, for the machine code that every application starts with.
// It is over before much gets hot by the usual measure.
func trainJournal(config Config, args ...string) error {
	o, err := options.Parse(append([]string{"-jar"}, args...), func(string) string { return "" })
	if err != nil {
		return err
	}
	o.ActiveProcessorCount, o.CompileThreshold = int(config.Options.Processors()), trainingThreshold
	config.Options, config.OnMiss = &o, nil
	status, err := (&machine{Config: config, training: true}).runToEnd(context.Background())
	if err == nil && status != 0 {
		err = fmt.Errorf("the training program ends with %d", status)
	}
	return err
}

// bootWatched boots a VM that knows as little as it can of this process, and returns its main thread.
func bootWatched(config Config, bootPath string, args ...string) (*machine, *thread.Thread, error) {
	o, err := options.Parse(append([]string{"-Xshare:off", "-Xint", "-Xmx256m", "-XX:IdleGCInterval=0", "-Djava.library.path=" + snapshot.Marker}, args...), func(string) string { return "" })
	if err != nil {
		return nil, nil, err
	}
	o.ActiveProcessorCount, config.Options = int(config.Options.Processors()), &o
	if bootPath != "" {
		o.BootPaths[""] = bootPath // and no property tells the JDK
	}
	m := &machine{Config: config, started: time.Now(), dormant: true}
	t, err := m.boot()
	return m, t, err
}

func (m *machine) warm(t *thread.Thread, trained *machine, key snapshot.Key) ([]byte, error) {
	if _, err := m.u.CallStatic(t, snapshot.LinkageClass, "run", "()V"); err != nil {
		return nil, err
	}
	if err := m.watcher.Replay(t, m.engine.paths, trained.watcher); err != nil {
		return nil, err
	}
	return m.watcher.Finish(t, key, snapshot.Parts{Paths: m.engine.paths, Collector: m.collector, Threads: m.threads, Profiler: m.engine.profiler})
}

// begin tells the watcher, if there is one, what becomes of the steps that follow.
func (m *machine) begin(role snapshot.Role) step {
	return func(*thread.Thread) error {
		if m.watcher != nil {
			m.watcher.Begin(role)
		}
		return nil
	}
}
