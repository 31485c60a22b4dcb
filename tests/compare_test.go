// Reporting how lungo's outcome differs from HotSpot's.

package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// compare returns a report on how got differs from want, or "" if they agree.
func compare(got, want outcome, withStderr bool) string {
	report := difference("stdout", got.Stdout, want.Stdout)
	if got.Exit != want.Exit {
		report += fmt.Sprintf("exit code %d, but HotSpot's is %d\n", got.Exit, want.Exit)
	}
	if withStderr {
		report += difference("stderr", got.Stderr, want.Stderr)
	}
	if report != "" {
		report += excerpt("lungo's stderr", lines(got.Stderr), 40)
	}
	return report
}

// difference shows two versions of a stream from the first line where they differ.
func difference(stream, got, want string) string {
	if got == want {
		return ""
	}
	g, w := lines(got), lines(want)
	same := 0
	for same < min(len(g), len(w)) && g[same] == w[same] {
		same++
	}
	return fmt.Sprintf("%s differs at line %d\n", stream, same+1) +
		excerpt("lungo", append(g[same:], "(end)"), 4) +
		excerpt("HotSpot", append(w[same:], "(end)"), 4)
}

// lines splits text into lines, which keep their newlines.
func lines(text string) []string {
	return slices.Collect(strings.Lines(text))
}

// excerpt indents at most limit lines under a title.
func excerpt(title string, lines []string, limit int) string {
	if len(lines) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString(title + ":\n")
	for _, line := range lines[:min(len(lines), limit)] {
		text.WriteString("    " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return text.String()
}

func TestCompare(t *testing.T) {
	want := outcome{Stdout: "a\nb\n", Stderr: "e\n"}
	for _, c := range []struct {
		name       string
		got        outcome
		withStderr bool
		report     string // what the report starts with, or "" for none
	}{
		{"same", want, true, ""},
		{"stderr ignored", outcome{Stdout: "a\nb\n"}, false, ""},
		{"stderr compared", outcome{Stdout: "a\nb\n"}, true, "stderr differs at line 1"},
		{"wrong line", outcome{Stdout: "a\nc\n"}, false, "stdout differs at line 2\nlungo:\n    c\n"},
		{"missing line", outcome{Stdout: "a\n"}, false, "stdout differs at line 2\nlungo:\n    (end)\n"},
		{"extra line", outcome{Stdout: "a\nb\nc\n"}, false, "stdout differs at line 3"},
		{"missing newline", outcome{Stdout: "a\nb"}, false, "stdout differs at line 2"},
		{"exit code", outcome{Stdout: "a\nb\n", Exit: 3}, false, "exit code 3, but HotSpot's is 0"},
	} {
		report := compare(c.got, want, c.withStderr)
		if !strings.HasPrefix(report, c.report) || (report == "") != (c.report == "") {
			t.Errorf("%s: the report is %q, want it to start with %q", c.name, report, c.report)
		}
	}
}
