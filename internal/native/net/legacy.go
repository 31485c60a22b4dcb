// What the legacy sockets share. JDK 17 uses them in place of channels under
// -Djdk.net.usePlainSocketImpl and -Djdk.net.usePlainDatagramSocketImpl; later JDKs have none.

package net

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/throw"
)

const fdType = "Ljava/io/FileDescriptor;"

// legacy keeps all its sockets non-blocking, and waits only in poll. Java does
// not know who waits for these sockets, so closing one must find and wake them.
type legacy struct {
	*network
	fds           posix.Descriptors
	buffers       posix.Buffers
	interruptions posix.Interruptions
	waiters       sync.Map // from the token of a thread to the descriptor that it waits for
}

func registerLegacy(r *native.Registry, n *network) {
	l := &legacy{network: n, fds: posix.NewDescriptors()}
	for _, className := range []string{"AbstractPlainSocketImpl", "AbstractPlainDatagramSocketImpl", "SocketCleanable", "SocketInputStream", "SocketOutputStream"} {
		r.Add("java/net/"+className, l.helperMethods)
	}
	r.Add("java/net/PlainSocketImpl", l.streamMethods)
	r.Add("java/net/PlainDatagramSocketImpl", l.datagramMethods)
}

func (l *legacy) helperMethods() native.Methods {
	return native.Methods{
		"init()V":                  native.Nothing,
		"isReusePortAvailable0()Z": func(c *native.Call) error { return c.ReturnBool(socket.ReusePort.Supported()) },
		"cleanupClose0(I)V":        func(c *native.Call) error { return posix.IOException(posix.Close(c, posix.Int(c, 0))) },

		"socketRead0(" + fdType + "[BIII)I": l.read,
		"socketWrite0(" + fdType + "[BII)V": l.write,
	}
}

// An impl is a call of a native whose receiver is a socket.
type impl struct {
	*legacy
	c *native.Call
}

// on returns a native that is given the receiver's descriptor, if that is open.
func (l *legacy) on(f func(s impl, fd int) error) native.Func {
	return func(c *native.Call) error {
		s := impl{l, c}
		if fd := s.fd(); fd != posix.Closed {
			return f(s, fd)
		}
		return errSocketClosed()
	}
}

func errSocketClosed() error { return throw.New(socket.SocketException, "Socket closed") }

// field returns a field that the native's class inherits, or nil.
func (s impl) field(name string) *class.Field {
	for c := s.c.Method.Class; c != nil; c = c.Super {
		if f := c.Field(name); f != nil {
			return f
		}
	}
	return nil
}

func (s impl) get(name string) heap.Value { return s.c.U.Get(s.c.This(), s.field(name)) }

func (s impl) setInt(name string, value int) {
	s.c.U.Set(s.c.This(), s.field(name), heap.IntValue(int32(value)))
}

// fd returns the receiver's descriptor, or posix.Closed once closing has begun.
func (s impl) fd() int {
	if s.field("closePending") != nil && s.get("closePending").Bool() {
		return posix.Closed
	}
	return s.fds.Of(s.c, s.get("fd").Ref())
}

func (s impl) create(kind int, settings ...socket.Setting) error {
	ipv6, err := s.hasIPv6(s.c)
	if err != nil {
		return err
	}
	fd, err := socket.Open(ipv6, kind, settings...)
	if err != nil {
		return socket.Exception(err)
	}
	return s.adopt(s.get("fd").Ref(), fd)
}

func (s impl) adopt(descriptor heap.Ref, fd int) error {
	s.c.Resources.OwnAll(fd)
	s.fds.Set(s.c, descriptor, fd)
	return socket.Exception(unix.SetNonblock(fd, true))
}

// address returns the socket address of a port on a host.
func (s impl) address(host heap.Ref, port int32) (socket.Address, error) {
	if host == heap.Null {
		return socket.Address{}, throw.NullPointer()
	}
	return s.inet.Of(s.c, host).For(s.isIPv6(), int(port))
}

// isIPv6 tells the family of the sockets that create has made.
func (s impl) isIPv6() bool { return *s.ipv6.Load() }

// bind binds the socket, and stores the port that it got in the named field.
func (s impl) bind(fd int, host heap.Ref, port int32, portField string) error {
	local, err := s.address(host, port)
	if err != nil {
		return err
	}
	if err := socket.Bind(fd, local); err != nil {
		return posix.ExceptionIn(socket.ExceptionClass(err), err, "Bind failed")
	}
	return s.recordPort(fd, portField)
}

func (s impl) recordPort(fd int, portField string) error {
	local, err := socket.Local(fd)
	s.setInt(portField, local.Port())
	return socket.Exception(err)
}

func (s impl) available(fd int) error {
	n, err := posix.Queued(fd)
	return posix.Return(s.c, n, socket.Exception(err))
}

// close wakes the threads that wait for the socket. If deferred, the last of them closes it again.
func (s impl) close(deferred bool) error {
	descriptor := s.get("fd").Ref()
	fd := s.fds.Of(s.c, descriptor)
	if fd == posix.Closed {
		return nil
	}
	if !deferred {
		s.fds.Set(s.c, descriptor, posix.Closed)
	}
	err := s.interruptions.PreClose(s.c, fd)
	for token, awaited := range s.waiters.Range {
		if err == nil && awaited == fd {
			err = s.interruptions.Signal(token.(int64))
		}
	}
	if !deferred {
		s.c.Resources.Disown(fd)
		posix.Release(fd)
	}
	return socket.Exception(err)
}

// A wait says what an operation waits for, and how it fails.
type wait struct {
	fd        func() int // asked again after each wait
	events    int16
	timeout   int32  // in milliseconds, or zero for none
	operation string // for the message of a timeout
	translate func(error) error
}

// retry makes call until it does not fail with EAGAIN, and waits in between. Its error is an exception.
func (l *legacy) retry(c *native.Call, w wait, call func(fd int) (int, error)) (int, error) {
	deadline := time.Now().Add(time.Duration(w.timeout) * time.Millisecond)
	for {
		fd := w.fd()
		if fd == posix.Closed {
			return 0, errSocketClosed()
		}
		n, err := call(fd)
		if w.fd() == posix.Closed {
			return 0, errSocketClosed()
		}
		if err != unix.EAGAIN {
			return n, w.translate(err)
		}
		remaining := int64(-1)
		if w.timeout > 0 {
			if remaining = millisecondsUntil(deadline); remaining == 0 {
				return 0, throw.New("java/net/SocketTimeoutException", w.operation+" timed out")
			}
		}
		l.waiters.Store(posix.Token(c), fd)
		_, err = l.interruptions.Call(c, func() (int, error) { return socket.Poll(fd, w.events, remaining) })
		l.waiters.Delete(posix.Token(c))
		if err != nil && err != unix.EINTR {
			return 0, socket.Exception(err)
		}
	}
}

// failed returns a translator of errors that says what failed.
func failed(operation string) func(error) error {
	return func(err error) error { return posix.ExceptionIn(socket.ExceptionClass(err), err, operation+" failed") }
}
