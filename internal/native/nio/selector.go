// What selectors wait on: epoll(7), eventfd(2) and poll(2). Java wakes them through a descriptor, not a signal.

package nio

import (
	"encoding/binary"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/mmap"
)

func epollMethods() native.Methods {
	// A struct epoll_event ends in 8 bytes of data. Only x86-64 packs it.
	size := int64(mmap.SizeOf[unix.EpollEvent]())
	return native.Methods{
		"eventSize()I":    posix.Constant(size),
		"eventsOffset()I": posix.Constant(0),
		"dataOffset()I":   posix.Constant(size - 8),
		"create()I": func(c *native.Call) error {
			fd, err := c.Resources.Own(unix.EpollCreate1(unix.EPOLL_CLOEXEC))
			return posix.Return(c, fd, posix.IOException(err))
		},
		"ctl(IIII)I": func(c *native.Call) error {
			event := unix.EpollEvent{Fd: c.Int(2), Events: uint32(c.Int(3))}
			return returnErrno(c, unix.EpollCtl(posix.Int(c, 0), posix.Int(c, 1), posix.Int(c, 2), &event))
		},
		"wait(IJII)I": func(c *native.Call) error {
			fd, events, timeout := posix.Int(c, 0), mmap.Slice[unix.EpollEvent](mmap.Addr(c.Long(1)), posix.Int(c, 2)), posix.Int(c, 3)
			return awaitEvents(c, func() (int, error) { return unix.EpollWait(fd, events, timeout) })
		},
	}
}

func pollMethods() native.Methods {
	return native.Methods{"poll(JII)I": func(c *native.Call) error {
		fds, timeout := mmap.Slice[unix.PollFd](mmap.Addr(c.Long(0)), posix.Int(c, 1)), posix.Int(c, 2)
		return awaitEvents(c, func() (int, error) { return unix.Poll(fds, timeout) })
	}}
}

// awaitEvents does not restart an interrupted wait, since Java knows how much of the timeout is left.
func awaitEvents(c *native.Call, wait func() (int, error)) error {
	n, err := posix.Once(c, wait)
	return returnStatus(c, n, err, posix.IOException)
}

func eventMethods() native.Methods {
	return native.Methods{
		"eventfd0()I": func(c *native.Call) error {
			fd, err := c.Resources.Own(unix.Eventfd(0, unix.EFD_CLOEXEC))
			return posix.Return(c, fd, posix.IOException(err))
		},
		"set0(I)I": func(c *native.Call) error {
			n, err := unix.Write(posix.Int(c, 0), binary.NativeEndian.AppendUint64(nil, 1))
			return returnStatus(c, n, err, posix.IOException)
		},
	}
}
