// Checks from any machine that the compiler fuses no operations where it has the instructions to.

package strictmath

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

func TestNothingIsFused(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-S", ".")
	build.Env = append(os.Environ(), "GOARCH=arm64")
	listing, err := build.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\bFMULD\b`).Match(listing) {
		t.Fatalf("no ARM64 listing: %v\n%s", err, listing)
	}
	for _, line := range regexp.MustCompile(`.*\bFN?M(ADD|SUB).*`).FindAll(listing, -1) {
		t.Errorf("%s", line)
	}
}
