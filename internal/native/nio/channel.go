// What all channels share: status codes, reading and writing, interruption and closing.

package nio

import (
	"cmp"
	"maps"
	"math"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/mmap"
)

const fdType = "Ljava/io/FileDescriptor;"

// The codes of sun.nio.ch.IOStatus.
const (
	statusEOF             = -1
	statusUnavailable     = -2
	statusInterrupted     = -3
	statusUnsupportedCase = -6
)

// channels holds the state of the natives of sun.nio.ch.
type channels struct {
	fds           posix.Descriptors
	interruptions posix.Interruptions
}

// A translator turns the error of a system call into an exception, and nil into nil.
type translator func(error) error

// returnStatus returns the outcome of a system call as a count, a status code or an exception.
func returnStatus(c *native.Call, n int, err error, translate translator) error {
	switch err {
	case unix.EAGAIN:
		return c.ReturnLong(statusUnavailable)
	case unix.EINTR:
		return c.ReturnLong(statusInterrupted)
	}
	return posix.Return(c, n, translate(err))
}

// attempt makes a call that closing the channel may interrupt, and returns its status.
func (ch *channels) attempt(c *native.Call, translate translator, call func() (int, error)) error {
	n, err := ch.interruptions.Call(c, call)
	return returnStatus(c, n, err, translate)
}

// transferMethods returns the natives that move bytes between a descriptor and native memory.
// For readv and writev, the address and the length are those of an array of struct iovec.
func (ch *channels) transferMethods(readError, writeError translator) native.Methods {
	transfer := func(number uintptr, nothing int, translate translator) native.Func {
		return func(c *native.Call) error {
			var position int64
			if number == unix.SYS_PREAD64 || number == unix.SYS_PWRITE64 {
				position = c.Long(3)
			}
			n, err := posix.Transfer(c, number, ch.fds.Arg(c, 0), mmap.Addr(c.Long(1)), posix.Int(c, 2), position)
			return returnStatus(c, cmp.Or(n, nothing), err, translate)
		}
	}
	return native.Methods{
		"read0(" + fdType + "JI)I":    transfer(unix.SYS_READ, statusEOF, readError),
		"pread0(" + fdType + "JIJ)I":  transfer(unix.SYS_PREAD64, statusEOF, readError),
		"readv0(" + fdType + "JI)J":   transfer(unix.SYS_READV, statusEOF, readError),
		"write0(" + fdType + "JI)I":   transfer(unix.SYS_WRITE, 0, writeError),
		"pwrite0(" + fdType + "JIJ)I": transfer(unix.SYS_PWRITE64, 0, writeError),
		"writev0(" + fdType + "JI)J":  transfer(unix.SYS_WRITEV, 0, writeError),
	}
}

// dispatcherMethods returns the natives of a subclass of NativeDispatcher.
func (ch *channels) dispatcherMethods(readError, writeError translator) native.Methods {
	methods := ch.transferMethods(readError, writeError)
	maps.Copy(methods, native.Methods{
		"init()V":                    func(c *native.Call) error { return posix.IOException(ch.interruptions.Enable(c)) },
		"preClose0(" + fdType + ")V": func(c *native.Call) error { return posix.IOException(ch.interruptions.PreClose(c, ch.fds.Arg(c, 0))) },
		"close0(" + fdType + ")V":    func(c *native.Call) error { return closeDescriptor(c, ch.fds.Arg(c, 0)) },
		"closeIntFD(I)V":             func(c *native.Call) error { return closeDescriptor(c, posix.Int(c, 0)) },
		"dup0(" + fdType + fdType + ")V": func(c *native.Call) error {
			return posix.IOException(posix.Replace(c, ch.fds.Arg(c, 1), ch.fds.Arg(c, 0)))
		},
	})
	return methods
}

func closeDescriptor(c *native.Call, fd int) error {
	if fd == posix.Closed {
		return nil
	}
	return posix.IOException(posix.Close(c, fd))
}

