// Socket addresses as the kernel lays them out.

package socket

import (
	"encoding/binary"
	"net/netip"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/throw"
)

// The layout of struct sockaddr_in, sockaddr_in6 and sockaddr_un, in bytes.
const (
	FamilyOffset   = 0
	FamilySize     = 2
	PortOffset     = 2
	IPv4Offset     = 4
	FlowInfoOffset = 4
	IPv6Offset     = 8
	ScopeOffset    = 24
	pathOffset     = 2
	storageSize    = 128 // of struct sockaddr_storage
)

// An Address is a socket address of any family. Those of package unix
// would take a path that starts with "@" for an abstract name.
type Address struct {
	raw  [storageSize]byte
	size uint32
}

func newAddress(family uint16, size int) Address {
	a := Address{size: uint32(size)}
	binary.NativeEndian.PutUint16(a.raw[FamilyOffset:], family)
	return a
}

// Nowhere returns the address that a datagram socket connects to in order to disconnect.
func Nowhere() Address { return newAddress(unix.AF_UNSPEC, unix.SizeofSockaddrInet6) }

// UnixAddress returns the address of a Unix-domain socket. Its error is an exception.
func UnixAddress(path string) (Address, error) {
	a := newAddress(unix.AF_UNIX, unix.SizeofSockaddrUnix)
	if pathOffset+len(path)+1 >= unix.SizeofSockaddrUnix {
		return a, throw.New(SocketException, "Unix domain path too long")
	}
	copy(a.raw[pathOffset:], path)
	return a, nil
}

// An IP is an Internet address.
type IP struct {
	netip.Addr     // without a zone
	Scope      int // the index of an interface, or zero; only for IPv6
}

// At returns the socket address of a port.
func (ip IP) At(port int) Address {
	var a Address
	if ip.Is4() {
		a = newAddress(unix.AF_INET, unix.SizeofSockaddrInet4)
		copy(a.raw[IPv4Offset:], ip.AsSlice())
	} else {
		a = newAddress(unix.AF_INET6, unix.SizeofSockaddrInet6)
		copy(a.raw[IPv6Offset:], ip.AsSlice())
		binary.NativeEndian.PutUint32(a.raw[ScopeOffset:], uint32(ip.Scope))
	}
	binary.BigEndian.PutUint16(a.raw[PortOffset:], uint16(port))
	return a
}

// For is At in the form that a socket of the given family takes. Its error is an exception.
func (ip IP) For(ipv6 bool, port int) (Address, error) {
	switch {
	case !ipv6 && !ip.Is4():
		return Address{}, throw.New(SocketException, "Protocol family unavailable")
	case ipv6 && ip.IsUnspecified():
		ip.Addr = netip.IPv6Unspecified()
	case ipv6:
		ip.Addr = netip.AddrFrom16(ip.As16())
	}
	return ip.At(port), nil
}

// IPv4 returns the address that Java holds in an int.
func IPv4(bits int32) netip.Addr {
	return netip.AddrFrom4([4]byte{byte(bits >> 24), byte(bits >> 16), byte(bits >> 8), byte(bits)})
}

// Bytes returns the address as C holds it.
func (a *Address) Bytes() []byte { return a.raw[:a.size] }

// Family returns the family of the address, such as unix.AF_INET.
func (a *Address) Family() int { return int(binary.NativeEndian.Uint16(a.raw[FamilyOffset:])) }

// Port returns the port of an Internet address.
func (a *Address) Port() int { return int(binary.BigEndian.Uint16(a.raw[PortOffset:])) }

// IP returns the host of an Internet address. One that only wraps IPv4 is unwrapped.
func (a *Address) IP() IP {
	if a.Family() == unix.AF_INET {
		return IP{Addr: netip.AddrFrom4([4]byte(a.raw[IPv4Offset:]))}
	}
	return IP{netip.AddrFrom16([16]byte(a.raw[IPv6Offset:])).Unmap(), int(binary.NativeEndian.Uint32(a.raw[ScopeOffset:]))}
}

// Path returns the path of a Unix-domain address, or "" if it has none.
func (a *Address) Path() string { return unix.ByteSliceToString(a.raw[pathOffset:]) }
