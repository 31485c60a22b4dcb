// Some of the array loops in C, which show what a compiler with no checks to make gets from the processor.

package bench

import (
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// cSources has a file for each workload that is also written in C, under the workload's name.
//
//go:embed c
var cSources embed.FS

// buildInC compiles the C versions of the plan's workloads in dir, and returns the programs by name.
// They are not cached, because they are for this processor only.
func (p *Plan) buildInC(ctx context.Context, dir string) (map[string]string, error) {
	if err := os.CopyFS(dir, cSources); err != nil {
		return nil, err
	}
	programs := map[string]string{}
	for _, w := range p.Workloads {
		program := filepath.Join(dir, "c", w.Name)
		if !exists(program + ".c") {
			continue
		}
		// The last two flags give Java's arithmetic: no fused operations, and sums that wrap.
		gcc := exec.CommandContext(ctx, "gcc", "-O3", "-march=native", "-ffp-contract=off", "-fwrapv", "-o", program, program+".c", "-lm")
		if output, err := gcc.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("compiling %s.c: %w\n%s", w.Name, err, output)
		}
		programs[w.Name] = program
	}
	if len(programs) == 0 {
		return nil, fmt.Errorf("none of the workloads is written in C; these are: %s", inC())
	}
	return programs, nil
}

// inC lists the names of the workloads that are also written in C.
func inC() (names []string) {
	for _, w := range Workloads() {
		if _, err := cSources.ReadFile("c/" + w.Name + ".c"); err == nil {
			names = append(names, w.Name)
		}
	}
	return names
}
