// What the tests of the API share: the compiled fixture, a cache of their own, and one VM.

package lungo_test

import (
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/lungo-vm/lungo"
	"github.com/lungo-vm/lungo/internal/classpath"
)

var (
	ctx     = context.Background()
	scratch string
)

func TestMain(m *testing.M) {
	scratch = must(os.MkdirTemp("", "lungo-test-"))
	if err := os.Setenv("XDG_CACHE_HOME", scratch); err != nil {
		log.Fatal(err)
	}
	status := m.Run()
	if err := os.RemoveAll(scratch); err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// classes returns the folder of the fixture. Under emulation, javac is the host's.
var classes = sync.OnceValue(func() string {
	folder, javac := filepath.Join(scratch, "classes é"), filepath.Join(must(classpath.FindJDK()).Home, "bin", "javac")
	if exec.Command(javac, "-version").Run() != nil {
		javac = "javac"
	}
	plain := filepath.Join(scratch, "classes")
	if output, err := exec.Command(javac, "-J-XX:TieredStopAtLevel=1", "-d", plain, "testdata/Fixture.java").CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, output)
	}
	must(0, os.Rename(plain, folder))
	return folder
})

func start(options ...lungo.Option) (*lungo.VM, *lungo.Class) {
	vm := must(lungo.New(ctx, append([]lungo.Option{lungo.WithSnapshot(), lungo.WithMaxHeap(64 << 20), lungo.WithClassPath(classes())}, options...)...))
	return vm, must(vm.Class(ctx, "Fixture"))
}

// newVM returns one that is closed after the test.
func newVM(t testing.TB, options ...lungo.Option) (*lungo.VM, *lungo.Class) {
	vm, fixture := start(options...)
	t.Cleanup(func() { check(t, vm.Close(ctx)) })
	return vm, fixture
}

// stressed collects and deoptimizes often, so that a reference that Go holds wrongly shows.
var stressed = lungo.WithFlags("-XX:GCStressInterval=7", "-XX:CompileThreshold=2", "-XX:Tier4InvocationThreshold=45", "-XX:DeoptStressInterval=50")

// is returns what checks the results of a call.
func is(t *testing.T, want any) func(any, error) {
	return func(got any, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, %v; want %#v", got, err, want)
		}
	}
}

// fails is the same for a call whose error must have the text.
func fails(t *testing.T, text string) func(any, error) {
	return func(got any, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %#v, %v; want an error with %q", got, err, text)
		}
	}
}
