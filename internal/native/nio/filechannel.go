// File channels: size, position, locks and transfers.

package nio

import (
	"maps"
	"math"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

func (ch *channels) fileMethods() native.Methods {
	const sendfileLimit = 0x7ffff000
	pageSize := posix.Constant(int64(unix.Getpagesize()))
	methods := ch.dispatcherMethods(posix.IOException, posix.IOException)
	maps.Copy(methods, native.Methods{
		"init0()V":                           native.Nothing,
		"initIDs()J":                         pageSize,
		"allocationGranularity0()J":          pageSize,
		"maxDirectTransferSize0()I":          posix.Constant(sendfileLimit),
		"canTransferToFromOverlappedMap0()Z": posix.Answer(true),

		"size0(" + fdType + ")J":      func(c *native.Call) error { return onFile(ch, c, posix.Size) },
		"available0(" + fdType + ")I": ch.available,
		"isOther0(" + fdType + ")Z":   ch.isOther,
		"seek0(" + fdType + "J)J":     ch.seek,
		"truncate0(" + fdType + "J)I": ch.truncate,
		"force0(" + fdType + "Z)I":    ch.force,
		"setDirect0(" + fdType + ")I": func(c *native.Call) error { return onFile(ch, c, bypassCache) },
		"lock0(" + fdType + "ZJJZ)I":  ch.lock,
		"release0(" + fdType + "JJ)V": ch.unlock,

		"map0(IJJZ)J":               func(c *native.Call) error { return mapFile(c, ch.fds.Of(c, c.U.Get(c.This(), c.Own("fd")).Ref())) },
		"map0(" + fdType + "IJJZ)J": func(c *native.Call) error { return mapFile(c, ch.fds.Arg(c, 0)) },
		"unmap0(JJ)I":               unmap,

		"transferTo0(" + fdType + "JJ" + fdType + ")J":  func(c *native.Call) error { return ch.transferTo(c, 1) },
		"transferTo0(" + fdType + "JJ" + fdType + "Z)J": func(c *native.Call) error { return ch.transferTo(c, 0) },
		"transferFrom0(" + fdType + fdType + "JJZ)J":    ch.transferFrom,
	})
	return methods
}

// onFile returns the result of call on the first argument, for a call that waits for no more than a disk.
func onFile[T int | int64](ch *channels, c *native.Call, call func(fd int) (T, error)) error {
	fd := ch.fds.Arg(c, 0)
	result, err := posix.Get(c, func() (T, error) { return call(fd) })
	return posix.Return(c, result, posix.IOException(err))
}

func (ch *channels) stat(c *native.Call, i int) (unix.Stat_t, error) {
	fd := ch.fds.Arg(c, i)
	status, err := posix.Get(c, func() (unix.Stat_t, error) { return posix.Fstat(fd) })
	return status, posix.IOException(err)
}

// available is only an estimate, so a file that cannot give one has nothing.
func (ch *channels) available(c *native.Call) error {
	return onFile(ch, c, func(fd int) (int, error) {
		if n, err := posix.Available(fd); err == nil {
			return n, nil
		}
		return 0, nil
	})
}

func (ch *channels) isOther(c *native.Call) error {
	status, err := ch.stat(c, 0)
	if err != nil {
		return err
	}
	kind := posix.Type(status)
	return c.ReturnBool(kind != unix.S_IFREG && kind != unix.S_IFDIR && kind != unix.S_IFLNK)
}

// seek only reports the position if the new one is negative.
func (ch *channels) seek(c *native.Call) error {
	offset, whence := c.Long(1), unix.SEEK_SET
	if offset < 0 {
		offset, whence = 0, unix.SEEK_CUR
	}
	position, err := posix.Seek(c, ch.fds.Arg(c, 0), offset, whence)
	return posix.Return(c, position, posix.IOException(err))
}

func (ch *channels) truncate(c *native.Call) error {
	size := c.Long(1)
	return onFile(ch, c, func(fd int) (int, error) { return 0, unix.Ftruncate(fd, size) })
}

func (ch *channels) force(c *native.Call) error {
	flush := unix.Fdatasync
	if metadata := c.Bool(1); metadata {
		flush = unix.Fsync
	}
	return onFile(ch, c, func(fd int) (int, error) { return 0, flush(fd) })
}

// bypassCache turns on direct I/O, and returns the alignment that it needs.
func bypassCache(fd int) (int64, error) {
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	if err != nil {
		return 0, err
	}
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_SETFL, flags|unix.O_DIRECT); err != nil {
		return 0, err
	}
	var status unix.Statfs_t
	err = unix.Fstatfs(fd, &status)
	return status.Frsize, err
}

