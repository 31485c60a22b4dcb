// Reading and writing, which programs do in small pieces by the million.
//
// Every frame that is open during a system call costs a mispredicted return, where the kernel guards against
// speculation. Twenty of them take longer than a short write does, so these functions take no callbacks.

package posix

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/mmap"
)

// Read is Get for one read(2).
func Read(c *native.Call, fd int, buffer []byte) (int, error) {
	block(c)
	defer unblock(c)
	for {
		n, _, errno := syscall.Syscall(unix.SYS_READ, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(buffer))), uintptr(len(buffer)))
		if !isRestarted(c, errno) {
			return int(n), failure(errno)
		}
	}
}

// Write is Do for WriteAll.
func Write(c *native.Call, fd int, data []byte) error {
	block(c)
	defer unblock(c)
	return WriteAll(c, fd, data)
}

// WriteAll writes all of data, however many calls that takes. c may be nil.
func WriteAll(c *native.Call, fd int, data []byte) error {
	for len(data) > 0 {
		n, _, errno := syscall.Syscall(unix.SYS_WRITE, uintptr(fd), uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)))
		if errno == 0 {
			data = data[n:]
		} else if !isRestarted(c, errno) {
			return errno
		}
	}
	return nil
}

// Seek is Get for lseek(2), which is never interrupted.
func Seek(c *native.Call, fd int, offset int64, whence int) (int64, error) {
	c.T.Block()
	position, _, errno := syscall.Syscall(unix.SYS_LSEEK, uintptr(fd), uintptr(offset), uintptr(whence))
	c.T.Unblock()
	return int64(position), failure(errno)
}

// Transfer makes a channel's read, write, readv, writev, pread64 or pwrite64, on memory outside both heaps.
// It is an Interruptions.Call, unless it has a position: a file that can seek waits for no more than a disk.
func Transfer(c *native.Call, number uintptr, fd int, address mmap.Addr, length int, position int64) (int, error) {
	if number == unix.SYS_PREAD64 || number == unix.SYS_PWRITE64 {
		block(c)
		defer unblock(c)
	} else {
		c.T.EnterKernel()
		defer c.T.LeaveKernel()
	}
	n, _, errno := syscall.Syscall6(number, uintptr(fd), uintptr(address), uintptr(length), uintptr(position), 0, 0)
	switch {
	case errno != 0:
		return -1, errno
	case number == unix.SYS_WRITE:
		return finishWrite(c, fd, []iovec{{address, length}}, int(n)), nil
	case number == unix.SYS_WRITEV:
		return finishWrite(c, fd, mmap.Slice[iovec](address, length), int(n)), nil
	}
	return int(n), nil
}

// An iovec is the kernel's, for memory that Go does not manage.
type iovec struct {
	start  mmap.Addr
	length int
}

// finishWrite goes on with a blocking write that has ended after so many bytes, and returns the total. Any handler of a
// signal cuts a write short, and Go has one even for SIGCHLD. Java expects that only of a channel that is being closed,
// where the next try fails. An error is left for the next write to meet.
func finishWrite(c *native.Call, fd int, pieces []iovec, written int) int {
	before := 0 // the piece
	for _, piece := range pieces {
		for done := written - before; done < piece.length; done = written - before {
			if c.T.IsStopping() || !isBlocking(fd) {
				return written
			}
			n, err := unix.Write(fd, mmap.Slice[byte](piece.start, piece.length)[done:])
			if err != nil || n == 0 {
				return written
			}
			written += n
		}
		before += piece.length
	}
	return written
}

func isBlocking(fd int) bool {
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	return err == nil && flags&unix.O_NONBLOCK == 0
}
