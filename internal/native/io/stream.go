// FileInputStream, FileOutputStream and RandomAccessFile.

package io

import (
	"io"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A stream has the natives of one of the three classes.
type stream struct {
	*files
	descriptor *posix.Field
}

func (s stream) inputMethods() native.Methods {
	return native.Methods{
		"open0(Ljava/lang/String;)V": func(c *native.Call) error { return s.open(c, unix.O_RDONLY) },
		"read0()I":                   s.readByte,
		"readBytes([BII)I":           s.readBytes,
		"length0()J":                 query(s, posix.Size),
		"position0()J":               s.position,
		"available0()I":              query(s, posix.Available),
		"skip0(J)J":                  s.skip,

		"isRegularFile0(Ljava/io/FileDescriptor;)Z": s.isRegularFile,
	}
}

func (s stream) outputMethods() native.Methods {
	return native.Methods{
		"open0(Ljava/lang/String;Z)V": s.openOutput,
		"write(IZ)V":                  s.writeByte,
		"writeBytes([BIIZ)V":          s.writeBytes,
	}
}

func (s stream) randomAccessMethods() native.Methods {
	return posix.WithSuffix0(native.Methods{
		"open(Ljava/lang/String;I)V": s.openRandomAccess,
		"read()I":                    s.readByte,
		"readBytes([BII)I":           s.readBytes,
		"write(I)V":                  s.writeByte,
		"writeBytes([BII)V":          s.writeBytes,
		"getFilePointer()J":          s.position,
		"seek(J)V":                   s.seek,
		"length()J":                  query(s, posix.Size),
		"setLength(J)V":              s.setLength,
	})
}

func (s stream) openOutput(c *native.Call) error {
	if appending := c.Bool(2); appending {
		return s.open(c, unix.O_WRONLY|unix.O_CREAT|unix.O_APPEND)
	}
	return s.open(c, unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC)
}

// The bits of a RandomAccessFile's mode.
const (
	modeReadWrite = 2
	modeSync      = 4
	modeDataSync  = 8
)

func (s stream) openRandomAccess(c *native.Call) error {
	const writable = unix.O_RDWR | unix.O_CREAT
	switch mode := c.Int(2); {
	case mode&modeReadWrite == 0:
		return s.open(c, unix.O_RDONLY)
	case mode&modeSync != 0:
		return s.open(c, writable|unix.O_SYNC)
	case mode&modeDataSync != 0:
		return s.open(c, writable|unix.O_DSYNC)
	}
	return s.open(c, writable)
}

func (s stream) open(c *native.Call, flags int) error {
	if err := c.NonNull(1); err != nil {
		return err
	}
	path := posix.Path(c, c.Ref(1))
	if trimmed := strings.TrimRight(path, "/"); trimmed != "" {
		path = trimmed
	}
	fd, err := posix.Get(c, func() (int, error) { return c.Resources.Own(openFile(path, flags)) })
	if err != nil {
		return throw.Newf("java/io/FileNotFoundException", "%s (%s)", path, posix.Strerror(err))
	}
	descriptor := s.descriptor.Get(c, c.This()).Ref()
	s.descriptors.Set(c, descriptor, fd)
	s.appending.Set(c, descriptor, heap.BoolValue(flags&unix.O_APPEND != 0))
	return nil
}

// openFile opens anything but a directory.
func openFile(path string, flags int) (int, error) {
	fd, err := unix.Open(path, flags|unix.O_CLOEXEC, 0o666)
	if err != nil {
		return posix.Closed, err
	}
	status, err := posix.Fstat(fd)
	if err == nil && posix.Type(status) == unix.S_IFDIR {
		err = unix.EISDIR
	}
	if err != nil {
		posix.Release(fd)
	}
	return fd, err
}

func (s stream) fd(c *native.Call) int {
	return s.descriptors.Of(c, s.descriptor.Get(c, c.This()).Ref())
}

func streamClosed() error { return throw.New(throw.IOException, "Stream Closed") }

// use runs call on the receiver's file, with the thread blocked. Its error is an exception.
func use[T any](s stream, c *native.Call, call func(fd int) (T, error)) (result T, err error) {
	fd := s.fd(c)
	if fd == posix.Closed {
		return result, streamClosed()
	}
	result, err = posix.Get(c, func() (T, error) { return call(fd) })
	return result, posix.IOException(err)
}

// query returns a native whose result is that of call on the receiver's file.
func query[T int | int64](s stream, call func(fd int) (T, error)) native.Func {
	return func(c *native.Call) error {
		result, err := use(s, c, call)
		return posix.Return(c, result, err)
	}
}

// exception words the error of a call on fd. The kernel refuses posix.Closed, so hot paths need not look first.
func exception(fd int, err error) error {
	if err != nil && fd == posix.Closed {
		return streamClosed()
	}
	return posix.IOException(err)
}

func (s stream) readByte(c *native.Call) error {
	var b [1]byte
	fd := s.fd(c)
	if n, err := posix.Read(c, fd, b[:]); n <= 0 {
		return posix.Return(c, -1, exception(fd, err))
	}
	return c.ReturnInt(int32(b[0]))
}

func (s stream) readBytes(c *native.Call) error {
	loan, err := s.buffers.ForRead(c, 1)
	if loan.Bytes == nil {
		return posix.Return(c, 0, err)
	}
	defer s.buffers.Return(loan)
	fd := s.fd(c)
	n, err := posix.Read(c, fd, loan.Bytes)
	return loan.Deliver(c, 1, n, exception(fd, err))
}

func (s stream) writeByte(c *native.Call) error {
	fd, b := s.fd(c), byte(c.Int(1))
	if w := c.Resources.Writer(fd); w != nil {
		return writeToHost(c, w, []byte{b})
	}
	return exception(fd, posix.Write(c, fd, []byte{b}))
}

func (s stream) writeBytes(c *native.Call) error {
	loan, err := s.buffers.ForWrite(c, 1)
	if loan.Bytes == nil {
		return err
	}
	defer s.buffers.Return(loan)
	fd := s.fd(c)
	if w := c.Resources.Writer(fd); w != nil {
		return writeToHost(c, w, loan.Bytes)
	}
	return exception(fd, posix.Write(c, fd, loan.Bytes))
}

func writeToHost(c *native.Call, w io.Writer, data []byte) error {
	_, err := posix.Get(c, func() (int, error) { return w.Write(data) })
	return posix.IOException(err)
}

// skip returns how far the position has moved, since a device may accept a seek and ignore it.
func (s stream) skip(c *native.Call) error {
	distance := c.Long(1)
	moved, err := use(s, c, func(fd int) (int64, error) {
		from, err := posix.Position(fd)
		if err != nil {
			return 0, err
		}
		to, err := unix.Seek(fd, distance, unix.SEEK_CUR)
		return to - from, err
	})
	return posix.Return(c, moved, err)
}

func (s stream) position(c *native.Call) error {
	fd := s.fd(c)
	position, err := posix.Seek(c, fd, 0, unix.SEEK_CUR)
	return posix.Return(c, position, exception(fd, err))
}

func (s stream) seek(c *native.Call) error {
	fd := s.fd(c)
	_, err := posix.Seek(c, fd, c.Long(1), unix.SEEK_SET)
	return exception(fd, err)
}

func (s stream) setLength(c *native.Call) error {
	length := c.Long(1)
	_, err := use(s, c, func(fd int) (int64, error) {
		position, err := posix.Position(fd)
		if err != nil {
			return 0, err
		}
		if err := unix.Ftruncate(fd, length); err != nil || position <= length {
			return position, err
		}
		return unix.Seek(fd, 0, unix.SEEK_END)
	})
	return err
}

func (s stream) isRegularFile(c *native.Call) error {
	status, err := use(s, c, posix.Fstat)
	return c.ReturnBool(err == nil && posix.Type(status) == unix.S_IFREG)
}
