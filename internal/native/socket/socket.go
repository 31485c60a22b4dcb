// Package socket holds what the natives of java.net and of channels share:
// socket addresses in the kernel's form and in Java's, options, and exceptions.
package socket

import (
	"math"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/throw"
)

// The exceptions of sockets.
const (
	SocketException          throw.Class = "java/net/SocketException"
	BindException            throw.Class = "java/net/BindException"
	ConnectException         throw.Class = "java/net/ConnectException"
	NoRouteToHostException   throw.Class = "java/net/NoRouteToHostException"
	ProtocolException        throw.Class = "java/net/ProtocolException"
	PortUnreachableException throw.Class = "java/net/PortUnreachableException"
	ConnectionResetException throw.Class = "sun/net/ConnectionResetException"
)

// ExceptionClass returns the class of exception that stands for an error in binding or connecting.
func ExceptionClass(err error) throw.Class {
	switch err {
	case unix.EPROTO:
		return ProtocolException
	case unix.ECONNREFUSED, unix.ETIMEDOUT, unix.ENOTCONN:
		return ConnectException
	case unix.EHOSTUNREACH:
		return NoRouteToHostException
	case unix.EADDRINUSE, unix.EADDRNOTAVAIL, unix.EACCES:
		return BindException
	}
	return SocketException
}

// Exception describes the exception for the error of a call on a socket. It returns nil for nil.
func Exception(err error) error { return posix.Exception(ExceptionClass(err), err) }

// Family returns AF_INET6 or AF_INET.
func Family(ipv6 bool) int {
	if ipv6 {
		return unix.AF_INET6
	}
	return unix.AF_INET
}

// Open returns an Internet socket as Java expects it: one for IPv6 serves IPv4
// too, and one for datagrams hears only the groups that it has joined itself.
func Open(ipv6 bool, kind int, more ...Setting) (int, error) {
	fd, err := unix.Socket(Family(ipv6), kind|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return posix.Closed, err
	}
	var settings []Setting
	if ipv6 {
		settings = append(settings, Setting{Option{unix.IPPROTO_IPV6, unix.IPV6_V6ONLY}, 0})
	}
	if kind == unix.SOCK_DGRAM {
		settings = append(settings, Setting{Option{unix.IPPROTO_IP, unix.IP_MULTICAST_ALL}, 0})
	}
	if kind == unix.SOCK_DGRAM && ipv6 {
		settings = append(settings, Setting{Option{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_ALL}, 0}, Setting{MulticastHops, 1})
	}
	for _, s := range append(settings, more...) {
		if err := s.Set(fd, s.Value); err != nil && err != unix.ENOPROTOOPT { // older kernels lack the multicast ones
			posix.Release(fd)
			return posix.Closed, err
		}
	}
	return fd, nil
}

// Poll waits for events on fd, for a number of milliseconds or, if that is negative, for ever.
// It returns the events that occurred.
func Poll(fd int, events int16, timeout int64) (int, error) {
	fds := []unix.PollFd{{Fd: int32(fd), Events: events}}
	_, err := unix.Poll(fds, int(min(max(timeout, -1), math.MaxInt32)))
	return int(fds[0].Revents), err
}

// Shutdown ends one or both directions of a connection, unless it has ended already. Its error is an exception.
func Shutdown(fd, direction int) error {
	if err := unix.Shutdown(fd, direction); err != unix.ENOTCONN {
		return Exception(err)
	}
	return nil
}

// PendingError returns the outcome of a connection attempt that has ended in the background.
func PendingError(fd int) error {
	errno, err := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_ERROR)
	if err == nil && errno != 0 {
		return unix.Errno(errno)
	}
	return err
}
