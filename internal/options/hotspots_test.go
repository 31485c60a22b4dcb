// The options of docs/hot-spots.md.

package options

import (
	"strings"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/pattern"
)

func TestHotSpotOptions(t *testing.T) {
	o := mustParse(t, "-XX:CompilePolicy=decay -XX:CounterHalfLife=250 -XX:CompileCommand=quiet -XX:CompileCommand=exclude,a.B::c "+
		"-XX:CompileCommand=compileonly,a/B.* -Xlog:gc -Xlog:disable -XX:+DumpPerfMapAtExit M", nil)
	equal(t, o.HotSpots, HotSpots{
		CompilePolicy: Decay, CounterHalfLife: 250 * time.Millisecond, PerfMap: true,
		Exclude: pattern.Methods{{Class: "a/B", Name: "c"}}, CompileOnly: pattern.Methods{{Class: "a/B", Name: "*"}},
	})
	equal(t, len(o.Notices), 0)
	equal(t, len(mustParse(t, "-XX:CompileCommand=log,*::* -Xlog:os M", nil).Notices), 2)
	equal(t, mustParse(t, "-Xlog:help", nil).Action, PrintHelp)
}

func TestHotSpotMistakes(t *testing.T) {
	for arg, cause := range map[string]string{
		"-XX:CompilePolicy=luck": "counters, decay or sampling", "-XX:SampleInterval=0": "at least 1", "-XX:Record=": "name of a file",
		"-XX:CompileCommand=exclude": "Class::method", "-XX:TraceFrames=a*b::c": "inside a*b", "-XX:PrintLayout=": "missing",
		"-Xlog:gc=loud": "invalid level 'loud'",
	} {
		if _, err := parse(arg+" M", nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v, want %q", arg, err, cause)
		}
	}
}
