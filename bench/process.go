// Running a VM once, and measuring the whole process.

package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A VM is a program that takes java's arguments.
type VM struct {
	Path    string   `json:"path"`
	JDK     JDK      `json:"jdk"`             // its JAVA_HOME
	Flags   []string `json:"flags,omitempty"` // for every run, after the tier's
	Version string   `json:"version"`         // what -version prints; set in a Report

	dir   string // where it runs, if not in the current folder
	cache string // its XDG_CACHE_HOME, if it has its own
}

// A Sample is the measurement of one run.
type Sample struct {
	Wall        time.Duration `json:"wall_ns"`
	PeakRSS     int64         `json:"peak_rss_bytes"`
	CompileRate float64       `json:"bytecodes_per_second,omitempty"`
	Call        float64       `json:"call_ns,omitempty"` // of main or of an operation, after warm-up

	timings []timing // of the intrinsics' suite
}

// over returns the speed of s over that of the peer, in the quantity that the measure compares.
func (s Sample) over(peer Sample, measure Measure) float64 {
	switch measure {
	case CompileSpeed:
		return s.CompileRate / peer.CompileRate
	case Steady, Intrinsics:
		return peer.Call / s.Call
	}
	return float64(peer.Wall) / float64(s.Wall)
}

// environ leaves out the variables that add flags, which would change a run without the report saying so.
func (vm VM) environ() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "JAVA_TOOL_OPTIONS" || name == "JDK_JAVA_OPTIONS" || name == "_JAVA_OPTIONS"
	})
	if vm.cache != "" {
		env = append(env, "XDG_CACHE_HOME="+vm.cache)
	}
	return append(env, "JAVA_HOME="+string(vm.JDK))
}

// run runs the VM to its end. Any exit status but 0 is an error.
func (vm VM) run(ctx context.Context, flags, args []string, timeout time.Duration, out capture) (_ Sample, err error) {
	stdout, err := os.Create(out.stdout)
	if err != nil {
		return Sample{}, err
	}
	defer func() { err = errors.Join(err, stdout.Close()) }()
	stderr, err := os.Create(out.stderr)
	if err != nil {
		return Sample{}, err
	}
	defer func() { err = errors.Join(err, stderr.Close()) }()

	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out after %v", timeout))
	defer cancel()
	cmd := exec.CommandContext(ctx, vm.Path, slices.Concat(flags, vm.Flags, args)...)
	if cmd.Dir = vm.dir; vm.dir != "" { // which would change what a relative path means
		if cmd.Path, err = filepath.Abs(cmd.Path); err != nil {
			return Sample{}, err
		}
	}
	cmd.Env, cmd.Stdout, cmd.Stderr = vm.environ(), stdout, stderr
	// A timeout kills the whole group, or the children of a wrapper script would slow the later runs.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

	start := time.Now()
	err = cmd.Run()
	wall := time.Since(start)
	switch {
	case err != nil && ctx.Err() != nil:
		return Sample{}, context.Cause(ctx)
	case err != nil:
		return Sample{}, fmt.Errorf("%w%s", err, out.complaint())
	}
	usage := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	return Sample{Wall: wall, PeakRSS: usage.Maxrss << 10}, nil // Linux counts KiB
}
