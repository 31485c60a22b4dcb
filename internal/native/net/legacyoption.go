// The options of legacy sockets, which Java names by the constants of java.net.SocketOptions.

package net

import (
	"cmp"
	"net/netip"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/throw"
)

const (
	tcpNoDelay         = 0x1
	ipTypeOfService    = 0x3
	soReuseAddress     = 0x4
	soKeepAlive        = 0x8
	soReusePort        = 0xe
	soBindAddress      = 0xf
	ipMulticastAddress = 0x10
	ipMulticastNoLoop  = 0x12
	ipMulticastLink    = 0x1f
	soBroadcast        = 0x20
	soLinger           = 0x80
	soSendBuffer       = 0x1001
	soReceiveBuffer    = 0x1002
	soUrgentInline     = 0x1003
	soTimeout          = 0x1006
)

// A twin is an option in its general or IPv4 form, and then in its IPv6 form if it has one.
type twin []socket.Option

func multicastHops() twin {
	return twin{{Level: unix.IPPROTO_IP, Name: unix.IP_MULTICAST_TTL}, socket.MulticastHops}
}

func (s impl) setBoth(fd int, options twin, value int) error {
	if !s.isIPv6() {
		options = options[:1]
	}
	for _, option := range options {
		value := value
		if option == socket.TypeOfService {
			value &^= 1 // RFC 1349 reserves this bit, which channels leave to congestion notification
		}
		if err := option.Set(fd, value); err != nil {
			return posix.ExceptionIn(socket.SocketException, err, "Error setting socket option")
		}
	}
	return nil
}

// option returns the option that the first argument names, and whether Java takes it for a number or a switch.
func (s impl) option() (options twin, kind classfile.Kind, err error) {
	general := func(name int) twin { return twin{{Level: unix.SOL_SOCKET, Name: name}} }
	if number := map[int32]twin{
		soLinger: {socket.Linger}, soSendBuffer: {socket.SendBuffer}, soReceiveBuffer: {socket.ReceiveBuffer},
		ipTypeOfService: {socket.TypeOfService, socket.TrafficClass},
	}[s.c.Int(1)]; number != nil {
		return number, classfile.Int, nil
	}
	if flag := map[int32]twin{
		soReuseAddress: {socket.ReuseAddress}, soReusePort: {socket.ReusePort}, soKeepAlive: general(unix.SO_KEEPALIVE),
		soBroadcast: general(unix.SO_BROADCAST), soUrgentInline: general(unix.SO_OOBINLINE),
		tcpNoDelay:        {{Level: unix.IPPROTO_TCP, Name: unix.TCP_NODELAY}},
		ipMulticastNoLoop: {{Level: unix.IPPROTO_IP, Name: unix.IP_MULTICAST_LOOP}, {Level: unix.IPPROTO_IPV6, Name: unix.IPV6_MULTICAST_LOOP}},
	}[s.c.Int(1)]; flag != nil {
		return flag, classfile.Boolean, nil
	}
	return nil, 0, throw.New(socket.SocketException, "Invalid option")
}

// setOption sets the option that the first argument names to a boxed value.
func (s impl) setOption(fd int, boxed heap.Ref) error {
	options, _, err := s.option()
	if err != nil {
		return err
	}
	kind, held := s.c.U.Unbox(boxed)
	value := int(held.Int())
	switch name := s.c.Int(1); {
	case name == soLinger && kind == classfile.Boolean:
		value = -1
	case name == ipMulticastNoLoop:
		value ^= 1
	}
	return s.setBoth(fd, options, value)
}

func (s impl) getOption(fd int) (value int, kind classfile.Kind, err error) {
	options, kind, err := s.option()
	if err != nil {
		return 0, 0, err
	}
	if value, err = options[0].Get(fd); s.c.Int(1) == ipMulticastNoLoop {
		value ^= 1
	}
	return value, kind, posix.ExceptionIn(socket.SocketException, err, "Error getting socket option")
}

func (s impl) localHost(fd int) (heap.Ref, error) {
	local, err := socket.Local(fd)
	if err != nil {
		return heap.Null, socket.Exception(err)
	}
	return socket.NewInetAddress(s.c, "", local.IP())
}

func (s impl) setStreamOption(fd int) error {
	if s.c.Int(1) == soTimeout { // Java passes it to each operation
		return nil
	}
	return s.setOption(fd, s.c.Ref(3))
}

// getStreamOption returns -1 for a switch that is off.
func (s impl) getStreamOption(fd int) error {
	if s.c.Int(1) == soBindAddress {
		return posix.SetNew(s.c, s.c.T.Hold(s.c.Ref(2)), "addr", func() (heap.Ref, error) { return s.localHost(fd) })
	}
	value, kind, err := s.getOption(fd)
	if kind == classfile.Boolean && value == 0 {
		value = -1
	}
	return posix.Return(s.c, value, err)
}

func (s impl) setDatagramOption(fd int) error {
	switch value := s.c.Ref(2); s.c.Int(1) {
	case ipMulticastAddress:
		addr := s.inet.Of(s.c, value).Addr
		return s.sendFrom(fd, holding(addr), addr)
	case ipMulticastLink:
		return s.sendFrom(fd, indexed(int(posix.GetField(s.c, value, "index").Int())), netip.Addr{})
	default:
		return s.setOption(fd, value)
	}
}

// sendFrom chooses the interface that sends to groups. For IPv4, that is the given address or else its first.
func (s impl) sendFrom(fd int, matches func(*link) bool, source netip.Addr) error {
	l, err := s.findLink(s.c, matches)
	if l == nil {
		return cmp.Or(err, throw.New(socket.SocketException, "bad argument for IP_MULTICAST_IF: address not bound to any interface"))
	}
	if i := slices.IndexFunc(l.bindings, func(b binding) bool { return b.prefix.Addr().Is4() }); i >= 0 && !source.Is4() {
		source = l.bindings[i].prefix.Addr()
	}
	if source.Is4() {
		err = socket.SetMulticastSource(fd, source)
	}
	if err == nil && s.isIPv6() {
		err = socket.MulticastInterface.Set(fd, l.index)
	}
	return socket.Exception(err)
}

func (s impl) getDatagramOption(fd int) error {
	c := s.c
	switch c.Int(1) {
	case soBindAddress:
		return c.ReturnNew(s.localHost(fd))
	case ipMulticastAddress, ipMulticastLink:
		return s.returnSender(fd)
	}
	value, kind, err := s.getOption(fd)
	if err != nil {
		return err
	}
	return c.ReturnNew(c.U.Box(c.T, kind, heap.IntValue(int32(value))))
}

// returnSender returns what sendFrom chose. Before that, the address is the wildcard and the interface is null.
func (s impl) returnSender(fd int) error {
	c := s.c
	source, err := socket.MulticastSource(fd)
	matches := holding(source)
	if err == nil && s.isIPv6() {
		var index int
		index, err = socket.MulticastInterface.Get(fd)
		matches = indexed(index)
	}
	switch {
	case err != nil:
		return socket.Exception(err)
	case c.Int(1) == ipMulticastLink:
		return s.returnInterface(c, matches)
	}
	l, err := s.findLink(c, matches)
	if err != nil {
		return err
	}
	if l != nil && source.IsUnspecified() {
		source = l.bindings[0].prefix.Addr()
	}
	return c.ReturnNew(socket.NewInetAddress(c, "", socket.IP{Addr: source}))
}
