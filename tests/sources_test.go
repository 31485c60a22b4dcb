// The other ways to start a program, and the thread dump.

package tests

import (
	"bufio"
	"context"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// compileSources compiles files of testdata/sources for the JDK's own release, and returns the folder of classes.
func compileSources(t *testing.T, args ...string) string {
	dir := t.TempDir()
	if out := need(t, installedJDK).tool("javac", append([]string{"-d", dir}, args...)...).mustRun(t, "testdata/sources"); out.Exit != 0 {
		t.Fatal(out)
	}
	return dir
}

func expectSameLaunch(t *testing.T, line string) {
	t.Helper()
	l := launchBoth(t, "testdata/sources", line)
	if l.want.Exit != 0 {
		t.Fatalf("java refuses this command line\n%s", l.want)
	}
	if report := compare(l.got, l.want, false); report != "" {
		t.Errorf("\n%v\n%s", l.lungo, report)
	}
}

func TestLauncherRunsSource(t *testing.T) {
	t.Parallel()
	expectSameLaunch(t, "Script.java|one|dos años")
}

func TestLauncherRunsModule(t *testing.T) {
	t.Parallel()
	classes := compileSources(t, "app/module-info.java", filepath.Join("app", "p", "Main.java"))
	expectSameLaunch(t, "-p|"+classes+"|-m|app/p.Main")
}

func TestLauncherRunsNewerJava(t *testing.T) {
	t.Parallel()
	release := regexp.MustCompile(`\d+`).FindString(need(t, installedJDK).version)
	if n, _ := strconv.Atoi(release); n < 21 || isEmulated() {
		t.Skip("instance main methods and virtual threads need JDK 21")
	}
	classes := compileSources(t, "--enable-preview", "--release", release, "Instance.java", "Virtual.java", "Segments.java")
	expectSameLaunch(t, "--enable-preview|-cp|"+classes+"|Instance")
	expectSameLaunch(t, "--enable-preview|-cp|"+classes+"|Virtual")
	expectSameLaunch(t, "--enable-preview|-cp|"+classes+"|Segments")
}

func TestLinkedRuntime(t *testing.T) {
	t.Parallel()
	if isEmulated() {
		t.Skip("jlink makes a runtime for the host")
	}
	dir := launcherFolder(t)
	want := launchBoth(t, dir, "-jar|app.jar").want
	for _, compression := range []string{"0", "1", "2"} { // none, shared strings, zip
		home := filepath.Join(t.TempDir(), "runtime")
		if _, err := runTool(need(t, installedJDK).tool("jlink", "--add-modules=java.base", "--compress="+compression, "--output="+home)); err != nil {
			t.Fatal(err)
		}
		lungo := lungoCommand(t, []string{"-jar", "app.jar"}, "JAVA_HOME="+home)
		if report := compare(lungo.mustRun(t, dir), want, true); report != "" {
			t.Errorf("compression %s\n%v\n%s", compression, lungo, report)
		}
	}
}

func TestThreadDump(t *testing.T) {
	t.Parallel()
	classes := compileSources(t, "Deadlock.java")
	lungo := lungoCommand(t, []string{"-cp", classes, "Deadlock"})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	cmd := lungo.process(ctx)
	stdout := bufio.NewScanner(need(t, cmd.StdoutPipe))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		cancel()
		_ = cmd.Wait() // it reports being killed
	}()

	var dump strings.Builder
	for stdout.Scan() && stdout.Text() != "Found 1 deadlock." {
		if dump.WriteString(stdout.Text() + "\n"); stdout.Text() == "stuck" {
			if err := cmd.Process.Signal(syscall.SIGQUIT); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, pattern := range []string{
		`"left" #\d+ prio=5\n.*BLOCKED.*\n\tat Deadlock\.lambda.*Deadlock\.java:12\)\n\t- waiting to lock .*java\.lang\.Object`,
		`(?s)"right" #.*WAITING \(parking\).*parking to wait for .*ReentrantLock.*- locked .*java\.lang\.Object`,
		`"left":\n.*\n  which is held by "right"\n\n"right":\n.*\n  which is held by "left"`,
	} {
		if !regexp.MustCompile(pattern).MatchString(dump.String()) {
			t.Errorf("the dump does not match %s\n%s", pattern, &dump)
		}
	}
}
