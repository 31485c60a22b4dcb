// Files mapped into memory.

package nio

import (
	"slices"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// mapFile takes a mode, a position, a length and whether the file is persistent memory, from the argument 1 on.
func mapFile(c *native.Call, fd int) error {
	const readOnly, private = 0, 2
	mode, position, length, persistent := c.Int(1), c.Long(2), c.Long(3), c.Bool(4)
	var protection, flags int64 = unix.PROT_READ | unix.PROT_WRITE, unix.MAP_SHARED
	switch mode {
	case readOnly:
		protection = unix.PROT_READ
	case private:
		flags = unix.MAP_PRIVATE
	}
	if persistent {
		flags |= unix.MAP_SYNC | unix.MAP_SHARED_VALIDATE
	}
	address, err := posix.Get(c, func() (int, error) {
		return posix.Syscall(unix.SYS_MMAP, 0, length, protection, flags, int64(fd), position)
	})
	switch {
	case err == nil:
		c.Resources.OwnMapping(mmap.Range{Start: mmap.Addr(address), Size: uintptr(length)})
	case persistent && err == unix.ENOTSUP:
		return throw.New(throw.IOException, "map with mode MAP_SYNC unsupported")
	case err == unix.ENOMEM: // Java then collects, to unmap dead buffers, and tries again
		return throw.New(throw.OutOfMemoryError, "Map failed")
	}
	return posix.Return(c, address, posix.IOException(err))
}

// onMapping makes a system call on the memory whose address and length are the arguments i and i+1.
func onMapping(c *native.Call, i int, number uintptr, option int64) error {
	address, length := c.Long(i), c.Long(i+1)
	_, err := posix.Get(c, func() (int, error) { return posix.Syscall(number, address, length, option) })
	return err
}

func unmap(c *native.Call) error {
	c.Resources.DisownMapping(mmap.Addr(c.Long(0)))
	return posix.Return(c, 0, posix.IOException(onMapping(c, 0, unix.SYS_MUNMAP, 0)))
}

func mappedMemoryMethods() native.Methods {
	operation := func(i int, number uintptr, option int64, name string) native.Func {
		return func(c *native.Call) error {
			return posix.ExceptionIn(throw.IOException, onMapping(c, i, number, option), name+" failed")
		}
	}
	return native.Methods{
		"isLoaded0(JJJ)Z":           isLoaded,
		"load0(JJ)V":                operation(0, unix.SYS_MADVISE, unix.MADV_WILLNEED, "madvise with advise MADV_WILLNEED"),
		"unload0(JJ)V":              operation(0, unix.SYS_MADVISE, unix.MADV_DONTNEED, "madvise with advise MADV_DONTNEED"),
		"force0(" + fdType + "JJ)V": operation(1, unix.SYS_MSYNC, unix.MS_SYNC, "msync with parameter MS_SYNC"),
	}
}

func isLoaded(c *native.Call) error {
	pageSize := int64(unix.Getpagesize())
	address, length := c.Long(0), c.Long(1)
	pages := make([]byte, (length+pageSize-1)/pageSize)
	if err := posix.Do(c, func() error { return posix.Mincore(address, length, pages) }); err != nil {
		return posix.IOException(err)
	}
	return c.ReturnBool(!slices.ContainsFunc(pages, func(page byte) bool { return page&1 == 0 }))
}
