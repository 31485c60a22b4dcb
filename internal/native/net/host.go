// InetAddress: the names and addresses of hosts.

package net

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/resolver"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/throw"
)

const unknownHostException throw.Class = "java/net/UnknownHostException"

func hostMethods(lookUpByDefault native.Func) native.Methods {
	return native.Methods{
		"getLocalHostName()" + stringType:                    func(c *native.Call) error { return c.ReturnText(resolver.Hostname()) },
		"getHostByAddr([B)" + stringType:                     hostByAddress,
		"lookupAllHostAddr(" + stringType + ")[" + inetType:  lookUpByDefault,
		"lookupAllHostAddr(" + stringType + "I)[" + inetType: func(c *native.Call) error { return lookUp(c, policy(c.Int(2))) },

		"isReachable0([BI[BI)Z":   func(c *native.Call) error { return isReachable(c, 0, 0, 2, 4) },
		"isReachable0([BII[BII)Z": func(c *native.Call) error { return isReachable(c, posix.Int(c, 2), posix.Int(c, 6), 3, 5) },
	}
}

func localDomain(c *native.Call) error {
	if _, domain, qualified := strings.Cut(resolver.Hostname(), "."); qualified {
		return c.ReturnText(domain)
	}
	return c.ReturnRef(heap.Null)
}

// A policy holds the bits of an InetAddressResolver.LookupPolicy: which families are wanted, and which comes first.
type policy int

const (
	anyFamily        = policy(resolver.IPv4 | resolver.IPv6)
	ipv4First policy = 4
	ipv6First policy = 8
)

func (p policy) rank(addr netip.Addr) int {
	if addr.Is4() && p&ipv6First != 0 || addr.Is6() && p&ipv4First != 0 {
		return 1
	}
	return 0
}

func lookUpIPv4(c *native.Call) error { return lookUp(c, policy(resolver.IPv4)) }

// lookUpPreferred serves the JDKs that keep the policy in a field of InetAddress.
func lookUpPreferred(c *native.Call) error {
	inetAddress, err := c.U.Require(c.T, "java/net/InetAddress")
	if err != nil {
		return err
	}
	static := func(name string) int32 { return c.U.Get(heap.Null, inetAddress.Field(name)).Int() }
	switch static("preferIPv6Address") {
	case static("PREFER_IPV4_VALUE"):
		return lookUp(c, anyFamily|ipv4First)
	case static("PREFER_IPV6_VALUE"):
		return lookUp(c, anyFamily|ipv6First)
	}
	return lookUp(c, anyFamily)
}

func lookUp(c *native.Call, p policy) error {
	host := c.Text(1)
	found, err := posix.Get(c, func() ([]netip.Addr, error) { return resolver.System().Addresses(host, resolver.Families(p&anyFamily)) })
	if err != nil {
		return throw.Newf(unknownHostException, "%s: %v", host, err)
	}
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return p.rank(a) - p.rank(b) })
	return c.ReturnNew(newArray(c, "java/net/InetAddress", found, func(addr netip.Addr) (heap.Ref, error) {
		return socket.NewInetAddress(c, host, socket.IP{Addr: addr})
	}))
}

// newArray returns an array of the named class, with an element for each item.
func newArray[T any](c *native.Call, className string, items []T, element func(T) (heap.Ref, error)) (heap.Ref, error) {
	component, err := c.U.Require(c.T, className)
	if err != nil {
		return heap.Null, err
	}
	return c.U.NewArrayOf(c.T, component, len(items), func(i int) (heap.Ref, error) { return element(items[i]) })
}

func hostByAddress(c *native.Call) error {
	addr := socket.AddrOf(c, c.Ref(1))
	name, err := posix.Get(c, func() (string, error) { return resolver.System().Name(addr) })
	if err != nil {
		return throw.New(unknownHostException, "")
	}
	return c.ReturnText(name)
}
