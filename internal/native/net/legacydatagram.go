// PlainDatagramSocketImpl: the legacy UDP sockets.

package net

import (
	"encoding/binary"
	"net/netip"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/throw"
)

const packetType = "Ljava/net/DatagramPacket;"

func (l *legacy) datagramMethods() native.Methods {
	broadcast := socket.Setting{Option: socket.Option{Level: unix.SOL_SOCKET, Name: unix.SO_BROADCAST}, Value: 1}
	return native.Methods{
		"init()V":                 func(c *native.Call) error { return posix.IOException(l.interruptions.Enable(c)) },
		"datagramSocketCreate()V": func(c *native.Call) error { return impl{l, c}.create(unix.SOCK_DGRAM, broadcast) },
		"datagramSocketClose()V":  func(c *native.Call) error { return impl{l, c}.close(false) },

		"bind0(I" + inetType + ")V":    l.on(func(s impl, fd int) error { return s.bind(fd, s.c.Ref(2), s.c.Int(1), "localPort") }),
		"connect0(" + inetType + "I)V": l.on(impl.connectDatagram),
		"disconnect0(I)V":              l.on(impl.disconnect),
		"dataAvailable()I":             l.on(impl.available),

		"send0(" + packetType + ")V":    l.on(impl.send),
		"receive0(" + packetType + ")V": l.on(func(s impl, _ int) error { return s.receive(0) }),
		"peekData(" + packetType + ")I": l.on(func(s impl, _ int) error { return s.receive(unix.MSG_PEEK) }),
		"peek(" + inetType + ")I":       l.on(impl.peekSender),

		"join(" + inetType + interfaceType + ")V":  l.on(func(s impl, fd int) error { return s.join(fd, true) }),
		"leave(" + inetType + interfaceType + ")V": l.on(func(s impl, fd int) error { return s.join(fd, false) }),

		"setTimeToLive(I)V": l.on(func(s impl, fd int) error { return s.setBoth(fd, multicastHops(), posix.Int(s.c, 1)) }),
		"setTTL(B)V":        l.on(func(s impl, fd int) error { return s.setBoth(fd, multicastHops(), int(uint8(s.c.Int(1)))) }),
		"getTimeToLive()I":  l.on(impl.timeToLive),
		"getTTL()B":         l.on(impl.timeToLive),

		"socketSetOption0(ILjava/lang/Object;)V": l.on(impl.setDatagramOption),
		"socketGetOption(I)Ljava/lang/Object;":   l.on(impl.getDatagramOption),
	}
}

func (s impl) connectDatagram(fd int) error {
	remote, err := s.address(s.c.Ref(1), s.c.Int(2))
	if err != nil {
		return err
	}
	return posix.ExceptionIn(socket.ConnectException, socket.Connect(fd, remote), "Connect failed")
}

// disconnect binds the socket again if need be, since Linux takes back a port that it chose.
func (s impl) disconnect(fd int) error {
	if err := socket.Connect(fd, socket.Nowhere()); err != nil {
		return socket.Exception(err)
	}
	local, err := socket.Local(fd)
	if err != nil || local.Port() != 0 {
		return socket.Exception(err)
	}
	if local, err = local.IP().For(s.isIPv6(), int(s.get("localPort").Int())); err != nil {
		return err
	}
	return socket.Exception(socket.Bind(fd, local))
}

// datagramException returns a translator of errors whose usual exception has the given class.
func datagramException(usual throw.Class) func(error) error {
	return func(err error) error {
		if err == unix.ECONNREFUSED {
			return throw.New(socket.PortUnreachableException, "ICMP Port Unreachable")
		}
		return posix.Exception(usual, err)
	}
}

// packet returns a field of the DatagramPacket that is the argument.
func (s impl) packet(name string) heap.Value { return posix.GetField(s.c, s.c.Ref(1), name) }

// payload returns the bytes of the packet, as far as the named field says.
func (s impl) payload(lengthField string) []byte {
	return heap.Elements[byte](s.c.Heap, s.packet("buf").Ref())[s.packet("offset").Int():][:s.packet(lengthField).Int()]
}

func (s impl) send(int) error {
	var target []byte
	if !s.get("connected").Bool() {
		remote, err := s.address(s.packet("address").Ref(), s.packet("port").Int())
		if err != nil {
			return err
		}
		target = remote.Bytes()
	}
	_, err := s.retry(s.c, wait{fd: s.fd, events: unix.POLLOUT, translate: datagramException(throw.IOException)}, func(fd int) (int, error) {
		return socket.SendTo(fd, s.payload("length"), target)
	})
	return err
}

// next waits for a datagram, and puts it in the memory that buffer returns.
func (s impl) next(flags int, buffer func() []byte) (sender socket.Address, n int, err error) {
	w := wait{s.fd, unix.POLLIN, s.get("timeout").Int(), "Receive", datagramException(socket.SocketException)}
	if flags == unix.MSG_PEEK {
		w.operation = "Peek"
	}
	n, err = s.retry(s.c, w, func(fd int) (n int, err error) {
		sender, n, err = socket.ReceiveFrom(fd, buffer(), flags)
		return n, err
	})
	return sender, n, err
}

// receive fills in the packet, and returns the sender's port.
func (s impl) receive(flags int) error {
	c := s.c
	sender, n, err := s.next(flags, func() []byte { return s.payload("bufLength") })
	if err != nil {
		return err
	}
	posix.SetField(c, c.Ref(1), "length", heap.IntValue(int32(n)))
	posix.SetField(c, c.Ref(1), "port", heap.IntValue(int32(sender.Port())))
	err = posix.SetNew(c, c.T.Hold(c.Ref(1)), "address", func() (heap.Ref, error) { return socket.NewInetAddress(c, "", sender.IP()) })
	return posix.Return(c, sender.Port(), err)
}

// peekSender stores an IPv4 sender in a blank InetAddress, and returns its port.
func (s impl) peekSender(int) error {
	sender, _, err := s.next(unix.MSG_PEEK, func() []byte { return nil })
	if err == nil && sender.IP().Is4() {
		holder := posix.GetField(s.c, s.c.Ref(1), "holder").Ref()
		posix.SetField(s.c, holder, "address", heap.Value(binary.BigEndian.Uint32(sender.IP().AsSlice())))
	}
	return posix.Return(s.c, sender.Port(), err)
}

// join uses the interface that the socket sends to groups from, unless it is given one.
func (s impl) join(fd int, join bool) (err error) {
	m := socket.Membership{Group: s.inet.Of(s.c, s.c.Ref(1)).Addr, Interface: netip.IPv4Unspecified()}
	switch chosen := s.c.Ref(2); {
	case chosen != heap.Null:
		m.Index = int(posix.GetField(s.c, chosen, "index").Int())
	case m.Group.Is4():
		m.Interface, err = socket.MulticastSource(fd)
	default:
		m.Index, err = socket.MulticastInterface.Get(fd)
	}
	if err == nil {
		err = m.Join(fd, join)
	}
	if err == unix.EADDRNOTAVAIL && !join {
		return throw.New(socket.SocketException, "Not a member of the multicast group")
	}
	return posix.Exception(socket.SocketException, err)
}

func (s impl) timeToLive(fd int) error {
	hops, err := multicastHops()[0].Get(fd)
	if s.c.Method.Name == "getTTL" {
		hops = int(int8(hops))
	}
	return posix.Return(s.c, hops, socket.Exception(err))
}
