// Datagram channels.

package nio

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/mmap"
)

// orPortUnreachable extends a translator to the way in which Linux reports that an earlier datagram found no one.
func orPortUnreachable(otherwise translator) translator {
	return func(err error) error {
		if err == unix.ECONNREFUSED {
			return throw.New(socket.PortUnreachableException, "")
		}
		return otherwise(err)
	}
}

func (s *sockets) datagramDispatcherMethods() native.Methods {
	translate := orPortUnreachable(posix.IOException)
	return s.dispatcherMethods(translate, translate)
}

func (s *sockets) datagramMethods() native.Methods {
	return native.Methods{
		"receive0(" + fdType + "JIJZ)I": s.receive,
		"send0(" + fdType + "JIJI)I":    s.send,
		"disconnect0(" + fdType + "Z)V": func(c *native.Call) error { return socket.Exception(socket.Connect(s.fds.Arg(c, 0), socket.Nowhere())) },
	}
}

func (s *sockets) receive(c *native.Call) error {
	fd, buffer, connected := s.fds.Arg(c, 0), posix.Memory(c, 1), c.Bool(4)
	senderOut := mmap.Slice[byte](mmap.Addr(c.Long(3)), unix.SizeofSockaddrInet6)
	return s.attempt(c, orPortUnreachable(socket.Exception), func() (int, error) {
		for {
			sender, n, err := socket.ReceiveFrom(fd, buffer, 0)
			if err == nil {
				copy(senderOut, sender.Bytes())
			}
			if connected || err != unix.ECONNREFUSED {
				return n, err
			}
		}
	})
}

func (s *sockets) send(c *native.Call) error {
	fd, data, target := s.fds.Arg(c, 0), posix.Memory(c, 1), posix.Memory(c, 3)
	return s.attempt(c, orPortUnreachable(socket.Exception), func() (int, error) { return socket.SendTo(fd, data, target) })
}

// addressLayoutMethods lets Java read and write socket addresses in native memory.
func addressLayoutMethods() native.Methods {
	return native.Methods{
		"AFINET()I":             posix.Constant(unix.AF_INET),
		"AFINET6()I":            posix.Constant(unix.AF_INET6),
		"sizeofSockAddr4()I":    posix.Constant(unix.SizeofSockaddrInet4),
		"sizeofSockAddr6()I":    posix.Constant(unix.SizeofSockaddrInet6),
		"sizeofFamily()I":       posix.Constant(socket.FamilySize),
		"offsetFamily()I":       posix.Constant(socket.FamilyOffset),
		"offsetSin4Port()I":     posix.Constant(socket.PortOffset),
		"offsetSin4Addr()I":     posix.Constant(socket.IPv4Offset),
		"offsetSin6Port()I":     posix.Constant(socket.PortOffset),
		"offsetSin6Addr()I":     posix.Constant(socket.IPv6Offset),
		"offsetSin6ScopeId()I":  posix.Constant(socket.ScopeOffset),
		"offsetSin6FlowInfo()I": posix.Constant(socket.FlowInfoOffset),
	}
}
