// sun.nio.ch.Net: making, connecting and waiting for Internet sockets.

package nio

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/throw"
)

const inetType = "Ljava/net/InetAddress;"

type sockets struct {
	*channels
	inet socket.InetAddresses
}

// netMethods leaves isIPv6Available0 to package net, so that channels and InetAddress get one answer.
func (s *sockets) netMethods() native.Methods {
	return native.Methods{
		"isExclusiveBindAvailable()I":               posix.Constant(-1),
		"shouldShutdownWriteBeforeClose0()Z":        posix.Answer(false),
		"shouldSetBothIPv4AndIPv6Options0()Z":       posix.Answer(true),
		"canIPv6SocketJoinIPv4Group0()Z":            posix.Answer(true),
		"canJoin6WithIPv4Group0()Z":                 posix.Answer(false),
		"canUseIPv6OptionsWithIPv4LocalAddress0()Z": posix.Answer(true),

		"pollinValue()S":   posix.Constant(unix.POLLIN),
		"polloutValue()S":  posix.Constant(unix.POLLOUT),
		"pollerrValue()S":  posix.Constant(unix.POLLERR),
		"pollhupValue()S":  posix.Constant(unix.POLLHUP),
		"pollnvalValue()S": posix.Constant(unix.POLLNVAL),
		"pollconnValue()S": posix.Constant(unix.POLLOUT),

		"socket0(ZZZZ)I": openSocket,
		"bind0(" + fdType + "ZZ" + inetType + "I)V":                     s.bind,
		"connect0(Z" + fdType + inetType + "I)I":                        s.connect,
		"accept(" + fdType + fdType + "[Ljava/net/InetSocketAddress;)I": s.acceptor(newInetSocketAddress),
		"listen(" + fdType + "I)V":                                      func(c *native.Call) error { return socket.Exception(unix.Listen(s.fds.Arg(c, 0), posix.Int(c, 1))) },
		"shutdown(" + fdType + "I)V":                                    s.shutdown,

		"localPort(" + fdType + ")I":                   s.describe(socket.Local, returnPort),
		"remotePort(" + fdType + ")I":                  s.describe(socket.Remote, returnPort),
		"localInetAddress(" + fdType + ")" + inetType:  s.describe(socket.Local, returnHost),
		"remoteInetAddress(" + fdType + ")" + inetType: s.describe(socket.Remote, returnHost),

		"poll(" + fdType + "IJ)I":       s.poll,
		"pollConnect(" + fdType + "J)Z": s.pollConnect,
		"available(" + fdType + ")I":    s.queued,
		"sendOOB(" + fdType + "B)I":     s.sendUrgent,
		"discardOOB(" + fdType + ")Z":   s.discardUrgent,
	}
}

func (s *sockets) streamMethods() native.Methods {
	return s.dispatcherMethods(func(err error) error {
		if err == unix.ECONNRESET {
			return throw.New(socket.ConnectionResetException, "Connection reset")
		}
		return posix.IOException(err)
	}, posix.IOException)
}

func asynchronousMethods() native.Methods {
	return native.Methods{"checkConnect(I)V": func(c *native.Call) error { return socket.Exception(socket.PendingError(posix.Int(c, 0))) }}
}

func openSocket(c *native.Call) error {
	ipv6, stream, reuse := c.Bool(0), c.Bool(1), c.Bool(2)
	kind := unix.SOCK_DGRAM
	if stream {
		kind = unix.SOCK_STREAM
	}
	var settings []socket.Setting
	if reuse {
		settings = append(settings, socket.Setting{Option: socket.ReuseAddress, Value: 1})
	}
	fd, err := c.Resources.Own(socket.Open(ipv6, kind, settings...))
	return posix.Return(c, fd, socket.Exception(err))
}

func (s *sockets) bind(c *native.Call) error {
	local, err := s.inet.Arg(c, 3, c.Bool(1))
	if err != nil {
		return err
	}
	return socket.Exception(socket.Bind(s.fds.Arg(c, 0), local))
}

func (s *sockets) connect(c *native.Call) error {
	remote, err := s.inet.Arg(c, 2, c.Bool(0))
	if err != nil {
		return err
	}
	return s.connectTo(c, s.fds.Arg(c, 1), remote)
}

// connectTo returns 1, or a status code if the connection is still being made.
func (s *sockets) connectTo(c *native.Call, fd int, remote socket.Address) error {
	switch _, err := s.interruptions.Call(c, func() (int, error) { return 0, socket.Connect(fd, remote) }); err {
	case unix.EINPROGRESS:
		return c.ReturnInt(statusUnavailable)
	case unix.EINTR:
		return c.ReturnInt(statusInterrupted)
	default: // EAGAIN too, since nothing is under way then
		return posix.Return(c, 1, socket.Exception(err))
	}
}

