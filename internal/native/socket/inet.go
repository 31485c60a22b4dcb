// java.net.InetAddress, to and from Go.

package socket

import (
	"cmp"
	"net/netip"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

// InetAddresses reads InetAddress objects.
type InetAddresses struct {
	holder, family, address   *posix.Field
	holder6, ipaddress, scope *posix.Field
}

// NewInetAddresses returns the InetAddresses of one VM.
func NewInetAddresses() InetAddresses {
	const holder, holder6 = "java/net/InetAddress$InetAddressHolder", "java/net/Inet6Address$Inet6AddressHolder"
	return InetAddresses{
		posix.NewField("java/net/InetAddress", "holder"), posix.NewField(holder, "family"), posix.NewField(holder, "address"),
		posix.NewField("java/net/Inet6Address", "holder6"), posix.NewField(holder6, "ipaddress"), posix.NewField(holder6, "scope_id"),
	}
}

// Of returns the address in an InetAddress, which must not be null.
func (in InetAddresses) Of(c *native.Call, o heap.Ref) IP {
	const familyIPv4 = 1
	if holder := in.holder.Get(c, o).Ref(); in.family.Get(c, holder).Int() == familyIPv4 {
		return IP{Addr: IPv4(in.address.Get(c, holder).Int())}
	}
	holder := in.holder6.Get(c, o).Ref()
	return IP{AddrOf(c, in.ipaddress.Get(c, holder).Ref()), int(in.scope.Get(c, holder).Int())}
}

// Arg returns the address of a port on the host in the InetAddress argument i, for a socket
// of the given family. The port is the next argument. The error is an exception.
func (in InetAddresses) Arg(c *native.Call, i int, ipv6 bool) (Address, error) {
	if err := c.NonNull(i); err != nil {
		return Address{}, err
	}
	return in.Of(c, c.Ref(i)).For(ipv6, posix.Int(c, i+1))
}

// AddrOf returns the address in a byte[], or the invalid address for null.
func AddrOf(c *native.Call, bytes heap.Ref) netip.Addr {
	if bytes == heap.Null {
		return netip.Addr{}
	}
	addr, _ := netip.AddrFromSlice(heap.Elements[byte](c.Heap, bytes))
	return addr
}

// NewInetAddress returns an InetAddress with a host name, unless that is empty.
func NewInetAddress(c *native.Call, host string, ip IP) (heap.Ref, error) {
	bytes, err := c.NewBytes(ip.AsSlice())
	if err != nil {
		return heap.Null, err
	}
	var name any
	if host != "" {
		name = host
	}
	if ip.Is4() {
		return c.U.Construct(c.T, "java/net/Inet4Address", "(Ljava/lang/String;[B)V", name, bytes)
	}
	const noScope = -1
	return c.U.Construct(c.T, "java/net/Inet6Address", "(Ljava/lang/String;[BI)V", name, bytes, cmp.Or(ip.Scope, noScope))
}
