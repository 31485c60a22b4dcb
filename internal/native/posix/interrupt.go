// Waking a Java thread from a system call, so that it sees that its file was closed.

package posix

import (
	"sync"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

// wakeUp is SIGRTMAX-2, which HotSpot reserves for the same purpose. Go's runtime catches and drops it.
const wakeUp = unix.Signal(62)

// Interruptions ends the system calls of Java threads. A goroutine keeps its thread of the kernel
// only for one call, so Java is given a token in place of a thread ID.
type Interruptions struct {
	enable  sync.Once
	failure error // of enable
	deadEnd int   // a socket whose peer is gone, so that no call on it waits
}

// Enable is best called early, so that a program that has run out of descriptors can still use PreClose.
func (in *Interruptions) Enable(c *native.Call) error {
	in.enable.Do(func() {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
		if err == nil {
			in.deadEnd = pair[0]
			Release(pair[1])
			c.Resources.OwnAll(in.deadEnd)
		}
		in.failure = err
	})
	return in.failure
}

// PreClose closes a file but keeps its number taken, until the threads that use it have left.
func (in *Interruptions) PreClose(c *native.Call, fd int) error {
	if err := in.Enable(c); err != nil {
		return err
	}
	return Replace(c, fd, in.deadEnd)
}

// Token identifies the calling thread. It is neither 0 nor -1.
func Token(c *native.Call) int64 { return int64(mmap.AddrOf(c.T.Context)) }

// Call runs call once with the thread blocked. Signal makes it fail with EINTR.
func (*Interruptions) Call(c *native.Call, call func() (int, error)) (int, error) {
	c.T.EnterKernel()
	defer c.T.LeaveKernel()
	return call()
}

// Signal interrupts the Call that the thread with the token is in, if any. A call that has not quite begun is
// missed, as on HotSpot: Java first replaces the descriptor with one that never waits, or signals repeatedly.
func (*Interruptions) Signal(token int64) error {
	return Wake(mmap.At[thread.Context](mmap.Addr(token)))
}

// Wake makes the system call that a thread has made after EnterKernel fail with EINTR, if it is in one.
func Wake(c *thread.Context) error {
	id := c.KernelThread.Load()
	if id == 0 {
		return nil
	}
	if err := interruptOn(wakeUp); err != nil {
		return err
	}
	if err := unix.Tgkill(unix.Getpid(), int(id), wakeUp); err != unix.ESRCH {
		return err
	}
	return nil
}