// setLock locks or unlocks the region whose position and size are the arguments i and i+1.
func (ch *channels) setLock(c *native.Call, command int, kind int16, i int) error {
	fd, region := ch.fds.Arg(c, 0), unix.Flock_t{Type: kind, Whence: unix.SEEK_SET, Start: c.Long(i), Len: c.Long(i + 1)}
	if region.Len == math.MaxInt64 {
		region.Len = 0 // to the end, however far the file grows
	}
	_, err := ch.interruptions.Call(c, func() (int, error) { return 0, unix.FcntlFlock(uintptr(fd), command, &region) })
	return err
}

func (ch *channels) lock(c *native.Call) error {
	const refused, locked, interrupted = -1, 0, 2
	command, kind := unix.F_SETLK, int16(unix.F_WRLCK)
	if wait := c.Bool(1); wait {
		command = unix.F_SETLKW
	}
	if shared := c.Bool(4); shared {
		kind = unix.F_RDLCK
	}
	switch err := ch.setLock(c, command, kind, 2); {
	case command == unix.F_SETLK && (err == unix.EAGAIN || err == unix.EACCES):
		return c.ReturnInt(refused)
	case err == unix.EINTR:
		return c.ReturnInt(interrupted)
	default:
		return posix.Return(c, locked, posix.IOException(err))
	}
}

func (ch *channels) unlock(c *native.Call) error {
	return posix.IOException(ch.setLock(c, unix.F_SETLK, unix.F_UNLCK, 1))
}

// transferTo takes a source, a position, a count and a destination, from the argument i on.
func (ch *channels) transferTo(c *native.Call, i int) error {
	src, position, count, dst := ch.fds.Arg(c, i), c.Long(i+1), int(c.Long(i+2)), ch.fds.Arg(c, i+3)
	return ch.transferInKernel(c, func() (int, error) { return unix.Sendfile(dst, src, &position, count) })
}

func (ch *channels) transferFrom(c *native.Call) error {
	src, dst, position, count := ch.fds.Arg(c, 0), ch.fds.Arg(c, 1), c.Long(2), int(c.Long(3))
	return ch.transferInKernel(c, func() (int, error) { return unix.CopyFileRange(src, nil, dst, &position, count, 0) })
}

// transferInKernel leaves the copying to Java if the kernel refuses this pair of files, as it does for appending.
func (ch *channels) transferInKernel(c *native.Call, call func() (int, error)) error {
	n, err := ch.interruptions.Call(c, call)
	switch err {
	case unix.EINVAL, unix.EBADF, unix.EXDEV, unix.ETXTBSY, unix.EOPNOTSUPP, unix.ENOSYS:
		return c.ReturnLong(statusUnsupportedCase)
	}
	return returnStatus(c, n, err, posix.IOException)
}

func (ch *channels) fileKeyMethods() native.Methods {
	return native.Methods{
		"init(" + fdType + ")V": func(c *native.Call) error {
			status, err := ch.stat(c, 1)
			c.U.Set(c.This(), c.Own("st_dev"), heap.Value(status.Dev))
			c.U.Set(c.This(), c.Own("st_ino"), heap.Value(status.Ino))
			return err
		},
		"init(" + fdType + "[J)V": func(c *native.Call) error {
			status, err := ch.stat(c, 0)
			copy(heap.Elements[uint64](c.Heap, c.Ref(1)), []uint64{status.Dev, status.Ino})
			return err
		},
	}
}
