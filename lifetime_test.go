// The life of a VM in its host: options, streams, cancellation, exit, and giving everything back.

package lungo_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/lungo-vm/lungo"
)

func TestOptions(t *testing.T) {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	check(t, errors.Join(w.AddFS(os.DirFS(classes())), w.Close()))
	files := fstest.MapFS{"lib/fixture.jar": {Data: jar.Bytes()}, "more/greeting.txt": {Data: []byte("hi")}}
	t.Setenv("JAVA_TOOL_OPTIONS", "-Dfrom=environment")
	vm := must(lungo.New(ctx, lungo.WithClassPathFS(files, "lib/*.jar", "more"), lungo.WithProperty("a.b", "c d=é"), lungo.WithMaxHeap(32<<20)))
	system := must(vm.Class(ctx, "java.lang.System"))
	is(t, int32(3))(must(vm.Class(ctx, "Fixture")).Call(ctx, "add", 1, 2))
	is(t, []byte("hi"))(must(lungo.Call[*lungo.Object](ctx, must(vm.Class(ctx, "java.lang.ClassLoader")), "getSystemResourceAsStream", "greeting.txt")).Call(ctx, "readAllBytes"))
	is(t, "c d=é")(system.Call(ctx, "getProperty", "a.b"))
	is(t, nil)(system.Call(ctx, "getProperty", "from"))
	copies := filepath.SplitList(must(lungo.Call[string](ctx, system, "getProperty", "java.class.path")))
	check(t, vm.Close(ctx))
	fails(t, "no such file")(os.Stat(copies[0]))

	t.Chdir(classes())
	vm = must(lungo.New(ctx))
	fails(t, "ClassNotFoundException")(vm.Class(ctx, "Fixture"))
	check(t, vm.Close(ctx))

	before := countOf("fd")
	for text, option := range map[string]lungo.Option{
		"lungo: Unrecognized option: -nonsense": lungo.WithFlags("-nonsense"),
		"only Run takes":                        lungo.WithFlags("-version"),
		"name a program":                        lungo.WithFlags("Main"),
		"only for Run":                          lungo.OwnProcess("lungo"),
		"not a usable JDK":                      lungo.WithJDK(scratch),
		"missing.jar on the class path":         lungo.WithClassPath("missing.jar"),
		"*.war on the class path":               lungo.WithClassPathFS(files, "*.war"),
		"name of a property":                    lungo.WithProperty("a=b", "c"),
		"cannot write the log":                  lungo.WithFlags("-Xlog:gc:file=" + filepath.Join(scratch, "no", "log")),
		"the JDK did not start":                 lungo.WithFlags("--add-modules=missing"),
	} {
		fails(t, text)(lungo.New(ctx, option, lungo.WithStdout(nil)))
	}
	is(t, before)(countOf("fd"), nil)
}

func TestStreams(t *testing.T) {
	var stdout, stderr strings.Builder
	vm, fixture := start(lungo.WithStdin(strings.NewReader("in")), lungo.WithStdout(&stdout), lungo.WithStderr(&stderr))
	must(fixture.Call(ctx, "echo"))
	check(t, vm.Close(ctx))
	is(t, []string{"IN child\n", "error"})([]string{stdout.String(), stderr.String()}, nil)

	// Closing its streams leaves the host's, and the files that it was given.
	file, host := must(os.Create(filepath.Join(t.TempDir(), "out"))), must(os.Readlink("/proc/self/fd/1"))
	_, fixture = newVM(t, lungo.WithStdout(file), lungo.WithStderr(file))
	must(fixture.Call(ctx, "echo"))
	must(file.WriteString("host"))
	check(t, file.Close())
	is(t, []byte("error child\nhost"))(os.ReadFile(file.Name()))
	is(t, host)(os.Readlink("/proc/self/fd/1"))
}

func TestSamplingPolicy(t *testing.T) {
	vm, _ := newVM(t, lungo.WithPolicy(lungo.Sampling{Samples: 3, Interval: 1500 * time.Microsecond}))
	runtime := must(lungo.Call[*lungo.Object](ctx, must(vm.Class(ctx, "java.lang.management.ManagementFactory")), "getRuntimeMXBean"))
	flags := must(lungo.Call[[]string](ctx, runtime, "getInputArguments"))
	is(t, []string{"-XX:CompilePolicy=sampling", "-XX:SampleThreshold=3", "-XX:SampleInterval=2"})(flags[len(flags)-3:], nil)
}

