// What the Go compiler makes of the loop, checked for both architectures from either.

package interp

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// listing returns the assembly of a function of this package.
func listing(t *testing.T, architecture, function string) string {
	build := exec.Command("go", "build", "-gcflags=-S", ".")
	build.Env = append(os.Environ(), "GOARCH="+architecture)
	all, err := build.CombinedOutput()
	found := regexp.MustCompile(`/interp\.` + function + ` STEXT.*(\n\t.*)+`).Find(all)
	if err != nil || found == nil {
		t.Fatalf("no listing of %s for %s: %v\n%.2000s", function, architecture, err, all)
	}
	return string(found)
}

func TestLoopCallsNothing(t *testing.T) {
	for _, architecture := range []string{"amd64", "arm64"} {
		for _, call := range regexp.MustCompile(`.*\tCALL\t.*`).FindAllString(listing(t, architecture, "loop"), -1) {
			if !strings.Contains(call, "runtime.panic") && !strings.Contains(call, "runtime.morestack") {
				t.Errorf("on %s: %s", architecture, call)
			}
		}
	}
}

func TestLoopOnARM64(t *testing.T) {
	loop := listing(t, "arm64", "loop")
	if fused := regexp.MustCompile(`.*\tFN?M(ADD|SUB).*`).FindString(loop); fused != "" {
		t.Errorf("a multiplication is fused: %s", fused)
	}
	// The order of these instructions alone tells the barriers apart.
	var outline strings.Builder
	for _, match := range regexp.MustCompile(`\t(LDARW|STLRW|JMP\t\()`).FindAllStringSubmatch(loop, -1) {
		outline.WriteString(match[1][:3] + " ")
	}
	if !strings.HasPrefix(outline.String(), "LDA JMP ") {
		t.Errorf("dispatch does not acquire the opcode: %s", &outline)
	}
	if releases := strings.Count(outline.String(), "STL "); releases == 0 || strings.Count(outline.String(), "STL LDA ") != releases {
		t.Errorf("a fence is not a store-release and then a load-acquire: %s", &outline)
	}
}
