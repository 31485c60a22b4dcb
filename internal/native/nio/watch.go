// LinuxWatchService, on inotify(7).

package nio

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

func watchMethods() native.Methods {
	return native.Methods{
		"eventSize()I":     posix.Constant(unix.SizeofInotifyEvent),
		"eventOffsets()[I": inotifyEventOffsets,
		"inotifyInit()I": func(c *native.Call) error {
			return returnInt(c, func() (int, error) { return c.Resources.Own(unix.InotifyInit1(unix.IN_CLOEXEC)) })
		},

		"inotifyAddWatch(IJI)I": systemCall(unix.SYS_INOTIFY_ADD_WATCH),
		"inotifyRmWatch(II)V":   systemCall(unix.SYS_INOTIFY_RM_WATCH),
		"socketpair([I)V":       socketPair,
		"poll(II)I":             awaitEither,
		"configureBlocking(IZ)V": func(c *native.Call) error {
			return unixException(c, unix.SetNonblock(posix.Int(c, 0), !c.Bool(1)))
		},
	}
}

// inotifyEventOffsets locates wd, mask, cookie, len and name in a struct inotify_event.
func inotifyEventOffsets(c *native.Call) error {
	return c.ReturnNew(native.NewPrimitives(c, classfile.Int, []int32{0, 4, 8, 12, unix.SizeofInotifyEvent}))
}

func socketPair(c *native.Call) error {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err == nil {
		c.Resources.OwnAll(pair[:]...)
		copy(heap.Elements[int32](c.Heap, c.Ref(0)), []int32{int32(pair[0]), int32(pair[1])})
	}
	return unixException(c, err)
}

func awaitEither(c *native.Call) error {
	fds := []unix.PollFd{{Fd: c.Int(0), Events: unix.POLLIN}, {Fd: c.Int(1), Events: unix.POLLIN}}
	return returnInt(c, func() (int, error) { return unix.Poll(fds, -1) })
}