func TestEventsOutliveTheVM(t *testing.T) {
	var events []lungo.Event
	vm, fixture := start(lungo.WithPolicy(lungo.Counters{Calls: 17}), lungo.WithEvents(func(_ lungo.Stamp, e lungo.Event) { events = append(events, e) }))
	for range 20 {
		must(fixture.Call(ctx, "add", 1, 2))
	}
	must(must(vm.Class(ctx, "java.lang.System")).Call(ctx, "gc"))
	check(t, vm.Close(ctx))
	var story []string
	for _, e := range events {
		_ = fmt.Sprintf("%#v", e) // which reads all its names
		if hot, ok := e.(lungo.Hot); ok && hot.Method.Name == "add" && hot.Method.Class == "Fixture" {
			story = append(story, fmt.Sprint("hot after ", hot.Threshold))
		} else if c, ok := e.(lungo.Compiled); ok && c.Method.String() == "Fixture::add" {
			story = append(story, c.Tier.String())
		}
	}
	is(t, []string{"hot after 17", "template"})(story, nil)
}

// begin starts a call, and returns once that has said that it is about to stay.
func begin(ctx context.Context, fixture *lungo.Class, method string) <-chan error {
	must(0, lungo.Set(ctx, fixture, "entered", false))
	ended := make(chan error, 1)
	go func() {
		_, err := fixture.Call(ctx, method)
		ended <- err
	}()
	for !must(lungo.Get[bool](ctx, fixture, "entered")) {
		time.Sleep(time.Millisecond)
	}
	return ended
}

func TestCancellation(t *testing.T) {
	optimized := make(chan struct{}, 100)
	silent, _ := io.Pipe()
	defer silent.Close() //nolint:errcheck // it cannot fail
	_, fixture := newVM(t, lungo.WithFlags("-Xshare:off"), lungo.WithStdin(silent), lungo.WithEvents(func(_ lungo.Stamp, e lungo.Event) {
		if c, ok := e.(lungo.Compiled); ok && c.Tier == lungo.Optimized && c.Method.Name == "spin" {
			optimized <- struct{}{}
		}
	}))
	for i, method := range []string{"spin", "spinLocked", "spinStubbornly", "sleep", "await", "accept", "read"} {
		limited, cancel := context.WithCancel(ctx)
		ended := begin(limited, fixture, method)
		if i == 0 {
			<-optimized
		}
		for range 3 { // each needs the loop to let go of its thread
			runtime.GC()
		}
		cancel()
		is(t, context.Canceled)(<-ended, nil)
		is(t, true)(fixture.Call(ctx, "isUnlocked"))
		fails(t, "canceled")(fixture.Call(limited, "count"))
	}
	is(t, 0)(lungo.Get[int](ctx, fixture, "counter"))

	is(t, context.DeadlineExceeded.Error())(fixture.Call(ctx, "locked", fixture, func() string { // it waits for this very monitor
		limited, cancel := context.WithTimeout(ctx, time.Millisecond)
		defer cancel()
		_, err := fixture.Call(limited, "isUnlocked")
		return err.Error()
	}))

	// An inner call ends alone, and an outer one takes those in it along.
	is(t, "returned context deadline exceeded")(fixture.Call(ctx, "attempt", func(ctx context.Context) string {
		ctx, cancel := context.WithTimeout(ctx, time.Millisecond)
		defer cancel()
		_, err := fixture.Call(ctx, "spin")
		return err.Error()
	}))
	limited, cancel := context.WithTimeoutCause(ctx, 20*time.Millisecond, io.EOF)
	defer cancel()
	fails(t, "deadline exceeded: EOF")(fixture.Call(limited, "attempt", func(ctx context.Context) (any, error) { return fixture.Call(ctx, "spin") }))
}