func (ch *channels) threadMethods() native.Methods {
	return posix.WithSuffix0(native.Methods{
		"init()V":    func(c *native.Call) error { return posix.IOException(ch.interruptions.Enable(c)) },
		"current()J": func(c *native.Call) error { return c.ReturnLong(posix.Token(c)) },
		"signal(J)V": func(c *native.Call) error { return posix.IOException(ch.interruptions.Signal(c.Long(0))) },
		// A signal is lost on a thread that is not in a call, so Java must close first and signal after.
		"supportPendingSignals()Z": posix.Answer(false),
	})
}

func (ch *channels) utilityMethods() native.Methods {
	const iovMax = 1024 // UIO_MAXIOV
	return native.Methods{
		"iovMax()I":    posix.Constant(iovMax),
		"writevMax()J": posix.Constant(math.MaxInt32),
		"fdLimit()I":   descriptorLimit,
		"makePipe(Z)J": makePipe,
		"write1(IB)I":  writeByte,
		"drain(I)Z":    drain,
		"drain1(I)I":   drainByte,

		"fdVal(" + fdType + ")I": func(c *native.Call) error { return posix.Return(c, ch.fds.Arg(c, 0), nil) },
		"setfdVal(" + fdType + "I)V": func(c *native.Call) error {
			ch.fds.Set(c, c.Ref(0), posix.Int(c, 1))
			return nil
		},
		"configureBlocking(" + fdType + "Z)V": func(c *native.Call) error {
			return posix.IOException(unix.SetNonblock(ch.fds.Arg(c, 0), !c.Bool(1)))
		},
		"randomBytes([B)Z": func(c *native.Call) error {
			bytes := heap.Elements[byte](c.Heap, c.Ref(0))
			n, err := unix.Getrandom(bytes, unix.GRND_NONBLOCK)
			return c.ReturnBool(err == nil && n == len(bytes))
		},
	}
}

func descriptorLimit(c *native.Call) error {
	var limit unix.Rlimit
	err := unix.Getrlimit(unix.RLIMIT_NOFILE, &limit)
	return posix.Return(c, int(min(limit.Max, math.MaxInt32)), posix.IOException(err))
}

// makePipe returns the reading end in the high half, and the writing end in the low.
func makePipe(c *native.Call) error {
	flags := unix.O_CLOEXEC
	if blocking := c.Bool(0); !blocking {
		flags |= unix.O_NONBLOCK
	}
	var ends [2]int
	err := unix.Pipe2(ends[:], flags)
	if err == nil {
		c.Resources.OwnAll(ends[:]...)
	}
	return posix.Return(c, ends[0]<<32|ends[1], posix.IOException(err))
}

func writeByte(c *native.Call) error {
	fd, data := posix.Int(c, 0), []byte{byte(c.Int(1))}
	n, err := posix.Get(c, func() (int, error) { return unix.Write(fd, data) })
	return returnStatus(c, n, err, posix.IOException)
}

// discard reads and drops up to size bytes. It returns 0 if a non-blocking descriptor has none.
func discard(c *native.Call, size int) (int, error) {
	fd, buffer := posix.Int(c, 0), [16]byte{}
	n, err := posix.Get(c, func() (int, error) { return unix.Read(fd, buffer[:size]) })
	if err == unix.EAGAIN {
		return 0, nil
	}
	return n, posix.IOException(err)
}

// drain empties a pipe or an event counter that was used for waking up, and reports whether it held anything.
func drain(c *native.Call) error {
	const size = 16
	for total := 0; ; {
		n, err := discard(c, size)
		if err != nil {
			return err
		}
		if total += n; n < size {
			return c.ReturnBool(total > 0)
		}
	}
}

func drainByte(c *native.Call) error {
	n, err := discard(c, 1)
	return posix.Return(c, n, err)
}
