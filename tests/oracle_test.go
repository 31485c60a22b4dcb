// One HotSpot process that compiles and runs all the generated programs.

package tests

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/lungo-vm/lungo/tests/generate"
)

// An oracle is a running generate/Oracle.java.
type oracle struct {
	sync.Mutex
	requests io.Writer
	answers  *bufio.Reader
}

// startOracle starts one that ends with the test.
func startOracle(t *testing.T) *oracle {
	args := []string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:CompileCommand=quiet"}
	for digit := range 10 { // generated classes are interpreted, so that no compiler's mistake passes for the truth
		args = append(args, fmt.Sprintf("-XX:CompileCommand=exclude,Case%d*::*", digit), fmt.Sprintf("-XX:CompileCommand=exclude,Loop%d*::*", digit))
	}
	args = append(args, filepath.Join("generate", "Oracle.java"))
	java := need(t, installedJDK).tool("java", append(args, generate.Sources()...)...)
	cmd := java.process(t.Context())
	cmd.Stderr = os.Stderr
	o := &oracle{requests: need(t, cmd.StdinPipe), answers: bufio.NewReader(need(t, cmd.StdoutPipe))}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the context has killed it
	return o
}

// run compiles the program in dir, and returns what it prints, or else what went wrong with it.
func (o *oracle) run(dir string) (string, error) {
	o.Lock()
	defer o.Unlock()
	_, err := fmt.Fprintln(o.requests, dir)
	if err == nil {
		_, err = o.answers.ReadString('\n')
	}
	if err != nil {
		return "", fmt.Errorf("HotSpot has ended: %w", err)
	}
	output, err := os.ReadFile(filepath.Join(dir, "expected.txt"))
	return string(output), err
}