func TestExitEndsOnlyTheVM(t *testing.T) {
	var stdout strings.Builder
	_, other := newVM(t)
	vm, fixture := start(lungo.WithStdout(&stdout))
	add, spinning := must(lungo.Bind2[int, int, int](ctx, fixture, "add")), begin(ctx, fixture, "spinStubbornly")
	must(fixture.Call(ctx, "hook", "hook"))
	_, err := fixture.Call(ctx, "exit", 3)
	_, later := add(ctx, 1, 2)
	check(t, vm.Close(ctx))
	_, closed := add(ctx, 1, 2)
	for _, err := range []error{err, <-spinning, later, closed, vm.Err()} {
		is(t, &lungo.ExitError{Status: 3})(err, nil)
	}
	is(t, "hook")(stdout.String(), nil)
	is(t, int32(3))(other.Call(ctx, "add", 1, 2))
}

func TestClose(t *testing.T) {
	var stdout strings.Builder
	vm, fixture := start(lungo.WithStdout(&stdout))
	must(fixture.Call(ctx, "hook", "hook"))
	object, accepting, called, ended := must(fixture.New(ctx)), begin(ctx, fixture, "accept"), make(chan struct{}), make(chan error)
	go func() {
		_, err := fixture.Call(ctx, "attempt", func(ctx context.Context) any { close(called); <-ctx.Done(); return nil })
		ended <- err
	}()
	<-called
	check(t, vm.Close(ctx))
	check(t, vm.Close(ctx))
	object.Release()
	_, err := object.Call(ctx, "hashCode")
	for _, err := range []error{err, <-accepting, <-ended, vm.Err()} {
		is(t, lungo.ErrClosed)(err, nil)
	}
	is(t, "hook")(stdout.String(), nil)

	vm, fixture = newVM(t)
	fails(t, "closed")(fixture.Call(ctx, "onThread", func(ctx context.Context) (any, error) { return nil, vm.Close(ctx) }))
}

// Whatever the moment at which a context or the VM ends, a call gives its right result or that error.
func TestEndsRaceWithCalls(t *testing.T) {
	for round := range vmCount(4) {
		random := rand.New(rand.NewPCG(uint64(round), 0))
		vm, fixture := start(lungo.WithFlags("-Xmn1m", []string{"-XX:+UseSerialGC", "-XX:+UseG1GC"}[round%2]))
		add := must(lungo.Bind2[int, int, int](ctx, fixture, "add"))
		var callers sync.WaitGroup
		for range 6 {
			timeout := time.Duration(random.IntN(2000)) * time.Microsecond
			callers.Go(func() {
				for i := 0; vm.Err() == nil; i++ {
					limited, cancel := context.WithTimeout(ctx, timeout)
					sum, err := lungo.Call[int](limited, fixture, "locked", fixture, func(ctx context.Context) (int, error) {
						if _, err := fixture.Call(ctx, "large", 10000); err != nil {
							return 0, err
						}
						return add(ctx, i, 1)
					})
					if cancel(); err == nil && sum != i+1 || err != nil && !errors.Is(err, context.DeadlineExceeded) && err != lungo.ErrClosed {
						t.Errorf("call %d of round %d gives %d, %v", i, round, sum, err)
					}
				}
			})
		}
		time.Sleep(time.Duration(random.IntN(60)) * time.Millisecond)
		check(t, vm.Close(ctx))
		callers.Wait()
	}
}

// vmCount returns how many a test is to make.
func vmCount(usual int) int {
	return must(strconv.Atoi(cmp.Or(os.Getenv("LUNGO_VMS"), strconv.Itoa(usual))))
}

func TestRun(t *testing.T) {
	var stdout strings.Builder
	options := []lungo.Option{lungo.WithClassPath(classes()), lungo.WithStdout(&stdout), lungo.WithStderr(nil)}
	is(t, 2)(lungo.Run(ctx, []string{"Fixture", "a", "b"}, options...))
	is(t, "a+b")(stdout.String(), nil)
	is(t, 1)(lungo.Run(ctx, []string{"Fixture"}, options...))
	is(t, 1)(lungo.Run(ctx, []string{"Missing"}, options...))
	limited, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	fails(t, "deadline exceeded")(lungo.Run(limited, []string{"Fixture", "spin"}, options...))
}

