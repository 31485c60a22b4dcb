// Running lungo for ARM64 on another processor, under qemu. The oracle is still the host's HotSpot.

package tests

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"testing"
)

// architecture returns the one that lungo is built for.
func architecture() string { return setting("LUNGO_ARCH", runtime.GOARCH) }

func isEmulated() bool { return architecture() != runtime.GOARCH }

// emulator returns the command that runs a program of that architecture with its own JDK.
var emulator = sync.OnceValues(func() (command, error) {
	if architecture() != "arm64" {
		return command{}, fmt.Errorf("LUNGO_ARCH is %s, but only arm64 can be emulated", architecture())
	}
	homes, err := sources(root + "/build/arm64-jdk")
	if err == nil && len(homes) == 0 {
		err = fmt.Errorf("build/arm64-jdk: %w", os.ErrNotExist)
	}
	if err != nil {
		return command{}, fmt.Errorf("no JDK for ARM64 (make test-arm64 fetches one): %w", err)
	}
	qemu, err := exec.LookPath("qemu-aarch64-static")
	if err != nil {
		return command{}, fmt.Errorf("no emulator (make test-arm64 installs one): %w", err)
	}
	return command{path: qemu, env: []string{"JAVA_HOME=" + homes[0]}}, nil
})

// lungoCommand returns the command that runs the VM under test.
func lungoCommand(t *testing.T, args []string, env ...string) command {
	return bareCommand(t, args, slices.Concat([]string{cacheVariable + need(t, func() (string, error) { return warmCache(t) })}, env)...)
}

// bareCommand is lungoCommand for a caller that sets cacheVariable itself.
func bareCommand(t *testing.T, args []string, env ...string) command {
	bin := need(t, lungoBinary)
	if !isEmulated() {
		return command{path: bin, args: args, env: env}
	}
	qemu := need(t, emulator)
	return command{path: qemu.path, args: slices.Concat([]string{bin}, args), env: slices.Concat(qemu.env, env)}
}
