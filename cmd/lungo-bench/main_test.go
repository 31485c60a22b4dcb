package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// fakeVMs moves to a folder with two JDKs and two lungos, all of them shell scripts.
func fakeVMs(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("JAVA_HOME", "jdk")
	for _, dir := range []string{"bin", "jdk/bin", "other jdk/bin"} {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for path, body := range map[string]string{
		"jdk/bin/java":       "echo jdk",
		"other jdk/bin/java": "echo other jdk",
		"bin/lungo":          `echo "${JAVA_HOME##*/}"`,
		"bin/broken":         "echo cannot boot >&2; exit 1",
	} {
		if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCommand(t *testing.T) {
	fakeVMs(t)
	for _, test := range []struct {
		args           string // separated by |
		status         int
		stdout, stderr string
	}{
		{"-help", 0, "-peer-jdk folder", ""},
		{"-list|-workloads|fft, regex", 0, "array    Fft\nlibrary  Regex\n", ""},
		{"--|-jar|app.jar", 0, "lungo -Xint against java -Xint", "[3/3] speed default program ..."},
		{"-jdk|other jdk|--|Main", 0, "other jdk/bin/java (other jdk)", ""},
		{"-peer-jdk|other jdk|--|Main", 1, "FAILED speed interp program: lungo: output differs", "3 of 3 comparisons failed"},
		{"-peer-jdk|other jdk|-no-check|--|Main", 0, "Outputs were not compared", ""},
		{"-lungo|bin/broken|--|Main", 1, "", "bin/broken -version: exit status 1\ncannot boot"},
		{"-lungo|bin/missing", 1, "", "no lungo binary"},
		{"-peer-jdk|bin", 1, "", "-peer-jdk: no JDK found"},
		{"-json|missing/out.json", 1, "", "missing/out.json: no such file"},
		{"-workloads|Ftt", 2, "", `no workload or kind is named "Ftt"`},
		{"-tiers|c2", 2, "", `"c2" is not one of [interp template default]`},
		{"-runs|0", 2, "", "at least 1"},
		{"-scale|NaN", 2, "", "want a number above 0"},
		{"-timeout|0s", 2, "", "-timeout must be above 0"},
		{"-sweep|Inline", 2, "", "want an option and its values"},
		{"-sweep|Inline=+,-", 2, "", "a sweep takes one workload"},
		{"-sweep|Inline=+,-|-tiers|interp|--|Main", 2, "", "-tiers does not apply to a sweep"},
		{"-html|out.html", 2, "", "-html needs -sweep"},
		{"-large|-workloads|Saxpy,Fft", 2, "", "-large applies only to the kind loops"},
		{"-gcc|-tiers|interp", 2, "", "-gcc applies only to"},
		{"-intrinsics|sha|-measure|hello", 2, "", "-intrinsics needs"},
		{"-calls|9", 2, "", "-calls needs -sweep, or steady"},
		{"-calls|3|-measure|steady", 2, "", "at least 4"},
		{"-measure|compile|-tiers|interp", 2, "", "compile needs template or default"},
		{"Fft", 2, "", `unexpected argument "Fft"`},
		{"-scale|2|--|Main", 2, "", "do not apply to your own program"},
	} {
		var stdout, stderr strings.Builder
		status := run(t.Context(), strings.Split(test.args, "|"), &stdout, &stderr)
		if status != test.status || !strings.Contains(stdout.String(), test.stdout) || !strings.Contains(stderr.String(), test.stderr) {
			t.Errorf("%+v: exit status %d\nstdout: %s\nstderr: %s", test, status, &stdout, &stderr)
		}
	}
}

func TestFilesAreReplacedOnlyByResults(t *testing.T) {
	fakeVMs(t)
	for _, lungo := range []string{"bin/lungo", "bin/lungo", "bin/broken"} {
		var output strings.Builder
		run(t.Context(), []string{"-lungo", lungo, "-json", "out.json", "-benchstat", "out.txt", "--", "Main"}, &output, &output)
		for path, mark := range map[string]string{"out.json": `"format"`, "out.txt": "goarch:"} {
			if text, err := os.ReadFile(path); err != nil || strings.Count(string(text), mark) != 1 {
				t.Errorf("after %s, %s holds %q, error %v\n%s", lungo, path, text, err, &output)
			}
		}
	}
}

func TestDefaults(t *testing.T) {
	for args, want := range map[string]string{
		"":                               "[speed hello compile] [interp template default] 1 0.05",
		"-scale 0.2 -tiers interp":       "[speed] [interp] 0.2 0.01",
		"-workloads lu -small-scale 0.5": "[speed] [interp template default] 1 0.5",
		"-intrinsics sha":                "[intrinsics] [interp template default] 1 0.05",
		"-measure compile -- Main":       "[compile] [interp template default] 1 0.05",
	} {
		o, err := parseOptions(strings.Fields(args))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(o.plan.Measures, o.plan.Tiers, o.plan.Scale, o.plan.SmallScale); got != want {
			t.Errorf("%q: got %s, want %s", args, got, want)
		}
	}
}