func TestMistakeInAManifest(t *testing.T) {
	var jar, stderr bytes.Buffer
	archive, path := zip.NewWriter(&jar), filepath.Join(t.TempDir(), "app.jar")
	check(t, archive.AddFS(fstest.MapFS{"META-INF/MANIFEST.MF": {Data: []byte("Manifest-Version: 1.0\nMain-Class: Fixture")}}))
	check(t, errors.Join(archive.Close(), os.WriteFile(path, jar.Bytes(), 0o600)))
	is(t, 1)(lungo.Run(ctx, []string{"-jar", path}, lungo.WithStderr(&stderr)))
	is(t, "no main manifest attribute, in "+path+"\nLine 2 of META-INF/MANIFEST.MF in "+path+" is ignored, since it does not end with a newline\n")(stderr.String(), nil)
}

func TestHostKeepsItsSignalsAndSettings(t *testing.T) {
	received := make(chan os.Signal, 1)
	signal.Notify(received, syscall.SIGTERM, syscall.SIGSEGV)
	defer signal.Stop(received)
	defer debug.SetGCPercent(debug.SetGCPercent(77))
	vm, fixture := newVM(t)
	begin(ctx, fixture, "spin")
	for _, sent := range []syscall.Signal{syscall.SIGTERM, syscall.SIGSEGV} {
		check(t, syscall.Kill(os.Getpid(), sent))
		is(t, sent)(<-received, nil)
	}
	hangUp := must(must(vm.Class(ctx, "sun.misc.Signal")).New(ctx, "HUP"))
	ignore := must(lungo.Get[any](ctx, must(vm.Class(ctx, "sun.misc.SignalHandler")), "SIG_IGN"))
	fails(t, "IllegalArgumentException")(hangUp.Call(ctx, "handle", hangUp, ignore))
	is(t, 77)(debug.SetGCPercent(77), nil)
	check(t, vm.Err())
}

func countOf(folder string) int { return len(must(os.ReadDir("/proc/self/" + folder))) }

func goHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// A footprint is what the process has. Sizes are in KiB.
type footprint struct{ Descriptors, Goroutines, Mappings, Threads, Addresses, Resident, GoHeap int }

func measure() (f footprint) {
	time.Sleep(50 * time.Millisecond) // for the child processes to end
	debug.FreeOSMemory()
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &f.Addresses, &f.Resident))
	return footprint{
		countOf("fd"), runtime.NumGoroutine(), bytes.Count(must(os.ReadFile("/proc/self/maps")), []byte("\n")), countOf("task"),
		f.Addresses * os.Getpagesize() >> 10, f.Resident * os.Getpagesize() >> 10, goHeap() >> 10,
	}
}

// A VM that was not freed would leave over 1 GiB of addresses.
func TestCloseGivesEverythingBack(t *testing.T) {
	count, folder := vmCount(10), t.TempDir()
	kinds := [][]string{
		{"-XX:+UseSerialGC"}, {"-XX:+UseG1GC"}, {"-XX:+UseParallelGC", "-Xint"}, {"-XX:+UseConcMarkSweepGC", "-XX:CompilePolicy=sampling"},
		{"-XX:Record=" + filepath.Join(folder, "run.rec"), "-Xlog:gc:file=" + filepath.Join(folder, "log")},
	}
	use := func(count int) footprint {
		for i := range count {
			var stderr strings.Builder
			vm, fixture := start(lungo.WithFlags(kinds[i%len(kinds)]...), lungo.WithStderr(&stderr))
			must(fixture.Call(ctx, "litter", folder))
			must(fixture.Call(t.Context(), "attempt", func() int { return 1 }))
			if i%2 == 0 {
				fails(t, "exited")(fixture.Call(ctx, "exit", 0))
			}
			is(t, "")(stderr.String(), vm.Close(ctx))
		}
		return measure()
	}
	before, after := use(2*len(kinds)), use(count)
	t.Logf("before: %+v\nafter %d more: %+v", before, count, after)
	// Go's runtime keeps the threads and the address ranges that it has once needed. The resident size wanders by 30 MiB.
	if after.Descriptors > before.Descriptors || after.Goroutines > before.Goroutines || after.Mappings > before.Mappings+8+count/20 ||
		after.Addresses > before.Addresses+256<<10 || after.Resident > before.Resident+40<<10 || after.GoHeap > before.GoHeap+512 {
		t.Error("something has not been given back")
	}
}
