// Every command in docs/guide.md must succeed, and print what the guide shows.

package examples

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lungo-vm/lungo/bench"
)

// A step is a command, and the lines that follow it in the guide.
type step struct {
	command string
	output  []string
}

func steps(guide string) (all []step) {
	for _, block := range regexp.MustCompile("(?s)```console\n(.*?)\n```").FindAllStringSubmatch(guide, -1) {
		for line := range strings.SplitSeq(block[1], "\n") {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				all = append(all, step{command: command})
			} else {
				all[len(all)-1].output = append(all[len(all)-1].output, line)
			}
		}
	}
	return all
}

// varying matches what differs between runs and JDKs: times and their bars, sizes of code, the numbers
// of compilations and constants, and counts that open a line, end a row, or tell of retired code.
// So do the sums in the collector's log.
var varying = regexp.MustCompile(`, after a wait of \S+ m?s|[\d.,]+ (µs|ms|s|bytes in|KiB in)\b( █*)?( +\d+$)?|#\d+|^ +\d+  a |\d+ in Rec|\d+M->\d+M\(\d+M\)|[\d.]+ms$`)

func normal(lines []string) string {
	var text strings.Builder
	for _, line := range roundSizes(lines) {
		if words := strings.Fields(varying.ReplaceAllString(line, " ")); len(words) > 0 {
			text.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return text.String()
}

// roundSizes rounds the sizes of generations and ages in the collector's log, and takes from the old
// generation's the least that it holds, which is what the JDK's start has left.
func roundSizes(lines []string) []string {
	const step = 128 << 10
	size := regexp.MustCompile(`(\d+)(K\(| bytes| total)`)
	bytes := func(text string) int {
		parts := size.FindStringSubmatch(text)
		n, _ := strconv.Atoi(parts[1]) // they are digits
		if parts[2] == "K(" {
			n <<= 10
		}
		return n
	}
	least := math.MaxInt
	for _, line := range lines {
		for _, text := range size.FindAllString(line, -1) {
			if strings.Contains(line, "Tenured") && bytes(text) > 0 {
				least = min(least, bytes(text))
			}
		}
	}
	lines = slices.Clone(lines)
	for i, line := range lines {
		if strings.HasPrefix(line, "GC(") {
			lines[i] = size.ReplaceAllStringFunc(line, func(text string) string {
				n := bytes(text)
				if strings.Contains(line, "Tenured") {
					n = max(0, n-least)
				}
				return strconv.Itoa((n+step/2)/step) + " "
			})
		}
	}
	return lines
}

func (s step) matches(output string) bool {
	pattern := strings.ReplaceAll("\n"+regexp.QuoteMeta(normal(s.output)), "\n\\.\\.\\.\n", "\n(.*\n)*")
	return regexp.MustCompile("^" + pattern + "$").MatchString("\n" + normal(strings.Split(output, "\n")))
}

func TestGuide(t *testing.T) {
	guide, readErr := os.ReadFile("../docs/guide.md")
	jdk, jdkErr := bench.FindJDK("")
	dir := t.TempDir()
	if err := errors.Join(readErr, jdkErr, dependOnRepository(), os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("."))); err != nil {
		t.Fatal(err)
	}
	bin := filepath.Join(dir, "bin") + "/"
	if output, err := exec.Command("go", "build", "-o", bin, "../cmd/lungo", "../cmd/lungo-view", "../cmd/lungo-bench").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Setenv("PATH", bin+":"+filepath.Dir(jdk.Java())+":"+os.Getenv("PATH"))
	t.Setenv("CLASSPATH", ".")
	// A file in the place of lungo's cache keeps it from having one. lungo-bench needs its own.
	cache := t.TempDir()
	if err := os.CopyFS(cache, fstest.MapFS{"lungo/vm": {}}); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", cache)

	all := steps(string(guide))
	if len(all) != strings.Count(string(guide), "\n$ ") || len(all) == 0 {
		t.Fatalf("found %d commands, which is not all", len(all))
	}
	for _, s := range all {
		if folder, ok := strings.CutPrefix(s.command, "cd "); ok {
			dir = filepath.Join(dir, folder)
			continue
		}
		cmd := exec.CommandContext(t.Context(), "bash", "-o", "pipefail", "-c", s.command)
		cmd.Dir = dir
		if output, err := cmd.CombinedOutput(); err != nil || !s.matches(string(output)) {
			t.Errorf("$ %s\nerror %v, and output:\n%s\nThe guide has:\n%s", s.command, err, output, strings.Join(s.output, "\n"))
		}
	}
}

// dependOnRepository lists the source folders, so that go test does not reuse a pass after they change.
func dependOnRepository() error {
	return filepath.WalkDir("..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "bin", "build"}, entry.Name()) {
			return fs.SkipDir
		}
		return err
	})
}
