// The applications of package bench must print on lungo what they do on HotSpot.

package tests

import (
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/bench"
)

// TestApps has a subtest <name>/<mode> for each run.
func TestApps(t *testing.T) {
	if isEmulated() {
		t.Skip("the applications take too long under emulation")
	}
	jdk := need(t, func() (bench.JDK, error) { return bench.FindJDK("") })
	size := bench.Size(setting("LUNGO_APP_SIZE", string(bench.Small)))
	for _, app := range bench.Apps() {
		t.Run(string(app), func(t *testing.T) {
			t.Parallel()
			args := app.Args(need(t, func() (string, error) { return app.Compile(t.Context(), jdk) }), size)
			run := func(t *testing.T, c command) outcome {
				dir := t.TempDir()
				if err := app.Unpack(dir); err != nil {
					t.Fatal(err)
				}
				return c.mustRun(t, dir)
			}
			want := run(t, command{path: jdk.Java(), args: args})
			if want.Exit != 0 || want.Stdout == "" {
				t.Fatalf("it fails on HotSpot\n%s", want)
			}
			for _, m := range appModes(t) {
				t.Run(m.name, func(t *testing.T) {
					lungo := lungoCommand(t, slices.Concat(m.flagsFor(program{}), args))
					if report := compare(run(t, lungo), want, false); report != "" {
						t.Errorf("\n%v\n%s", lungo, report)
					}
				})
			}
		})
	}
}

// appModes has each collector too if all modes are asked for, with the heap checked and collections at odd moments.
func appModes(t *testing.T) []mode {
	modes := need(t, func() ([]mode, error) { return modesNamed("default,interp") })
	if setting("LUNGO_MODES", "") == "all" {
		for _, m := range need(t, func() ([]mode, error) { return modesNamed("verifyheap,parnew,parallel,cms,g1") }) {
			m.flags += " -XX:GCStressInterval=10007"
			modes = append(modes, m)
		}
	}
	return modes
}
