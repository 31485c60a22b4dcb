// What lungo does at the limits of docs/limits.md. A limit is only ever set on the child process.

package tests

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

var limitClasses = compiled("limits", "testdata/limits/*.java", inlineConcat)

// starved returns the arguments for Starved.java, after flags.
func starved(t *testing.T, flags string, args ...string) []string {
	if isEmulated() {
		t.Skip("a limit would apply to the emulator")
	}
	return slices.Concat(strings.Fields(flags), []string{"-cp", need(t, limitClasses), "limits.Starved"}, args)
}

const (
	unreadOutput = `{ "$@"; echo "exit code $?" >&2; } | true`
	computed     = `^19888890$`
	isCompiled   = `Starved::compute.* compiled \(template`
)

func TestStarvedProgramsFareAsOnHotSpot(t *testing.T) {
	for name, c := range map[string]struct{ script, args, mentions string }{
		"closed pipe":    {unreadOutput, "pipe", "Broken pipe"},
		"full disk":      {`exec "$@"`, "disk /dev/full", "No space left"},
		"size of files":  {`ulimit -f 100; exec "$@"`, "disk large", "File too large"},
		"no descriptors": {`ulimit -n 64; exec "$@"`, "descriptors", "Too many open files"},
	} {
		t.Run(name, func(t *testing.T) {
			args := starved(t, "", strings.Fields(c.args)...)
			lungo := lungoCommand(t, args).within(c.script)
			got, want := lungo.mustRun(t, t.TempDir()), need(t, installedJDK).tool("java", args...).within(c.script).mustRun(t, t.TempDir())
			if got != want || !strings.Contains(got.Stderr, c.mentions) {
				t.Errorf("%v\nexit code %d\n%s\nHotSpot: exit code %d\n%s", lungo, got.Exit, got, want.Exit, want)
			}
		})
	}
}

func TestStarvedVMGoesOn(t *testing.T) {
	const (
		addresses = `ulimit -v 3200000; exec "$@"` // Go reserves 64 MiB more in some runs
		filled    = `(?s)^heap: \S+OutOfMemoryError: Java heap space\nthreads: \S+OutOfMemoryError: unable to create native thread.*\nstarted \d\d+ .*\nclasses: done`
	)
	for name, c := range map[string]struct {
		script, flags, what string
		stderr              []string
	}{
		"log to a closed pipe":     {unreadOutput, "-Xlog:jit*", "compute", []string{computed, "exit code 0"}},
		"log to a full disk":       {`exec "$@" >/dev/full`, "-Xlog:jit* -Xlog:gc:file=/dev/full", "compute", []string{computed}},
		"recording to a full disk": {`exec "$@"`, "-XX:Record=/dev/full", "compute", []string{computed, "recording is incomplete.*no space"}},
		"compiling without files":  {`ulimit -f 0; exec "$@"`, "-Xlog:jit:stderr -Xshare:off", "compute", []string{computed, isCompiled, "!warning"}},
		"calls from the VM":        {`exec "$@"`, "-Xss1g", "nesting", []string{`^loading: \S+StackOverflowError\nat depth 100000$`}},
		"address space":            {addresses, "", "memory", []string{filled}},
		"address space and -Xmx":   {addresses, "-Xmx128m", "memory", []string{filled, "heap of 128 MiB"}},
		"address space and G1":     {addresses, "-XX:+UseG1GC -Xshare:off", "memory", []string{filled}},
	} {
		t.Run(name, func(t *testing.T) {
			lungo := lungoCommand(t, starved(t, c.flags, c.what)).within(c.script)
			got := lungo.mustRun(t, t.TempDir())
			if expectLines(t, got.Stderr, c.stderr...); got.Exit != 0 || t.Failed() {
				t.Errorf("%v\nexit code %d\n%s", lungo, got.Exit, got)
			}
		})
	}
}

func TestStarvedVMRefusesToStart(t *testing.T) {
	for _, kilobytes := range []int{1_600_000, 2_300_000} {
		lungo := lungoCommand(t, starved(t, "", "compute")).within(fmt.Sprintf(`ulimit -v %d; exec "$@"`, kilobytes))
		got := lungo.mustRun(t, t.TempDir())
		expectMessage(t, lungo, got, 1, got.Stderr, "cannot allocate memory")
	}
	// How many descriptors Go's runtime holds depends on the control groups.
	for limit := 3; ; limit++ {
		lungo := lungoCommand(t, starved(t, "", "compute")).within(fmt.Sprintf(`ulimit -n %d; exec "$@"`, limit))
		got := lungo.mustRun(t, t.TempDir())
		if got.Exit == 0 {
			expectLines(t, got.Stderr, computed)
			return
		}
		if expectMessage(t, lungo, got, 1, got.Stderr, "too many open files"); limit == 12 {
			t.Fatal("twelve descriptors are too few")
		}
	}
}

