// jdk.net.ExtendedSocketOptions.

package net

import (
	"cmp"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/throw"
)

// An extendedOption has natives that take a descriptor as an int.
type extendedOption struct{ socket.Option }

func extendedOptionMethods() native.Methods {
	tcp := func(name int) extendedOption {
		return extendedOption{socket.Option{Level: unix.IPPROTO_TCP, Name: name}}
	}
	quickAck, probes, idle, interval := tcp(unix.TCP_QUICKACK), tcp(unix.TCP_KEEPCNT), tcp(unix.TCP_KEEPIDLE), tcp(unix.TCP_KEEPINTVL)
	napi := extendedOption{socket.Option{Level: unix.SOL_SOCKET, Name: unix.SO_INCOMING_NAPI_ID}}
	return native.Methods{
		"quickAckSupported0()Z": quickAck.supported,
		"getQuickAck0(I)Z":      quickAck.get,
		"setQuickAck0(IZ)V":     quickAck.set,

		"keepAliveOptionsSupported0()Z": idle.supported,
		"getTcpKeepAliveProbes0(I)I":    probes.get,
		"setTcpKeepAliveProbes0(II)V":   probes.set,
		"getTcpKeepAliveTime0(I)I":      idle.get,
		"setTcpKeepAliveTime0(II)V":     idle.set,
		"getTcpKeepAliveIntvl0(I)I":     interval.get,
		"setTcpKeepAliveIntvl0(II)V":    interval.set,

		"incomingNapiIdSupported0()Z": napi.supported,
		"getIncomingNapiId0(I)I":      napi.get,

		"getIpDontFragment0(IZ)Z":  getDontFragment,
		"setIpDontFragment0(IZZ)V": setDontFragment,
		"getSoPeerCred0(I)J":       peerCredentials,
	}
}

func extendedException(err error) error {
	if err == unix.ENOPROTOOPT {
		return throw.New(throw.UnsupportedOperationException, "unsupported socket option")
	}
	return posix.Exception(socket.SocketException, err)
}

func (o extendedOption) supported(c *native.Call) error { return c.ReturnBool(o.Supported()) }

func (o extendedOption) get(c *native.Call) error {
	value, err := o.Get(posix.Int(c, 0))
	return posix.Return(c, value, extendedException(err))
}

func (o extendedOption) set(c *native.Call) error {
	return extendedException(o.Set(posix.Int(c, 0), posix.Int(c, 1)))
}

// pathDiscovery is the option that forbids fragments. Its values are the same in both families.
func pathDiscovery(ipv6 bool) socket.Option {
	if ipv6 {
		return socket.Option{Level: unix.IPPROTO_IPV6, Name: unix.IPV6_MTU_DISCOVER}
	}
	return socket.Option{Level: unix.IPPROTO_IP, Name: unix.IP_MTU_DISCOVER}
}

func getDontFragment(c *native.Call) error {
	mode, err := pathDiscovery(c.Bool(1)).Get(posix.Int(c, 0))
	if err != nil {
		return extendedException(err)
	}
	return c.ReturnBool(mode == unix.IP_PMTUDISC_DO)
}

// setDontFragment also covers the IPv4 traffic of an IPv6 socket.
func setDontFragment(c *native.Call) error {
	fd, mode := posix.Int(c, 0), unix.IP_PMTUDISC_DONT
	if c.Bool(1) {
		mode = unix.IP_PMTUDISC_DO
	}
	return extendedException(cmp.Or(pathDiscovery(c.Bool(2)).Set(fd, mode), pathDiscovery(false).Set(fd, mode)))
}

// peerCredentials returns the peer's user in the high half, and its group in the low.
func peerCredentials(c *native.Call) error {
	peer, err := unix.GetsockoptUcred(posix.Int(c, 0), unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err == nil && int32(peer.Uid) == -1 {
		err = unix.ENOTCONN
	}
	if err != nil {
		return extendedException(err)
	}
	return c.ReturnLong(int64(peer.Uid)<<32 | int64(peer.Gid))
}
