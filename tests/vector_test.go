// Each loop of VectorShapes must get the remark that its comment gives, and the same results at each level of vectors.

package tests

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/amd64"
)

func TestVectorRemarks(t *testing.T) {
	p := need(t, func() (program, error) { return readProgram("optimizer", "VectorShapes") })
	source := need(t, func() ([]byte, error) { return os.ReadFile(p.source()) })
	loops := regexp.MustCompile(`(?m)^    // (.+)\n    static \w+ (\w+)\(`).FindAllStringSubmatch(string(source), -1)
	if len(loops) == 0 {
		t.Fatal("the program has no loops with comments")
	}
	levels := map[string]bool{"": true}
	if features := amd64.HostFeatures(); architecture() == "amd64" {
		levels = map[string]bool{"-XX:UseAVX=0": false, "-XX:UseAVX=2": features.AVX2, "-XX:UseAVX=3": features.AVX2}
	}
	for level, hasVectors := range levels {
		t.Run(level, func(t *testing.T) {
			// Each method is optimized whole, and on its own, once it has had its warm rounds.
			flags := eager + " -XX:Tier4InvocationThreshold=45 -XX:Tier4BackEdgeThreshold=1000000 -Xbatch -XX:+VerifyOptimizer" +
				" -XX:CompileCommand=dontinline,optimizer.VectorShapes::* -Xlog:jit+remarks " + level
			lungo := lungoCommand(t, p.commandLine(t, strings.Fields(flags)...))
			got := lungo.mustRun(t, t.TempDir())
			for _, loop := range loops {
				want, method := loop[1], loop[2]
				if !hasVectors {
					want = "an option turns vectors off"
				}
				if remark := regexp.MustCompile(`VectorShapes::` + method + ` @.*\(vectorize\).*`).FindString(got.Stdout); !strings.Contains(remark, want) {
					t.Errorf("the remark on %s is %q, want %q in it", method, remark, want)
				}
			}
			got.Stdout = regexp.MustCompile(`(?m)^\[.*\n`).ReplaceAllString(got.Stdout, "")
			if report := compare(got, onHotSpot(t, p), false); report != "" {
				t.Errorf("\n%v\n%s", lungo, report)
			}
		})
	}
}
