// The snapshot of the JDK, and the cache that holds it, must never change a result.

package tests

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

const cacheVariable = "XDG_CACHE_HOME="

var prebuilt struct {
	once sync.Once
	dir  string
	err  error
}

// warmCache returns the cache that the tests share, with a snapshot for the VM under test.
func warmCache(t *testing.T) (string, error) {
	dir, err := filepath.Abs(filepath.Join(root, "build", "tests", "cache"))
	probe, dump := bareCommand(t, []string{"-Xshare:on", "--dry-run", "java.lang.Object"}, cacheVariable+dir), bareCommand(t, []string{"-Xshare:dump"}, cacheVariable+dir)
	prebuilt.once.Do(func() {
		prebuilt.dir, prebuilt.err = dir, err
		if out, _ := runTool(probe); err == nil && strings.Contains(out.Stderr, "cannot start from a snapshot") {
			_, prebuilt.err = runTool(dump)
		}
	})
	return prebuilt.dir, prebuilt.err
}

var snapshotClasses = compiled("snapshot", "testdata/snapshot/Process.java")

// A privateCache is the cache of one test.
type privateCache struct {
	t    *testing.T
	home string
}

func newPrivateCache(t *testing.T) privateCache {
	if isEmulated() {
		t.Skip("an emulated process cannot start another")
	}
	t.Parallel()
	return privateCache{t, t.TempDir()}
}

func (c privateCache) folder() string { return filepath.Join(c.home, "lungo", "vm") }

func (c privateCache) command(args ...string) command {
	return bareCommand(c.t, args, cacheVariable+c.home)
}

func (c privateCache) must(args ...string) outcome {
	c.t.Helper()
	out := c.command(args...).mustRun(c.t, c.home)
	if out.Exit != 0 || out.Stderr != "" {
		c.t.Fatalf("%v ends with %d\n%s", args, out.Exit, out)
	}
	return out
}

// greeter runs the program that only greets.
func (c privateCache) greeter(flags ...string) command {
	return c.command(append(flags, "-cp", need(c.t, snapshotClasses), "snapshot.Process", "greet")...)
}

func (c privateCache) mustGreet(flags ...string) {
	c.t.Helper()
	if out := c.must(c.greeter(flags...).args...); out.Stdout != "hello 3\n" {
		c.t.Fatalf("it prints %q", out.Stdout)
	}
}

// refusal returns why the snapshot is not used, or "" if it is.
func (c privateCache) refusal(flags ...string) string {
	return c.greeter(append(flags, "-Xshare:on")...).mustRun(c.t, c.home).Stderr
}

func (c privateCache) files(pattern string) []string {
	return need(c.t, func() ([]string, error) { return filepath.Glob(filepath.Join(c.folder(), pattern)) })
}

// awaitSnapshot waits for the process that makes one in the background.
func (c privateCache) awaitSnapshot() {
	c.t.Helper()
	for deadline := time.Now().Add(10 * time.Minute); len(c.files(".*")) > 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("still at work: %v", c.files(".*"))
		}
	}
	c.mustGreet("-Xshare:on")
}

func (c privateCache) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// dump makes the snapshot, and returns its path and content.
func (c privateCache) dump() (string, []byte) {
	c.must("-Xshare:dump")
	path := c.files("*.snapshot")[0]
	return path, need(c.t, func() ([]byte, error) { return os.ReadFile(path) })
}

