// PlainSocketImpl and its streams: the legacy TCP sockets.

package net

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (l *legacy) streamMethods() native.Methods {
	return native.Methods{
		"initProto()V":      func(c *native.Call) error { return posix.IOException(l.interruptions.Enable(c)) },
		"socketCreate(ZZ)V": func(c *native.Call) error { return impl{l, c}.createStream() },
		"socketClose0(Z)V":  func(c *native.Call) error { return impl{l, c}.close(c.Bool(1)) },

		"socketBind(" + inetType + "I)V":       l.on(impl.bindStream),
		"socketConnect(" + inetType + "II)V":   l.on(impl.connectStream),
		"socketAccept(Ljava/net/SocketImpl;)V": l.on(impl.accept),
		"socketListen(I)V":                     l.on(func(s impl, fd int) error { return failed("Listen")(unix.Listen(fd, posix.Int(s.c, 1))) }),
		"socketShutdown(I)V":                   l.on(impl.shutdown),
		"socketAvailable()I":                   l.on(impl.available),
		"socketSendUrgentData(I)V":             l.on(impl.sendUrgent),

		"socketSetOption0(IZLjava/lang/Object;)V": l.on(impl.setStreamOption),
		"socketGetOption(ILjava/lang/Object;)I":   l.on(impl.getStreamOption),
	}
}

func (s impl) createStream() error {
	switch stream, server := s.c.Bool(1), s.c.Bool(2); {
	case !stream:
		return s.create(unix.SOCK_DGRAM)
	case server:
		return s.create(unix.SOCK_STREAM, socket.Setting{Option: socket.ReuseAddress, Value: 1})
	}
	return s.create(unix.SOCK_STREAM)
}

func (s impl) bindStream(fd int) error {
	s.c.U.Set(s.c.This(), s.field("address"), s.c.Arg(1))
	return s.bind(fd, s.c.Ref(1), s.c.Int(2), "localport")
}

func (s impl) connectStream(fd int) error {
	c := s.c
	remote, err := s.address(c.Ref(1), c.Int(2))
	if err != nil {
		return err
	}
	// Asking again tells how the first attempt has turned out.
	if _, err := s.retry(c, wait{s.fd, unix.POLLOUT, c.Int(3), "connect", connectException}, func(fd int) (int, error) {
		if err := socket.Connect(fd, remote); err != unix.EINPROGRESS && err != unix.EALREADY {
			return 0, err
		}
		return 0, unix.EAGAIN
	}); err != nil {
		return err
	}
	c.U.Set(c.This(), s.field("address"), c.Arg(1))
	s.setInt("port", posix.Int(c, 2))
	return s.recordPort(fd, "localport")
}

func connectException(err error) error {
	if err == unix.ECONNREFUSED || err == unix.ETIMEDOUT {
		return posix.ExceptionIn(socket.ConnectException, err, posix.Strerror(err))
	}
	return failed("connect")(err)
}

func (s impl) accept(int) error {
	c := s.c
	var remote socket.Address
	fd, host := posix.Closed, heap.Null
	_, err := s.retry(c, wait{s.fd, unix.POLLIN, s.get("timeout").Int(), "Accept", failed("Accept")}, func(listener int) (_ int, err error) {
		remote, fd, err = socket.Accept(listener)
		return 0, err
	})
	if err == nil {
		host, err = socket.NewInetAddress(c, "", remote.IP())
	}
	if err != nil {
		if fd != posix.Closed { // the listener may have been closed just as a connection came
			posix.Release(fd)
		}
		return err
	}
	accepted := c.Ref(1)
	c.U.Set(accepted, s.field("address"), heap.RefValue(host))
	c.U.Set(accepted, s.field("port"), heap.IntValue(int32(remote.Port())))
	c.U.Set(accepted, s.field("localport"), s.get("localport"))
	return s.adopt(c.U.Get(accepted, s.field("fd")).Ref(), fd)
}

func (s impl) shutdown(fd int) error {
	return socket.Shutdown(fd, posix.Int(s.c, 1))
}

func (s impl) sendUrgent(int) error {
	data := []byte{byte(s.c.Int(1))}
	_, err := s.retry(s.c, wait{fd: s.fd, events: unix.POLLOUT, translate: posix.IOException}, func(fd int) (int, error) {
		return len(data), unix.Send(fd, data, unix.MSG_OOB)
	})
	return err
}

func readException(err error) error {
	if err == unix.ECONNRESET || err == unix.EPIPE {
		return throw.New(socket.ConnectionResetException, "Connection reset")
	}
	return posix.ExceptionIn(socket.SocketException, err, "Read failed")
}

func (l *legacy) read(c *native.Call) error {
	w := wait{func() int { return l.fds.Arg(c, 1) }, unix.POLLIN, c.Int(5), "Read", readException}
	loan, err := l.buffers.ForRead(c, 2)
	if loan.Bytes == nil {
		return posix.Return(c, 0, err)
	}
	defer l.buffers.Return(loan)
	n, err := l.retry(c, w, func(fd int) (int, error) { return unix.Read(fd, loan.Bytes) })
	return loan.Deliver(c, 2, n, err)
}

func (l *legacy) write(c *native.Call) error {
	w := wait{fd: func() int { return l.fds.Arg(c, 1) }, events: unix.POLLOUT, translate: failed("Write")}
	loan, err := l.buffers.ForWrite(c, 2)
	if loan.Bytes == nil {
		return err
	}
	defer l.buffers.Return(loan)
	for data := loan.Bytes; len(data) > 0; {
		n, err := l.retry(c, w, func(fd int) (int, error) { return unix.Write(fd, data) })
		if err != nil {
			return err
		}
		data = data[n:]
	}
	return nil
}