// With confinement in its environment, the test's binary only confines itself, and turns into its arguments.
const confinement, unsupported = "LUNGO_CONFINE", 77

func init() {
	confine := map[string]func() error{"mdwe": denyGainingExecution, "seccomp": denyExecutableMemory}[os.Getenv(confinement)]
	if confine == nil {
		return
	}
	if confine() != nil { // init has the main thread, to which a filter applies
		os.Exit(unsupported)
	}
	panic(syscall.Exec(os.Args[1], os.Args[1:], os.Environ()))
}

func denyGainingExecution() error {
	return unix.Prctl(unix.PR_SET_MDWE, unix.PR_MDWE_REFUSE_EXEC_GAIN, 0, 0, 0)
}

// denyExecutableMemory makes mmap and mprotect refuse PROT_EXEC.
func denyExecutableMemory() error {
	const (
		load, ifEqual, ifAny = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ, unix.BPF_JMP | unix.BPF_JSET
		number, protection   = 0, 32 // in struct seccomp_data
	)
	filter := []unix.SockFilter{
		{Code: load, K: number}, {Code: ifEqual, K: unix.SYS_MMAP, Jt: 1}, {Code: ifEqual, K: unix.SYS_MPROTECT, Jf: 3},
		{Code: load, K: protection}, {Code: ifAny, K: unix.PROT_EXEC, Jf: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program))); errno != 0 {
		return errors.Join(err, errno)
	}
	return err
}

func runConfined(t *testing.T, how string, lungo command) outcome {
	c := command{need(t, os.Executable), slices.Concat([]string{lungo.path}, lungo.args), append(lungo.env, confinement+"="+how)}
	got := c.mustRun(t, t.TempDir())
	if got.Exit == unsupported {
		t.Skip("the kernel lacks", how)
	} else if got.Exit != 0 {
		t.Errorf("%v\nexit code %d\n%s", c, got.Exit, got)
	}
	return got
}

func TestWithoutExecutableMemoryCodeIsInterpreted(t *testing.T) {
	for _, flags := range []string{"", "-Xcomp", optimized + cold} {
		got := runConfined(t, "seccomp", lungoCommand(t, starved(t, flags, "compute")))
		if !regexp.MustCompile(`^lungo warning: all code is interpreted: cannot map executable memory: permission denied\n19888890\n$`).MatchString(got.Stderr) {
			t.Errorf("with %q it prints\n%s", flags, got)
		}
	}
}

func TestCodeIsCompiledAndSweptUnderMDWE(t *testing.T) {
	got := runConfined(t, "mdwe", lungoCommand(t, starved(t, "-Xlog:jit,codecache:stderr -XX:SweepStressInterval=100", "compute")))
	expectLines(t, got.Stderr, computed, isCompiled, `Sweep freed [1-9]`, "!warning")
}

func TestPastALimit(t *testing.T) {
	for name, c := range map[string]struct {
		flags, job string
		log        []string
	}{
		"code cache":          {"-XX:ReservedCodeCacheSize=256k", "straight 65535", []string{`Large::applyAsInt not compiled \(template\): .*code cache`}},
		"size of a graph":     {"-Xbatch", "straight 65535", []string{`Large::applyAsInt compiled \(template`, `Large::applyAsInt not compiled \(optimized`}},
		"depth of classes":    {"", "hierarchy 1000", nil},
		"depth of interfaces": {"", "interfaces 1000", nil},
	} {
		t.Run(name, func(t *testing.T) {
			args := slices.Concat([]string{"-cp", need(t, limitClasses), "limits.Scale"}, strings.Fields(c.job))
			got := lungoCommand(t, slices.Concat(strings.Fields(c.flags), []string{"-Xlog:jit:stderr"}, args)).mustRun(t, t.TempDir())
			want := need(t, installedJDK).tool("java", append([]string{"-Xss64m"}, args...)...).mustRun(t, t.TempDir())
			if expectLines(t, got.Stderr, c.log...); got.Exit != 0 || got.Stdout != want.Stdout {
				t.Errorf("exit code %d, and HotSpot prints %s%s", got.Exit, want.Stdout, got)
			}
		})
	}
}