func TestSnapshotHoldsNothingOfItsProcess(t *testing.T) {
	c := newPrivateCache(t)
	const secret = "zq7first"
	first := filepath.Join(c.home, secret)
	c.check(os.Mkdir(first, 0o700))
	c.home = first
	dump := c.command("-Dkey="+secret, "-Duser.name="+secret, "-cp", secret, "-Xmx77m", "-Xshare:dump")
	dump.env = append(dump.env, "HOME="+first, "KEY="+secret, "LD_LIBRARY_PATH="+secret, "TZ="+secret, "LC_ALL="+secret+"_XX.ISO-8859-1")
	if out := dump.mustRun(t, first); out.Exit != 0 {
		t.Fatal(out)
	}
	if bytes.Contains(need(t, func() ([]byte, error) { return os.ReadFile(c.files("*.snapshot")[0]) }), []byte(secret)) {
		t.Error("the snapshot holds a value of the process that made it")
	}
	c.must("-XX:ActiveProcessorCount=7", "-Xshare:dump")

	dir := filepath.Join(t.TempDir(), "mes données")
	c.check(os.CopyFS(filepath.Join(dir, "classes"), os.DirFS(need(t, snapshotClasses))))
	for name, second := range map[string]struct{ flags, env, redirection string }{
		"plain":      {},
		"properties": {flags: "-Dkey=välue -Duser.home=/h -Duser.name=n -Djava.io.tmpdir=/ -Dline.separator=\r\n -Dos.version=9 -ea"},
		"overrides":  {flags: "-Duser.language=tr -Duser.country=TR -Dfile.encoding=UTF-16 -Duser.timezone=Asia/Tokyo -Djava.locale.providers=SPI,CLDR"},
		"german":     {env: "LC_ALL=de_DE.ISO-8859-1 TZ=Europe/Berlin KEY=second LD_LIBRARY_PATH=/lib"},
		"ascii":      {env: "LC_ALL=C TZ=America/Lima"},
		"limits":     {flags: "-Xmx40m -Xss300k -XX:ActiveProcessorCount=7 -XX:MaxDirectMemorySize=1m"},
		"edges":      {flags: "--add-opens=java.base/java.lang=ALL-UNNAMED --add-exports=java.base/absent=ALL-UNNAMED --add-reads=java.sql=java.desktop"},
		"streams":    {redirection: "<input >>output 2>&1; cat output; rm output"},
	} {
		t.Run(name, func(t *testing.T) {
			c.check(os.WriteFile(filepath.Join(dir, "input"), []byte("typed\n"), 0o600))
			run := func(sharing string) outcome {
				flags := strings.FieldsFunc(second.flags, func(r rune) bool { return r == ' ' })
				lungo := c.command(append(flags, sharing, "-cp", "absent.jar:classes", "snapshot.Process", name)...)
				lungo.env = append(lungo.env, strings.Fields(second.env)...)
				return lungo.within(`"$@" `+second.redirection).mustRun(t, dir)
			}
			want := run("-Xshare:off")
			if want.Exit != 0 || len(want.Stdout) < 1000 {
				t.Fatal(want)
			}
			if report := compare(run("-Xshare:on"), want, true); report != "" {
				t.Error(report)
			}
		})
	}

	malformed := func(sharing string) outcome { return c.greeter(sharing, "--add-opens=java.base").mustRun(t, dir) }
	if got, want := malformed("-Xshare:on"), malformed("-Xshare:off"); got != want || want.Exit != 1 {
		t.Errorf("a malformed option gives\n%s\nand not\n%s", got, want)
	}
	for _, flag := range []string{
		"-Djava.lang.Integer.IntegerCache.high=999", "--add-modules=ALL-DEFAULT --add-modules=java.se", "--add-modules=java.sql", "--limit-modules=java.base",
		"--module-path=.", "-Djava.home=/", "-Djava.lang.invoke.MethodHandle.DEBUG_NAMES=true", "-Xbootclasspath/a:.", "-esa", "-ea:java.util...", "-Xlog:class+load",
	} {
		if refusal := c.refusal(strings.Fields(flag)...); !strings.Contains(refusal, "ruled out") {
			t.Errorf("%s does not rule the snapshot out: %s", flag, refusal)
		}
	}
}

