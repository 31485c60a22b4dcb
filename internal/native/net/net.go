// Package net implements the natives of java.net, sun.net and jdk.net.
package net

import (
	"os"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

const (
	stringType = "Ljava/lang/String;"
	inetType   = "Ljava/net/InetAddress;"
)

// network is what the natives of one VM share.
type network struct {
	inet socket.InetAddresses
	ipv6 atomic.Pointer[bool] // nil until someone asks
}

// Register adds the natives of networking to r, but for those of channels.
func Register(r *native.Registry) {
	n := &network{inet: socket.NewInetAddresses()}
	for _, className := range []string{
		"java/net/InetAddress", "java/net/InetAddressImplFactory", "java/net/Inet4Address", "java/net/Inet6Address",
		"java/net/DatagramPacket", "sun/nio/ch/Net",
	} {
		r.Add(className, n.stackMethods)
	}
	r.Add("java/net/Inet4AddressImpl", func() native.Methods { return hostMethods(lookUpIPv4) })
	r.Add("java/net/Inet6AddressImpl", func() native.Methods { return hostMethods(lookUpPreferred) })
	r.Add("java/net/NetworkInterface", n.interfaceMethods)
	r.Add("jdk/net/LinuxSocketOptions", extendedOptionMethods)
	r.Add("sun/net/PortConfig", func() native.Methods {
		return native.Methods{"getLower0()I": ephemeralPortLimit(0), "getUpper0()I": ephemeralPortLimit(1)}
	})
	r.Add("sun/net/dns/ResolverConfigurationImpl", func() native.Methods {
		return native.Methods{"fallbackDomain0()" + stringType: localDomain}
	})
	// The system's proxies are those of the GNOME desktop, which only its C libraries can read.
	r.Add("sun/net/spi/DefaultProxySelector", func() native.Methods { return native.Methods{"init()Z": posix.Answer(false)} })
	r.Add("sun/net/sdp/SdpSupport", func() native.Methods { return native.Methods{"create0()I": noSDP, "convert0(I)V": noSDP} })
	registerLegacy(r, n)
}

// noSDP refuses the Sockets Direct Protocol, which mainline Linux has never had.
func noSDP(*native.Call) error { return posix.IOException(unix.EAFNOSUPPORT) }

func (n *network) stackMethods() native.Methods {
	hasIPv6 := func(c *native.Call) error {
		available, err := n.hasIPv6(c)
		if err != nil {
			return err
		}
		return c.ReturnBool(available)
	}
	return native.Methods{
		"init()V":             native.Nothing,
		"isIPv4Available()Z":  func(c *native.Call) error { return c.ReturnBool(canOpen(false)) },
		"isIPv6Supported()Z":  hasIPv6,
		"isIPv6Available0()Z": hasIPv6,
	}
}

// hasIPv6 reports whether Java is to use IPv6. The first answer stands.
func (n *network) hasIPv6(c *native.Call) (bool, error) {
	if n.ipv6.Load() == nil {
		unwanted, err := c.U.CallStatic(c.T, "java/lang/Boolean", "getBoolean", "("+stringType+")Z", "java.net.preferIPv4Stack")
		if err != nil {
			return false, err
		}
		n.ipv6.CompareAndSwap(nil, new(!unwanted.Bool() && machineHasIPv6()))
	}
	return *n.ipv6.Load(), nil
}

func machineHasIPv6() bool {
	// The socket that a server inherits from inetd decides the family of all.
	if inherited, err := socket.Local(unix.Stdin); err == nil && inherited.Family() == unix.AF_INET {
		return false
	}
	addresses, _ := os.ReadFile("/proc/net/if_inet6")
	return len(addresses) > 0 && canOpen(true)
}

func canOpen(ipv6 bool) bool {
	fd, err := socket.Open(ipv6, unix.SOCK_STREAM)
	if err == nil {
		posix.Release(fd)
	}
	return err == nil
}

// ephemeralPortLimit returns a native for one end of the range that the kernel picks ports from, or -1.
func ephemeralPortLimit(end int) native.Func {
	return func(c *native.Call) error {
		text, _ := os.ReadFile("/proc/sys/net/ipv4/ip_local_port_range")
		if limits := strings.Fields(string(text)); end < len(limits) {
			if port, err := strconv.Atoi(limits[end]); err == nil {
				return c.ReturnInt(int32(port))
			}
		}
		return c.ReturnInt(-1)
	}
}
