// Package posix holds what the natives for files, sockets and processes share: making system
// calls without holding up the VM, wording their errors, and the services of a C library.
package posix

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

// Tick is the unit of times in /proc, on every architecture that lungo runs on.
const Tick = 10 * time.Millisecond

// Get runs call with the thread blocked, and again whenever a signal interrupts it.
// call must touch neither the Java heap nor the native's arguments.
func Get[T any](c *native.Call, call func() (T, error)) (T, error) {
	block(c)
	defer unblock(c)
	for {
		if result, err := call(); !isRestarted(c, err) {
			return result, err
		}
	}
}

// Once is Get for a call that is not to be repeated, and so may fail with EINTR.
func Once[T any](c *native.Call, call func() (T, error)) (T, error) {
	block(c)
	defer unblock(c)
	return call()
}

func block(c *native.Call) {
	if c.Resources == nil {
		c.T.Block()
	} else {
		c.T.EnterKernel() // so that Wake can stop a guest's thread
	}
}

func unblock(c *native.Call) {
	if c.Resources == nil {
		c.T.Unblock()
	} else {
		c.T.LeaveKernel()
	}
}

// isRestarted reports whether a signal has interrupted a system call, unless there is a call whose thread is being stopped.
func isRestarted(c *native.Call, err error) bool {
	return err == unix.EINTR && (c == nil || !c.T.IsStopping())
}

// Do is Get for a call without a result.
func Do(c *native.Call, call func() error) error {
	_, err := Get(c, func() (struct{}, error) { return struct{}{}, call() })
	return err
}

// Restart runs call until no signal interrupts it.
func Restart[T any](call func() (T, error)) (T, error) {
	for {
		if result, err := call(); err != unix.EINTR {
			return result, err
		}
	}
}

// Syscall makes a system call whose pointers, if any, are addresses outside Go's heap.
func Syscall(number uintptr, args ...int64) (int, error) {
	var a [6]uintptr
	for i, arg := range args {
		a[i] = uintptr(arg)
	}
	result, _, errno := unix.Syscall6(number, a[0], a[1], a[2], a[3], a[4], a[5])
	if errno != 0 {
		return -1, errno
	}
	return int(result), nil
}

// Close closes a descriptor, which may wait for a lingering socket or a remote disk.
func Close(c *native.Call, fd int) error {
	if _, standard := c.Resources.Stream(c.Resources.Real(fd)); standard && c.Resources != nil {
		return Silence(c, fd)
	}
	c.Resources.Disown(fd)
	return Do(c, func() error {
		// Linux releases the descriptor even when it is interrupted, so another try could hit a stranger's.
		if err := unix.Close(fd); err != unix.EINTR {
			return err
		}
		return nil
	})
}

// Replace closes the file of fd, and makes fd refer to the file of with. Only the standard streams outlive an exec.
func Replace(c *native.Call, fd, with int) error {
	flags := unix.O_CLOEXEC
	if fd = c.Resources.Real(fd); fd <= unix.Stderr {
		flags = 0
	}
	return Do(c, func() error { return unix.Dup3(with, fd, flags) })
}

// Silence closes a standard stream but keeps its number taken, lest the next file opened become that stream.
func Silence(c *native.Call, fd int) error {
	null, err := unix.Open("/dev/null", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err != nil || null == fd {
		return err
	}
	defer Release(null)
	return Replace(c, fd, null)
}

// Release closes a descriptor that the program never had and that was not written to, so that a failure loses nothing.
func Release(fd int) { _ = unix.Close(fd) }

// Errno returns the error number behind err, or EIO if it has none.
func Errno(err error) unix.Errno {
	if errno, ok := errors.AsType[unix.Errno](err); ok {
		return errno
	}
	return unix.EIO
}

// Code is Errno for the natives that return it to Java. It is zero for nil.
func Code(err error) int32 {
	if err == nil {
		return 0
	}
	return int32(Errno(err))
}

// Strerror words an error as glibc does, whose texts Go has with a small first letter.
func Strerror(err error) string {
	errno := Errno(err)
	if unix.ErrnoName(errno) == "" {
		return fmt.Sprintf("Unknown error %d", errno)
	}
	text := errno.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

// Exception describes an exception whose message is the text of err. It returns nil for nil.
func Exception(class throw.Class, err error) error {
	if err == nil {
		return nil
	}
	return throw.New(class, Strerror(err))
}

// ExceptionIn is Exception with a note on what was being done.
func ExceptionIn(class throw.Class, err error, doing string) error {
	if err == nil {
		return nil
	}
	return throw.Newf(class, "%s (%s)", Strerror(err), doing)
}

// IOException is Exception for a java.io.IOException.
func IOException(err error) error { return Exception(throw.IOException, err) }
