// Recordings of real runs.

package tests

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/recording"
)

// A recorded is a recording, as far as it could be read.
type recorded struct {
	*recording.Reader
	records []recording.Record
	err     error
}

func readRecording(path string) (r recorded) {
	data, err := os.ReadFile(path)
	if r.Reader, r.err = recording.NewReader(strings.NewReader(string(data))); err != nil || r.err != nil {
		return recorded{err: errors.Join(err, r.err)}
	}
	for record, err := range r.All() {
		if r.err = err; err == nil {
			r.records = append(r.records, record)
		}
	}
	return r
}

func bodies[T any](r recorded) (all []T) {
	for _, record := range r.records {
		if body, ok := record.Body.(T); ok {
			all = append(all, body)
		}
	}
	return all
}

func (r recorded) name(id event.MethodID) string {
	return strings.TrimPrefix(r.Method(id).Event().String(), busy+"::")
}

func TestRecording(t *testing.T) {
	dir := t.TempDir()
	if got := observe(t, dir, "-XX:Record=mon année.rec", "-XX:SampleInterval=1", busy, "300"); got.Stdout != busyPrints {
		t.Errorf("the program printed %q", got.Stdout)
	}
	r := readRecording(filepath.Join(dir, "mon année.rec"))
	if r.err != nil {
		t.Fatal(r.err)
	}
	run := r.records[0].Body.(recording.Run)
	if run.Command != busy+" 300" || run.Policy.Calls != 200 || !slices.Equal(run.ClassPath, []string{need(t, hotSpotClasses)}) {
		t.Errorf("the run is %+v", run)
	}
	t.Run("events", func(t *testing.T) { checkEvents(t, r) })
	t.Run("counters", func(t *testing.T) { checkCounters(t, r) })
	t.Run("marks", func(t *testing.T) { checkMarks(t, r) })
	t.Run("samples", func(t *testing.T) { checkSamples(t, r) })
}

func checkEvents(t *testing.T, r recorded) {
	for _, record := range r.records {
		if _, isEvent := record.Body.(event.Event); !isEvent {
			continue
		}
		_, isShared := record.Body.(event.Assembled) // a routine is the VM's, whichever compiler asked first
		_, isFirst := record.Body.(event.CollectorChosen)
		if (record.Thread == event.NoThread) != (isShared || isFirst) || record.Time <= 0 {
			t.Fatalf("%+v lacks a thread or a time", record)
		}
		for _, field := range reflect.ValueOf(record.Body).Fields() {
			if m, ok := field.Interface().(event.Method); ok && m.Class == "?" {
				t.Fatalf("%+v comes before its method", record)
			}
		}
	}
}

// calls returns the last count of each method.
func (r recorded) calls() map[string]int {
	calls := map[string]int{}
	for _, counters := range bodies[recording.Counters](r) {
		for _, c := range counters.Counters {
			if c.BCI == event.NoBCI {
				calls[r.name(c.Method)] = c.Count
			}
		}
	}
	return calls
}

func checkCounters(t *testing.T, r recorded) {
	if calls := r.calls(); calls["seldom"] != 7 || calls["twice"] != 200 || calls["count"] != 1 {
		t.Errorf("seldom has %d calls, twice %d and count %d", calls["seldom"], calls["twice"], calls["count"])
	}
}

// checkMarks follows every mark to its bytecode, and the one for twice's multiplication to its source and its caller.
func checkMarks(t *testing.T, r recorded) {
	listings, found := map[event.MethodID]recording.Listing{}, false
	for _, listing := range bodies[recording.Listing](r) {
		listings[listing.Method] = listing
	}
	for _, code := range bodies[event.MachineCode](r) {
		for _, mark := range code.Marks {
			if mark.Method == 0 {
				continue
			}
			listing := listings[mark.Method]
			bci := listing.RegisterCode[mark.Index].BCI
			if r.name(mark.Method) == "twice" && mark.Caller != event.NoCaller && slices.Contains(listing.Bytecode, recording.Instruction{BCI: bci, Text: "imul"}) {
				found = found || r.Method(mark.Method).Line(bci) == 13 && r.name(code.Calls[mark.Caller].Method) == "sum"
			}
		}
	}
	if !found {
		t.Error("no mark leads to line 13, inlined in sum")
	}
}

func checkSamples(t *testing.T, r recorded) {
	names, compiled, interpreted := map[event.ThreadID]string{}, 0, 0
	for _, record := range r.records {
		switch body := record.Body.(type) {
		case event.ThreadStarted:
			names[record.Thread] = body.Name
		case recording.Sample:
			if len(body.Frames) < 2 || r.name(body.Frames[0].Method) != "sum" || r.name(body.Frames[1].Method) != "spin" {
				continue
			}
			if names[record.Thread] != "spinner" {
				t.Fatalf("a sample of spin is on the thread %q", names[record.Thread])
			}
			if body.Frames[0].Tier == event.Template {
				compiled++
			} else {
				interpreted++
			}
		}
	}
	if compiled <= interpreted { // sum is compiled before the thread starts, though it leaves its code at every poll
		t.Errorf("sum is compiled in %d samples and interpreted in %d", compiled, interpreted)
	}
}

// The methods of a snapshot are in a recording only if they run, and a second run compiles what the first did.
func TestRecordingFromTheSnapshot(t *testing.T) {
	dir := t.TempDir()
	for range 2 {
		observe(t, dir, "-Xshare:on", "-XX:Record=run.rec", busy)
		r := readRecording(filepath.Join(dir, "run.rec"))
		if r.err != nil || !r.records[0].Body.(recording.Run).FromSnapshot {
			t.Fatal("the run was not recorded from the snapshot:", r.err)
		}
		checkCounters(t, r)
		checkMarks(t, r)
		if calls := r.calls(); calls["java.lang.System::initPhase3"] != 1 {
			t.Errorf("initPhase3 has %d calls", calls["java.lang.System::initPhase3"])
		} else if _, ran := calls["java.lang.System::initPhase2"]; ran {
			t.Error("initPhase2 has run")
		}
	}
}

func TestRecordingSurvivesAKill(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.rec")
	process := observing(t, "-XX:Record="+path, busy, "60000").process(t.Context())
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	spins := func() bool {
		return slices.Contains(bodies[event.ThreadStarted](readRecording(path)), event.ThreadStarted{Name: "spinner"})
	}
	for deadline := time.Now().Add(time.Minute); !spins() && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
	}
	if err := process.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = process.Wait() // it reports the signal
	if r := readRecording(path); !errors.Is(r.err, recording.ErrCutOff) || !spins() {
		t.Errorf("read %d records, and then %v", len(r.records), r.err)
	}
}

func TestRecordingOnAFullDisk(t *testing.T) {
	got := observe(t, t.TempDir(), "-XX:Record=/dev/full", busy)
	expectLines(t, got.Stdout+got.Stderr, `^`+busyPrints+`lungo warning: the recording is incomplete: .*no space`)
}
