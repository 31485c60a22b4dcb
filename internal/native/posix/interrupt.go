// Waking a Java thread from a system call, so that it sees that its file was closed.

package posix

import (
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/mmap"
)

// wakeUp is SIGRTMAX-2, which HotSpot reserves for the same purpose. Go's runtime catches and drops it.
const wakeUp = unix.Signal(62)

// Interruptions knows in which thread of the kernel each Java thread is making an interruptible call.
// A goroutine keeps its kernel thread only for that call, so Java is given a token in place of a thread ID.
type Interruptions struct {
	// Token to *atomic.Int32. A token is an address that later threads reuse, so old entries do not pile up.
	callers sync.Map

	enable  sync.Once
	failure error // of enable
	deadEnd int   // a socket whose peer is gone, so that no call on it waits
}

// Enable must be called before Signal. It is best called early, so that
// a program that has run out of descriptors can still use PreClose.
func (in *Interruptions) Enable() error {
	in.enable.Do(func() {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
		if err == nil {
			in.deadEnd = pair[0]
			Release(pair[1])
			err = interruptOn(wakeUp)
		}
		in.failure = err
	})
	return in.failure
}

// PreClose closes a file but keeps its number taken, until the threads that use it have left.
func (in *Interruptions) PreClose(c *native.Call, fd int) error {
	if err := in.Enable(); err != nil {
		return err
	}
	return Replace(c, fd, in.deadEnd)
}

// Token identifies the calling thread. It is neither 0 nor -1.
func Token(c *native.Call) int64 { return int64(mmap.AddrOf(c.T.Context)) }

// Call runs call once with the thread blocked. Signal makes it fail with EINTR.
func (in *Interruptions) Call(c *native.Call, call func() (int, error)) (int, error) {
	entry, known := in.callers.Load(Token(c))
	if !known {
		entry = new(atomic.Int32)
		in.callers.Store(Token(c), entry)
	}
	caller := entry.(*atomic.Int32)
	c.T.Block()
	runtime.LockOSThread()
	caller.Store(int32(unix.Gettid()))
	result, err := call()
	caller.Store(0)
	runtime.UnlockOSThread()
	c.T.Unblock()
	return result, err
}

// Signal interrupts the Call that the thread with the token is in, if any. A call that has not quite begun is
// missed, as on HotSpot: Java first replaces the descriptor with one that never waits, or signals repeatedly.
func (in *Interruptions) Signal(token int64) error {
	entry, known := in.callers.Load(token)
	if !known {
		return nil
	}
	caller := entry.(*atomic.Int32).Load()
	if caller == 0 {
		return nil
	}
	if err := unix.Tgkill(unix.Getpid(), int(caller), wakeUp); err != unix.ESRCH {
		return err
	}
	return nil
}
