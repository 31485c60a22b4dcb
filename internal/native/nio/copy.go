// Copying the contents of one file to another, for Files.copy.

package nio

import (
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/mmap"
)

func copyMethods() native.Methods {
	return native.Methods{
		"transfer(IIJ)V":        copier(2),
		"directCopy0(IIJ)I":     copier(2),
		"bufferedCopy0(IIJIJ)V": copier(4),
		"posix_fadvise(IJJI)I": func(c *native.Call) error {
			fd, offset, length, advice := posix.Int(c, 0), c.Long(1), c.Long(2), posix.Int(c, 3)
			return returnErrno(c, posix.Do(c, func() error { return unix.Fadvise(fd, offset, length, advice) }))
		},
	}
}

// copier returns a native that copies to its first descriptor from its second. The argument
// cancelArg is zero, or the address of an int that Java sets to give up.
func copier(cancelArg int) native.Func {
	return func(c *native.Call) error {
		dst, src, cancel := posix.Int(c, 0), posix.Int(c, 1), mmap.Addr(c.Long(cancelArg))
		cancelled := func() bool { return cancel != 0 && mmap.At[atomic.Int32](cancel).Load() != 0 }
		return returnInt(c, func() (int, error) { return 0, copyFile(c, dst, src, cancelled) })
	}
}

// copyFile lets the kernel copy what it can, and reads and writes the rest. That covers
// files on different file systems, those of /proc that claim to be empty, and real errors.
func copyFile(c *native.Call, dst, src int, cancelled func() bool) error {
	const step = 8 << 20
	for !cancelled() {
		if n, err := unix.CopyFileRange(src, nil, dst, nil, step, 0); err != nil || n == 0 {
			break
		}
	}
	var buffer [32 << 10]byte
	for !cancelled() {
		n, err := unix.Read(src, buffer[:])
		if err != nil || n == 0 {
			return err
		}
		if err := posix.WriteAll(c, dst, buffer[:n]); err != nil {
			return err
		}
	}
	return unix.ECANCELED
}