// acceptor returns a native that accepts on its first argument, puts the new socket in its
// second and the peer in the array that is its third, and returns 1 or a status code.
func (s *sockets) acceptor(newPeer func(*native.Call, socket.Address) (heap.Ref, error)) native.Func {
	return func(c *native.Call) error {
		listener := s.fds.Arg(c, 0)
		var remote socket.Address
		fd, err := s.interruptions.Call(c, func() (fd int, err error) {
			remote, fd, err = socket.Accept(listener)
			return fd, err
		})
		if err != nil {
			return returnStatus(c, fd, err, posix.IOException)
		}
		peer, err := newPeer(c, remote)
		if err != nil {
			posix.Release(fd)
			return err
		}
		c.Resources.OwnAll(fd)
		s.fds.Set(c, c.Ref(1), fd)
		c.Heap.SetElement(c.Ref(2), 0, peer)
		return c.ReturnInt(1)
	}
}

func newInetSocketAddress(c *native.Call, a socket.Address) (heap.Ref, error) {
	host, err := socket.NewInetAddress(c, "", a.IP())
	if err != nil {
		return heap.Null, err
	}
	return c.U.Construct(c.T, "java/net/InetSocketAddress", "("+inetType+"I)V", host, a.Port())
}

// shutdown is given a direction whose value is the kernel's.
func (s *sockets) shutdown(c *native.Call) error {
	return socket.Shutdown(s.fds.Arg(c, 0), posix.Int(c, 1))
}

// An addressPart returns a part of an address to Java.
type addressPart func(*native.Call, socket.Address) error

// describe returns a native that reports on one end of a socket.
func (s *sockets) describe(end func(fd int) (socket.Address, error), part addressPart) native.Func {
	return func(c *native.Call) error {
		a, err := end(s.fds.Arg(c, 0))
		if err != nil {
			return socket.Exception(err)
		}
		return part(c, a)
	}
}

func returnPort(c *native.Call, a socket.Address) error { return c.ReturnInt(int32(a.Port())) }
func returnPath(c *native.Call, a socket.Address) error { return posix.ReturnBytes(c, a.Path()) }

func returnHost(c *native.Call, a socket.Address) error {
	return c.ReturnNew(socket.NewInetAddress(c, "", a.IP()))
}

// await returns the events that occur on the first argument, or none if it is interrupted.
func (s *sockets) await(c *native.Call, events int16, timeout int64) (int, error) {
	fd := s.fds.Arg(c, 0)
	occurred, err := s.interruptions.Call(c, func() (int, error) { return socket.Poll(fd, events, timeout) })
	if err == unix.EINTR {
		return 0, nil
	}
	return occurred, socket.Exception(err)
}

func (s *sockets) poll(c *native.Call) error {
	occurred, err := s.await(c, int16(c.Int(1)), c.Long(2))
	return posix.Return(c, occurred, err)
}

func (s *sockets) pollConnect(c *native.Call) error {
	occurred, err := s.await(c, unix.POLLOUT, c.Long(1))
	if err != nil {
		return err
	}
	if occurred == 0 {
		return c.ReturnBool(false)
	}
	if err = socket.PendingError(s.fds.Arg(c, 0)); err == nil && occurred&unix.POLLHUP != 0 {
		err = unix.ENOTCONN
	}
	if err != nil {
		return socket.Exception(err)
	}
	return c.ReturnBool(true)
}

func (s *sockets) queued(c *native.Call) error {
	n, err := posix.Queued(s.fds.Arg(c, 0))
	return posix.Return(c, n, socket.Exception(err))
}

func (s *sockets) sendUrgent(c *native.Call) error {
	fd, data := s.fds.Arg(c, 0), []byte{byte(c.Int(1))}
	return s.attempt(c, posix.IOException, func() (int, error) { return len(data), unix.Send(fd, data, unix.MSG_OOB) })
}

// discardUrgent never waits: Linux holds one urgent byte at most, and fails if there is none.
func (s *sockets) discardUrgent(c *native.Call) error {
	_, n, err := socket.ReceiveFrom(s.fds.Arg(c, 0), make([]byte, 1), unix.MSG_OOB)
	if err != nil && err != unix.EAGAIN && err != unix.EINVAL {
		return posix.IOException(err)
	}
	return c.ReturnBool(n > 0)
}
