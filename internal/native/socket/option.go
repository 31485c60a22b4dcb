// Socket options, and membership of multicast groups.

package socket

import (
	"encoding/binary"
	"net/netip"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native/posix"
)

// An Option is a socket option whose value Java holds in an int.
type Option struct{ Level, Name int }

// A Setting is a value for an option.
type Setting struct {
	Option
	Value int
}

// The options that get special treatment somewhere.
var (
	ReuseAddress  = Option{unix.SOL_SOCKET, unix.SO_REUSEADDR}
	ReusePort     = Option{unix.SOL_SOCKET, unix.SO_REUSEPORT}
	Linger        = Option{unix.SOL_SOCKET, unix.SO_LINGER}
	SendBuffer    = Option{unix.SOL_SOCKET, unix.SO_SNDBUF}
	ReceiveBuffer = Option{unix.SOL_SOCKET, unix.SO_RCVBUF}
	TypeOfService = Option{unix.IPPROTO_IP, unix.IP_TOS}
	TrafficClass  = Option{unix.IPPROTO_IPV6, unix.IPV6_TCLASS}
	MulticastHops = Option{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_HOPS}
	// MulticastInterface is the index of the interface that sends to IPv6 groups.
	MulticastInterface = Option{unix.IPPROTO_IPV6, unix.IPV6_MULTICAST_IF}
)

// Get returns the value of the option as Java means it. Linger is -1 when it is off.
func (o Option) Get(fd int) (int, error) {
	if o == Linger {
		linger, err := unix.GetsockoptLinger(fd, o.Level, o.Name)
		if err != nil || linger.Onoff == 0 {
			return -1, err
		}
		return int(linger.Linger), nil
	}
	value, err := unix.GetsockoptInt(fd, o.Level, o.Name)
	if o == SendBuffer || o == ReceiveBuffer {
		value /= 2 // Linux reports twice the size asked for, to cover its bookkeeping
	}
	return value, err
}

// Set is the inverse of Get.
func (o Option) Set(fd, value int) error {
	if o == Linger {
		var linger unix.Linger
		if value >= 0 {
			linger = unix.Linger{Onoff: 1, Linger: int32(value)}
		}
		return unix.SetsockoptLinger(fd, o.Level, o.Name, &linger)
	}
	return unix.SetsockoptInt(fd, o.Level, o.Name, value)
}

// Supported reports whether the kernel knows the option for TCP sockets.
func (o Option) Supported() bool {
	fd, err := Open(false, unix.SOCK_STREAM)
	if err != nil {
		if fd, err = Open(true, unix.SOCK_STREAM); err != nil {
			return false
		}
	}
	defer posix.Release(fd)
	_, err = o.Get(fd)
	return err != unix.ENOPROTOOPT
}

// MulticastSource returns the address of the interface that sends to IPv4 groups.
func MulticastSource(fd int) (netip.Addr, error) {
	source, err := unix.GetsockoptInet4Addr(fd, unix.IPPROTO_IP, unix.IP_MULTICAST_IF)
	return netip.AddrFrom4(source), err
}

// SetMulticastSource is the inverse of MulticastSource.
func SetMulticastSource(fd int, source netip.Addr) error {
	return unix.SetsockoptInet4Addr(fd, unix.IPPROTO_IP, unix.IP_MULTICAST_IF, source.As4())
}

// A Membership is a multicast group on one interface, and perhaps only what one source sends to it.
type Membership struct {
	Group, Source netip.Addr
	Interface     netip.Addr // for IPv4 only; may be unspecified
	Index         int        // of the interface, or zero; ignored for an IPv4 source
}

// Join joins or leaves the group.
func (m Membership) Join(fd int, join bool) error {
	switch {
	case m.Source.IsValid() && m.Group.Is4():
		return m.filter(fd, choose(join, unix.IP_ADD_SOURCE_MEMBERSHIP, unix.IP_DROP_SOURCE_MEMBERSHIP))
	case m.Source.IsValid():
		return m.filter(fd, choose(join, unix.MCAST_JOIN_SOURCE_GROUP, unix.MCAST_LEAVE_SOURCE_GROUP))
	case m.Group.Is4():
		request := unix.IPMreqn{Multiaddr: m.Group.As4(), Address: m.Interface.As4(), Ifindex: int32(m.Index)}
		return unix.SetsockoptIPMreqn(fd, unix.IPPROTO_IP, choose(join, unix.IP_ADD_MEMBERSHIP, unix.IP_DROP_MEMBERSHIP), &request)
	}
	request := unix.IPv6Mreq{Multiaddr: m.Group.As16(), Interface: uint32(m.Index)}
	return unix.SetsockoptIPv6Mreq(fd, unix.IPPROTO_IPV6, choose(join, unix.IPV6_JOIN_GROUP, unix.IPV6_LEAVE_GROUP), &request)
}

// Block stops or resumes hearing the source in the group.
func (m Membership) Block(fd int, block bool) error {
	if m.Group.Is4() {
		return m.filter(fd, choose(block, unix.IP_BLOCK_SOURCE, unix.IP_UNBLOCK_SOURCE))
	}
	return m.filter(fd, choose(block, unix.MCAST_BLOCK_SOURCE, unix.MCAST_UNBLOCK_SOURCE))
}

// filter sets an option that takes a struct ip_mreq_source or, for IPv6, a struct group_source_req.
func (m Membership) filter(fd, option int) error {
	if m.Group.Is4() {
		return unix.SetsockoptString(fd, unix.IPPROTO_IP, option, string(slices.Concat(m.Group.AsSlice(), m.Interface.AsSlice(), m.Source.AsSlice())))
	}
	group, source := IP{Addr: m.Group}.At(0), IP{Addr: m.Source}.At(0)
	index := binary.LittleEndian.AppendUint64(nil, uint64(m.Index)) // 32 bits, and padding
	return unix.SetsockoptString(fd, unix.IPPROTO_IPV6, option, string(slices.Concat(index, group.raw[:], source.raw[:])))
}

func choose(condition bool, yes, no int) int {
	if condition {
		return yes
	}
	return no
}
