// Using an installation: its commands, its JAVA_HOME, its manual page and its completion.

package main

import (
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/options"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A shell runs commands in a copy of the sample project, and finds an installation in $PREFIX.
type shell struct {
	dir string
	env []string
	jdk classpath.JDK
}

func newShell(t *testing.T) *shell {
	jdk, err := classpath.FindJDK()
	check(t, err)
	clone, err := filepath.Abs("..")
	check(t, err)
	temporary, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	s := &shell{dir: filepath.Join(temporary, "project"), jdk: jdk}
	s.env = []string{"CLONE=" + clone, "JDK=" + jdk.Home, "PREFIX=" + s.prefix(), "LC_ALL=C.UTF-8",
		"_JAVA_OPTIONS=-Xshare:off"} // so that no process stays behind to fill the cache
	check(t, os.CopyFS(s.dir, os.DirFS("testdata/project")))
	return s
}

func (s *shell) prefix() string { return filepath.Join(s.dir, "..", "mön usr") }

// expect runs a script, which must succeed and print something that matches each pattern.
func (s *shell) expect(t *testing.T, script string, patterns ...string) string {
	t.Helper()
	cmd := exec.Command("bash", "-ec", script)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).Match(out) {
			t.Errorf("%s: no /%s/ in\n%s", script, pattern, out)
		}
	}
	return string(out)
}

// chooseJDK is the step that docs/installing.md gives.
const chooseJDK = `ln -sfn "$JDK" "$PREFIX/lib/lungo/jdk"`

func TestInstallation(t *testing.T) {
	s := newShell(t)
	s.expect(t, `go -C "$CLONE" build -o "$PREFIX/bin/" ./cmd/lungo`)
	t.Chdir("..")
	check(t, release{Arch: runtime.GOARCH}.layOut(s.prefix()))
	s.env = append(s.env, "BIN="+s.prefix()+"/lib/lungo/bin")

	t.Run("no JDK", func(t *testing.T) {
		s.expect(t, `ln -sfn nowhere "$BIN/../jdk"; ! "$BIN/java" -version`, `lib/lungo is not a usable JDK`)
	})
	s.expect(t, chooseJDK)
	t.Run("tools", func(t *testing.T) {
		s.expect(t, `"$BIN/javac" -J-showversion -d out src/main/java/sample/Host.java`, `^lungo 64-Bit VM`)
		s.expect(t, `"$BIN/jar" cfe sample.jar sample.Host -C out . && "$PREFIX/bin/lungo" -jar sample.jar`, `^main on lungo`)
		for tool, main := range options.Tools {
			module, class, _ := strings.Cut(main, "/")
			s.expect(t, `"$BIN/`+tool+`" -J--dry-run -J-verbose:class`, class+` source: jrt:/`+module)
		}
	})
	t.Run("java.home", func(t *testing.T) {
		const show = ` -XshowSettings:properties -version`
		own, origin := `java\.home = .*/lib/lungo$`, `\) in `+regexp.QuoteMeta(s.jdk.Origin())+`$`
		s.expect(t, `JAVA_HOME="$JDK" "$BIN/java"`+show, own, origin)
		s.expect(t, `JAVA_HOME="$BIN/.." "$PREFIX/bin/lungo"`+show, own, origin)
		s.expect(t, `JAVA_HOME= PATH="$BIN:$PATH" "$PREFIX/bin/lungo"`+show, own)
		s.expect(t, `JAVA_HOME="$JDK" "$PREFIX/bin/lungo"`+show, `java\.home = `+regexp.QuoteMeta(s.jdk.Home)+`$`)
	})
	t.Run("completion", func(t *testing.T) {
		const load = `. "$PREFIX/share/bash-completion/completions/lungo"; compopt() { :; }; `
		const complete = `COMP_POINT=${#COMP_LINE}; _lungo lungo "${COMP_LINE##*[ :]}"; printf '[%s]' "${COMPREPLY[@]}"`
		for line, want := range map[string]string{
			"-ja": `\[-jar \]`, "-Xint -XX:+PrintCompil": `\[\+PrintCompilation \]`, "-XX:MaxRAM": `\[MaxRAMPercentage=\]`, "-jar a": `\[\]`,
		} {
			s.expect(t, load+"COMP_LINE='lungo "+line+"'; "+complete, "^"+want+"$")
		}
	})
	t.Run("manual", func(t *testing.T) {
		packed, err := os.ReadFile(filepath.Join(s.prefix(), manual, "lungo-view.1.gz"))
		check(t, err)
		unpacker, err := gzip.NewReader(strings.NewReader(string(packed)))
		check(t, err)
		page, err := io.ReadAll(unpacker)
		check(t, err)
		if !strings.Contains(string(page), ".TP\n\\fB\\-XmxSIZE\\fR\n\\&the maximum heap size") {
			t.Errorf("the page does not describe -Xmx:\n%s", page)
		}
	})
}
