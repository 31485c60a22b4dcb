// Running a VM or a tool as a child process, and describing the run to a reader.

package tests

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A command is a program to run, with its arguments.
type command struct {
	path string
	args []string
	env  []string // NAME=value settings on top of baseEnvironment
}

// An outcome is what a command printed and how it ended.
type outcome struct {
	Stdout, Stderr string
	Exit           int // 128 plus the signal's number if one ended it, as in a shell
}

var errTimeout = errors.New("timed out")

// within returns c as the "$@" of a script.
func (c command) within(script string) command {
	return command{path: "sh", args: slices.Concat([]string{"-c", script, "sh", c.path}, c.args), env: c.env}
}

// process returns c ready to be started. The end of ctx kills it.
func (c command) process(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.path, c.args...)
	cmd.Env = append(baseEnvironment(), c.env...)
	return cmd
}

// run runs c in dir. An exit code other than 0 is not an error.
func (c command) run(dir string, timeout time.Duration) (outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()

	var stdout, stderr strings.Builder
	cmd := c.process(ctx)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	// On SIGQUIT a VM that hangs prints where. It is killed a moment later.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGQUIT) }
	cmd.WaitDelay = 2 * time.Second

	err := cmd.Run()
	out := outcome{Stdout: stdout.String(), Stderr: stderr.String()}
	if ctx.Err() != nil {
		return out, fmt.Errorf("%w after %v", errTimeout, timeout)
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return out, err
	}
	out.Exit = exit.ExitCode()
	if status := exit.Sys().(syscall.WaitStatus); status.Signaled() {
		out.Exit = 128 + int(status.Signal())
	}
	return out, nil
}

// runLimit returns the time that one run of a VM may take.
func runLimit(t *testing.T) time.Duration {
	t.Helper()
	limit := "60s"
	if isEmulated() {
		limit = "10m"
	}
	timeout, err := time.ParseDuration(setting("LUNGO_TIMEOUT", limit))
	if err != nil {
		t.Fatalf("LUNGO_TIMEOUT: %v", err)
	}
	return timeout
}

// mustRun runs a VM in dir, and ends the test if it cannot start or does not finish.
func (c command) mustRun(t *testing.T, dir string) outcome {
	t.Helper()
	out, err := c.run(dir, runLimit(t))
	if err != nil {
		t.Fatalf("%v\n%v\n%s", c, err, out)
	}
	return out
}

// runTool runs a build tool in the repository's root, and fails unless it succeeds.
func runTool(c command) (outcome, error) {
	out, err := c.run(root, 10*time.Minute)
	if err == nil && out.Exit != 0 {
		err = fmt.Errorf("exit code %d", out.Exit)
	}
	if err != nil {
		return out, fmt.Errorf("%s: %w\n%s%s", c.path, err, out.Stdout, out.Stderr)
	}
	return out, nil
}

// baseEnvironment is the test's own, less whatever would change a VM's behaviour.
func baseEnvironment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}, name)
	})
	return append(env, "LC_ALL=C.UTF-8")
}

// setting returns an environment variable, or otherwise if it is unset or empty.
func setting(name, otherwise string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	return otherwise
}

var plainWord = regexp.MustCompile(`^[\w./:=+,@-]+$`)

// String returns c as a line to paste into a shell.
func (c command) String() string {
	words := slices.Concat([]string{c.path}, c.args)
	if len(c.env) > 0 {
		words = slices.Concat([]string{"env"}, c.env, words)
	}
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// String returns the end of stdout, which shows how far the run came, and the
// start of stderr, which shows why it stopped.
func (o outcome) String() string {
	stdout := lines(o.Stdout)
	return excerpt("end of stdout", stdout[max(len(stdout)-5, 0):], 5) + excerpt("stderr", lines(o.Stderr), 40)
}
