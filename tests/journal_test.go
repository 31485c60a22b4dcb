// The journal of an application must never change a result.

package tests

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// journalClasses has the program in the folder first, and in second two classes that differ from its own.
var journalClasses = sync.OnceValues(func() (string, error) {
	inputs := []string{"testdata/journal/Main.java", "testdata/journal/first/Part.java", "testdata/journal/second/Part.java"}
	return cached("journal", inputs, func(j jdk, dir string) error {
		for version, names := range map[string][]string{"first": inputs[:2], "second": inputs[2:]} {
			files, err := sources(names...)
			if err == nil {
				_, err = runTool(j.tool("javac", append([]string{"-d", filepath.Join(dir, version)}, files...)...))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
})

// A journaled is the program, in a jar, with a cache of its own.
type journaled struct {
	privateCache
	jar string
}

func newJournaled(t *testing.T) journaled {
	j := journaled{privateCache: newPrivateCache(t)}
	j.jar = filepath.Join(j.home, "app.jar")
	j.dump()
	j.pack()
	return j
}

// pack writes the jar, always with the same size and time. The classes that are named come from the second folder.
func (j journaled) pack(changed ...string) {
	dir := need(j.t, journalClasses)
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for _, entry := range need(j.t, func() ([]os.DirEntry, error) { return os.ReadDir(filepath.Join(dir, "first")) }) {
		folder := "first"
		if slices.Contains(changed, entry.Name()) {
			folder = "second"
		}
		file, err := w.CreateHeader(&zip.FileHeader{Name: entry.Name()})
		j.check(err)
		_, err = file.Write(need(j.t, func() ([]byte, error) { return os.ReadFile(filepath.Join(dir, folder, entry.Name())) }))
		j.check(err)
	}
	j.check(w.Close())
	j.check(os.WriteFile(j.jar, jar.Bytes(), 0o600))
	j.check(os.Chtimes(j.jar, time.Unix(1e9, 0), time.Unix(1e9, 0)))
}

func (j journaled) args(flags ...string) []string {
	return slices.Concat(strings.Fields(optimized), flags, []string{"-XX:+CITime", "-cp", j.jar, "Main"})
}

// printed splits what the program prints from the compilers' report, and says whether that tells of reuse by both.
func printed(out outcome) (text string, reused bool) {
	text, report, _ := strings.Cut(out.Stdout, "Template compiler:")
	return text, strings.Count(report, "from earlier runs") == 2
}

// agree runs the program with its journal and with none, and reports whether the first has reused code.
func (j journaled) agree(flags ...string) bool {
	j.t.Helper()
	want := j.must(slices.Concat([]string{"-Xshare:off", "-Xint"}, flags, []string{"-cp", j.jar, "Main"})...).Stdout
	got, reused := printed(j.must(j.args(flags...)...))
	if got != want {
		j.t.Errorf("with %v it prints\n%s\nand not\n%s", flags, got, want)
	}
	return reused
}

func (j journaled) file() (string, []byte) {
	j.t.Helper()
	paths := j.files("app-*")
	if len(paths) != 1 {
		j.t.Fatalf("the journals are %v", paths)
	}
	return paths[0], need(j.t, func() ([]byte, error) { return os.ReadFile(paths[0]) })
}

func TestJournalIsCheckedAgainstEachRun(t *testing.T) {
	j := newJournaled(t)
	const seed = 0x5eed_c0de_1234_5678
	j.agree("-Dseed=0x5eedc0de12345678")
	path, first := j.file()
	if bytes.Contains(first, binary.LittleEndian.AppendUint64(nil, seed)) || bytes.Contains(first, []byte(j.home)) {
		t.Error("the journal holds a value of the process that made it")
	}
	for _, change := range []string{
		"-Dnone", "-Dstep=4", "-Dapart=true", "-Dsquare=true", "-Doverride=true", "-Dlimit=8", "-Dlength=5", "-Doperation=abs", "-Dlate=1000", "-Dlate=9999",
		"Part.class", "Derived.class",
	} {
		j.check(os.WriteFile(path, first, 0o600))
		flags := []string{change}
		if strings.HasSuffix(change, ".class") {
			j.pack(change)
			flags = nil
		}
		if !j.agree(flags...) {
			t.Errorf("after %s, nothing is reused", change)
		}
	}
}

func TestJournalThatIsDamagedIsReplaced(t *testing.T) {
	j := newJournaled(t)
	want, _ := printed(j.must(j.args()...))
	path, intact := j.file()
	random, dropped := rand.New(rand.NewPCG(3, 4)), 0
	const trials = 24
	for i := range trials {
		damaged := bytes.Clone(intact)
		switch i % 4 {
		case 0:
			damaged = damaged[:random.IntN(len(damaged))>>(i%3*10)]
		case 1:
			damaged[len(damaged)-1-random.IntN(64)] ^= 1
		default:
			for range 1 + i*i {
				damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
			}
		}
		j.check(os.WriteFile(path, damaged, 0o600))
		if got, _ := printed(j.must(j.args()...)); got != want {
			t.Errorf("damage %d: it prints\n%s", i, got)
		}
		if now, _ := os.ReadFile(path); !bytes.Equal(now, damaged) {
			dropped++
		}
	}
	if dropped < trials-2 { // a run does not find the damage in a record that it has no use for
		t.Errorf("only %d of %d damaged files are gone", dropped, trials)
	}
	if j.agree(); !j.agree() {
		t.Error("it has not been replaced")
	}
}

func TestJournalSurvivesKillsAndCrowds(t *testing.T) {
	j := newJournaled(t)
	started := time.Now()
	want, _ := printed(j.must(j.args()...))
	took, lungo, random := time.Since(started), j.command(j.args()...), rand.New(rand.NewPCG(5, 6))
	path, _ := j.file()
	for range 12 {
		j.check(os.RemoveAll(path))
		victim := lungo.process(t.Context())
		j.check(victim.Start())
		time.Sleep(time.Duration(random.Float64() * 1.2 * float64(took)))
		_ = victim.Process.Kill() // it may have been quicker
		_ = victim.Wait()
		if got, _ := printed(j.must(lungo.args...)); got != want {
			t.Errorf("after a kill it prints\n%s", got)
		}
	}
	j.check(os.RemoveAll(path))
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() {
			out, err := lungo.run(j.home, 10*time.Minute)
			if got, _ := printed(out); err != nil || got != want || out.Stderr != "" {
				t.Errorf("%v, exit code %d\n%s", err, out.Exit, out)
			}
		})
	}
	if group.Wait(); !j.agree() {
		t.Error("none of them has left a journal")
	}
}

func TestJournalThatCannotBeWritten(t *testing.T) {
	j := newJournaled(t)
	// The limit also applies to the file behind the code cache, so this run interprets.
	full := j.command(j.args()...).within(`ulimit -f 100; "$@" | cat`)
	if out := full.mustRun(t, j.home); !strings.Contains(out.Stdout, "true\n") || out.Stderr != "" || len(j.files("app-*"))+len(j.files(".*")) > 0 {
		t.Errorf("a run without room leaves %v\n%s", j.files("*"), out)
	}
}

func TestJournalOfAColdBoot(t *testing.T) {
	j := newJournaled(t)
	const cold = "--add-modules=java.sql"
	if j.agree(cold) || !j.agree(cold, "-Dstep=5") || j.agree() {
		t.Error("code is to be reused by the second cold boot, and only by that")
	}
}
