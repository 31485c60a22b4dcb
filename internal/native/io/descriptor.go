// FileDescriptor, and the cleaner of those that nobody closed.

package io

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/throw"
)

// files is what the natives of open files share.
type files struct {
	descriptors posix.Descriptors
	appending   *posix.Field
	buffers     posix.Buffers
}

func (f *files) descriptorMethods() native.Methods {
	return native.Methods{
		"getHandle(I)J": posix.Constant(-1), // only Windows has handles
		"getAppend(I)Z": getAppend,
		"close0()V":     f.close,
		"sync()V":       f.sync,
		"sync0()V":      f.sync,
	}
}

func getAppend(c *native.Call) error {
	flags, err := unix.FcntlInt(uintptr(c.Resources.Real(posix.Int(c, 0))), unix.F_GETFL, 0)
	return c.ReturnBool(err == nil && flags&unix.O_APPEND != 0)
}

func (f *files) sync(c *native.Call) error {
	fd := f.descriptors.Arg(c, 0)
	if posix.Do(c, func() error { return unix.Fsync(fd) }) != nil {
		return throw.New("java/io/SyncFailedException", "sync failed")
	}
	return nil
}

func (f *files) close(c *native.Call) error {
	fd := f.descriptors.Arg(c, 0)
	if fd == posix.Closed {
		return nil
	}
	f.descriptors.Set(c, c.This(), posix.Closed)
	if fd > unix.Stderr {
		return posix.IOException(posix.Close(c, fd))
	}
	return posix.IOException(posix.Silence(c, fd))
}

func cleanableMethods() native.Methods {
	return native.Methods{"cleanupClose0(IJ)V": func(c *native.Call) error {
		if fd := posix.Int(c, 0); fd != posix.Closed {
			return posix.IOException(posix.Close(c, fd))
		}
		return nil
	}}
}
