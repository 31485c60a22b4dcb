// sun.nio.ch.Net: socket options and multicast groups.

package nio

import (
	"encoding/binary"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

func (s *sockets) optionMethods() native.Methods {
	return native.Methods{
		"isReusePortAvailable0()Z":            func(c *native.Call) error { return c.ReturnBool(socket.ReusePort.Supported()) },
		"getIntOption0(" + fdType + "ZII)I":   s.getOption,
		"setIntOption0(" + fdType + "ZIIIZ)V": s.setOption,

		"joinOrDrop4(Z" + fdType + "III)I":       s.changeGroup(membership4, socket.Membership.Join),
		"joinOrDrop6(Z" + fdType + "[BI[B)I":     s.changeGroup(membership6, socket.Membership.Join),
		"blockOrUnblock4(Z" + fdType + "III)I":   s.changeGroup(membership4, socket.Membership.Block),
		"blockOrUnblock6(Z" + fdType + "[BI[B)I": s.changeGroup(membership6, socket.Membership.Block),

		"setInterface4(" + fdType + "I)V": func(c *native.Call) error {
			return socket.Exception(socket.SetMulticastSource(s.fds.Arg(c, 0), socket.IPv4(c.Int(1))))
		},
		"getInterface4(" + fdType + ")I": func(c *native.Call) error {
			address, err := socket.MulticastSource(s.fds.Arg(c, 0))
			return posix.Return(c, int32(binary.BigEndian.Uint32(address.AsSlice())), socket.Exception(err))
		},
		"setInterface6(" + fdType + "I)V": func(c *native.Call) error {
			return socket.Exception(socket.MulticastInterface.Set(s.fds.Arg(c, 0), posix.Int(c, 1)))
		},
		"getInterface6(" + fdType + ")I": func(c *native.Call) error {
			index, err := socket.MulticastInterface.Get(s.fds.Arg(c, 0))
			return posix.Return(c, index, socket.Exception(err))
		},
	}
}

func optionArg(c *native.Call) socket.Option {
	return socket.Option{Level: posix.Int(c, 2), Name: posix.Int(c, 3)}
}

func (s *sockets) getOption(c *native.Call) error {
	value, err := optionArg(c).Get(s.fds.Arg(c, 0))
	return posix.Return(c, value, posix.Exception(socket.SocketException, err))
}

func (s *sockets) setOption(c *native.Call) error {
	return posix.Exception(socket.SocketException, optionArg(c).Set(s.fds.Arg(c, 0), posix.Int(c, 4)))
}

func membership4(c *native.Call) socket.Membership {
	m := socket.Membership{Group: socket.IPv4(c.Int(2)), Interface: socket.IPv4(c.Int(3))}
	if source := c.Int(4); source != 0 {
		m.Source = socket.IPv4(source)
	}
	return m
}

func membership6(c *native.Call) socket.Membership {
	return socket.Membership{Group: socket.AddrOf(c, c.Ref(2)), Index: posix.Int(c, 3), Source: socket.AddrOf(c, c.Ref(4))}
}

// changeGroup returns a native that makes a change, or undoes it if its first argument is false.
func (s *sockets) changeGroup(membership func(*native.Call) socket.Membership, change func(socket.Membership, int, bool) error) native.Func {
	return func(c *native.Call) error {
		err := change(membership(c), s.fds.Arg(c, 1), c.Bool(0))
		if c.Bool(0) && (err == unix.ENOPROTOOPT || err == unix.EOPNOTSUPP) {
			return c.ReturnInt(statusUnavailable)
		}
		return posix.Return(c, 0, socket.Exception(err))
	}
}