func TestSnapshotIsMadeOnceByManyProcesses(t *testing.T) {
	c := newPrivateCache(t)
	c.mustGreet("-Xshare:off")
	if _, err := os.Stat(c.folder()); err == nil {
		t.Error("-Xshare:off has made the cache")
	}
	for _, sharing := range []string{"-Xshare:auto", "-Xshare:on"} {
		var group sync.WaitGroup
		greeter := c.greeter(sharing)
		for range 20 {
			group.Go(func() {
				if out, err := greeter.run(c.home, 10*time.Minute); err != nil || out != (outcome{Stdout: "hello 3\n"}) {
					t.Errorf("%v, exit code %d\n%s", err, out.Exit, out)
				}
			})
		}
		group.Wait()
		if builders := c.files(".scratch*"); len(builders) > 2 { // each has one folder to train in, and one to write in
			t.Errorf("several processes make the snapshot: %v", builders)
		}
		c.awaitSnapshot()
	}
	if list := c.must("-Xshare:list").Stdout; strings.Count(list, ".snapshot\n") != 1 || !strings.Contains(list, c.folder()) {
		t.Errorf("the list is\n%s", list)
	}
	if c.must("-Xshare:clear"); len(c.files("*")) > 0 {
		t.Errorf("clearing leaves %v", c.files("*"))
	}
}

func TestSnapshotThatIsDamagedIsReplaced(t *testing.T) {
	c := newPrivateCache(t)
	path, intact := c.dump()
	random := rand.New(rand.NewPCG(1, 2))
	flipped := func(at int) []byte {
		data := bytes.Clone(intact)
		data[at] ^= 1 << random.IntN(8)
		return data
	}
	const headerSize = 40
	for i := range headerSize + 30 {
		var damaged []byte
		switch page := os.Getpagesize(); {
		case i < headerSize:
			damaged = flipped(i)
		case i%5 == 0:
			damaged = intact[:random.IntN(len(intact))>>(i%3*10)]
		default:
			damaged = flipped(page + random.IntN(len(intact)-page))
		}
		c.check(os.WriteFile(path, damaged, 0o600))
		if refusal := c.refusal(); !strings.Contains(refusal, "damaged") {
			t.Errorf("damage %d: %q", i, refusal)
		}
	}
	c.mustGreet()
	c.awaitSnapshot()

	c.check(os.Chmod(path, 0o620))
	if refusal := c.refusal(); !strings.Contains(refusal, "writable by other users") {
		t.Errorf("a file that others may write to: %q", refusal)
	}
}

func TestSnapshotSurvivesKilledDumps(t *testing.T) {
	c := newPrivateCache(t)
	c.dump()
	for _, moment := range []string{".scratch*/training.jar", ".scratch*/*.snapshot"} {
		dump := c.command("-Xshare:dump").process(t.Context())
		c.check(dump.Start())
		ended := make(chan error, 1)
		go func() { ended <- dump.Wait() }()
		for len(c.files(moment)) == 0 && len(ended) == 0 {
			time.Sleep(200 * time.Microsecond)
		}
		_ = dump.Process.Kill() // it may have been quicker
		t.Logf("at %s: %v", moment, <-ended)
		c.mustGreet("-Xshare:on")
	}
	long := time.Now().Add(-time.Hour)
	for _, left := range c.files(".*") {
		c.check(os.Chtimes(left, long, long))
	}
	if c.dump(); len(c.files(".*")) > 0 {
		t.Errorf("the next dump leaves %v", c.files(".*"))
	}
}

func TestSnapshotThatCannotBeWritten(t *testing.T) {
	c := newPrivateCache(t)
	c.check(os.WriteFile(filepath.Dir(c.folder()), nil, 0o600)) // not even root can write under it
	c.mustGreet()

	c.check(os.Remove(filepath.Dir(c.folder())))
	full := c.command("-Xshare:dump").within(`ulimit -f 1000; "$@"`)
	if out := full.mustRun(t, c.home); out.Exit != 1 || !strings.Contains(out.Stderr, "file too large") || len(c.files("*")) > 0 {
		t.Errorf("a dump without room ends with %d, and leaves %v\n%s", out.Exit, c.files("*"), out)
	}

	homeless := c.greeter()
	homeless.env = []string{cacheVariable, "HOME="}
	if out := homeless.mustRun(t, c.home); out != (outcome{Stdout: "hello 3\n"}) {
		t.Errorf("without a home folder:\n%s", out)
	}
}
