// The commands that manage the cache, and the process that makes a snapshot in the background.

package lungo

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/lungo-vm/lungo/internal/cache"
	"github.com/lungo-vm/lungo/internal/options"
	machine "github.com/lungo-vm/lungo/internal/vm"
	"golang.org/x/sys/unix"
)

// manageCache is -Xshare:list and -Xshare:clear.
func manageCache(action options.Action, out io.Writer) error {
	folder, err := cache.User()
	if err != nil {
		return err
	}
	if action == options.ClearCache {
		return folder.Clear()
	}
	entries, err := folder.Entries()
	var list strings.Builder
	var total int64
	for _, entry := range entries {
		fmt.Fprintf(&list, "%s %7d KiB  %s\n", entry.ModTime().Format(time.DateTime), entry.Size()>>10, entry.Name())
		total += entry.Size()
	}
	_, printErr := fmt.Fprintf(out, "%s%s holds %d KiB, of at most %d\n", &list, folder.Path, total>>10, folder.Limit>>10)
	return errors.Join(err, printErr)
}

// dumpLater leaves a process behind to make the snapshot. It is started when the program has ended, which
// so never sees a child that is not its own, and it holds no descriptor that anyone could be waiting on.
func dumpLater(config machine.Config) {
	const lowestPriority, firstOther = 19, 3
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return
	}
	_ = unix.CloseRange(firstOther, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC) // before Linux 5.11 they stay open a little longer
	args := []string{"lungo", "-Xshare:dump", fmt.Sprintf("-XX:ActiveProcessorCount=%d", config.Options.Processors())}
	pid, err := syscall.ForkExec("/proc/self/exe", args, &syscall.ProcAttr{
		Dir: "/", Files: []uintptr{null.Fd(), null.Fd(), null.Fd()}, Sys: &syscall.SysProcAttr{Setpgid: true},
		Env: []string{"JAVA_HOME=" + config.JDK.Home, "HOME=" + os.Getenv("HOME"), "XDG_CACHE_HOME=" + os.Getenv("XDG_CACHE_HOME")},
	})
	if err == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, pid, lowestPriority)
	}
	_ = null.Close() // any failure here costs only speed
}
