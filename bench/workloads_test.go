package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

func TestEveryKindHasSixWorkloads(t *testing.T) {
	for _, kind := range Kinds() {
		if got, err := Select([]string{string(kind)}); err != nil || len(got) < 6 {
			t.Errorf("%s has %d workloads, error %v", kind, len(got), err)
		}
	}
}

func TestSelect(t *testing.T) {
	got, err := Select([]string{"regex", "Fft", "FFT"})
	if want := []Workload{{Array, "Fft"}, {Library, "Regex"}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
	if _, err := Select([]string{"Fft", "Ftt"}); err == nil || !strings.Contains(err.Error(), `"Ftt"`) {
		t.Errorf("a misspelt name gave %v", err)
	}
}

// The VM's own tests compare each workload's output with HotSpot's. This one checks that the output
// is worth comparing: it is a checksum, and it depends on the work done.
func TestWorkloadsPrintAChecksumOfTheirWork(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every workload on HotSpot")
	}
	jdk, err := FindJDK("")
	if err != nil {
		t.Fatal(err)
	}
	classes, err := Compile(t.Context(), jdk)
	if err != nil {
		t.Fatal(err)
	}
	// One VM runs them all, since starting it costs more than a workload at these scales.
	args := []string{"-cp", classes, "testdata/RunEach.java", Tiny.String() + "," + (2 * Tiny).String()}
	for _, w := range Workloads() {
		args = append(args, w.MainClass())
	}
	output, err := exec.Command(jdk.Java(), args...).CombinedOutput()
	lines := strings.Fields(string(output))
	if err != nil || len(lines) != 2*len(Workloads()) {
		t.Fatalf("error %v after printing\n%s", err, output)
	}
	checksum := regexp.MustCompile(`^[0-9a-f]{1,16}$`)
	for i, w := range Workloads() {
		if once, twice := lines[2*i], lines[2*i+1]; !checksum.MatchString(once) || once == twice {
			t.Errorf("%s printed %q, and %q for twice the work", w.Name, once, twice)
		}
	}
}

// script writes an executable shell script, and returns its path.
func script(t *testing.T, path, body string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	return path
}

// fakeJDK returns a JDK that has only a javac, and gives the test a cache of its own.
func fakeJDK(t *testing.T, javac string) JDK {
	t.Helper()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	jdk := JDK(filepath.Join(t.TempDir(), "café jdk"))
	script(t, jdk.tool("javac"), javac)
	return jdk
}

func TestClassesAreCachedByContent(t *testing.T) {
	jdk := fakeJDK(t, `mkdir classes; cp workloads/a/A.java classes; echo >>"$0.calls"`)
	for _, step := range []struct {
		source string
		calls  int
	}{{"one", 1}, {"one", 1}, {"two", 2}, {"one", 2}} {
		classes, err := cachedClasses(t.Context(), jdk, fstest.MapFS{"workloads/a/A.java": {Data: []byte(step.source)}}, "workloads/*/*.java")
		if err != nil {
			t.Fatal(err)
		}
		calls, err := os.ReadFile(jdk.tool("javac.calls"))
		if got := head(filepath.Join(classes, "A.java")); err != nil || got != step.source || len(calls) != step.calls {
			t.Fatalf("%+v: classes of %q after %d calls of javac, error %v", step, got, len(calls), err)
		}
	}
}

func TestCompileAtOnce(t *testing.T) {
	jdk := fakeJDK(t, `mkdir classes; touch classes/A.class`)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if classes, err := Compile(t.Context(), jdk); err != nil || !exists(filepath.Join(classes, "A.class")) {
				t.Errorf("no classes in %q, error %v", classes, err)
			}
		})
	}
	group.Wait()
}

func TestFailedCompileIsNotCached(t *testing.T) {
	jdk := fakeJDK(t, `mkdir classes; echo "release 17 not supported" >&2; exit 2`)
	for range 2 {
		if _, err := Compile(t.Context(), jdk); err == nil || !strings.Contains(err.Error(), "release 17 not supported") {
			t.Fatalf("got %v, want javac's message", err)
		}
	}
}

func TestFindJDK(t *testing.T) {
	first, second, links := JDK(t.TempDir()), JDK(t.TempDir()), t.TempDir()
	script(t, second.Java(), "")
	if err := os.Symlink(script(t, first.Java(), ""), filepath.Join(links, "java")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", links)
	for _, test := range []struct{ home, javaHome, want JDK }{
		{"", "", first}, {"", second, second}, {first, second, first}, {JDK(links), second, ""},
	} {
		t.Setenv("JAVA_HOME", string(test.javaHome))
		if got, err := FindJDK(string(test.home)); got != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
}
