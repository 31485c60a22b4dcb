// Good and bad command lines and files.

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/view/viewtest"
)

func TestCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	whole := string(viewtest.Recording(t, 0))
	for name, text := range map[string]string{
		"my run.rec": whole, "crlf.rec": strings.ReplaceAll(whole, "\n", "\r\n"), "cut.rec": whole[:len(whole)-10], "empty": "",
		"Main.class": "\xca\xfe\xba\xbe\x00", "new.rec": strings.Replace(whole, `"Version":2`, `"Version":99`, 1),
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		args           string // separated by |
		status         int
		stdout, stderr string
	}{
		{"-help", 0, "Usage:", ""},
		{"html|my run.rec|-o|./my run.rec", 1, "", "would overwrite the recording"},
		{"my run.rec", 0, "exit status 3", ""},
		{"crlf.rec|-n|1", 0, "exit status 3", ""},
		{"why|my run.rec|Main.cold", 0, "no counter reached", ""},
		{"why|my run.rec|Main.cols\x1b", 1, "", "no method Main.cols\\x1b ran in this recording. These did:\n  p.Main.sum(int)"},
		{"folded|my run.rec", 0, "p.Main.sum_[1] 1", ""},
		{"-o|-|chrome|my run.rec", 0, "traceEvents", ""},
		{"pprof|my run.rec|-o|-", 0, "\x1f\x8b", ""},
		{"html|cut.rec|-o|-", 0, "<!doctype html>", "cut.rec: the recording is cut off"},
		{"cut.rec", 0, "5 samples", "showing what is whole"},
		{"empty", 1, "", "empty: not a lungo recording"},
		{"Main.class", 1, "", "Main.class: not a lungo recording"},
		{"new.rec", 1, "", "format version 99"},
		{".", 1, "", "is a directory"},
		{"missing", 1, "", "no such file"},
		{"html|my run.rec|-o|-|-source|empty", 1, "", "-source: open empty: zip: not a valid zip file"},
		{"html|my run.rec", 2, "", "html needs -o FILE"},
		{"why|my run.rec", 2, "", "why takes a recording and a method"},
		{"wy|my run.rec|Main.sum", 2, "", `unknown command "wy"`},
		{"my run.rec|-n|0", 2, "", "-n must be"},
	} {
		var stdout, stderr strings.Builder
		status := run(strings.Split(test.args, "|"), &stdout, &stderr)
		if status != test.status || !strings.Contains(stdout.String(), test.stdout) || !strings.Contains(stderr.String(), test.stderr) {
			t.Errorf("%+v: exit status %d\nstdout: %.500s\nstderr: %s", test, status, &stdout, &stderr)
		}
	}
}
