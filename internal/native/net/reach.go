// InetAddress.isReachable: an ICMP echo where that is permitted, and otherwise a knock at the TCP echo port.

package net

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

// A probe asks whether a host is there.
type probe struct {
	target, source socket.IP // the source may be invalid, for any
	hops           int       // or zero, for the usual limit
	deadline       time.Time
}

// isReachable takes the target from the argument 1, and the source from the one after the timeout.
func isReachable(c *native.Call, targetScope, sourceScope, timeoutArg, hopsArg int) error {
	p := probe{
		target:   socket.IP{Addr: socket.AddrOf(c, c.Ref(1)), Scope: max(targetScope, 0)},
		source:   socket.IP{Addr: socket.AddrOf(c, c.Ref(timeoutArg+1)), Scope: max(sourceScope, 0)},
		hops:     posix.Int(c, hopsArg),
		deadline: time.Now().Add(time.Duration(c.Int(timeoutArg)) * time.Millisecond),
	}
	reached, err := posix.Get(c, p.run)
	switch err {
	case nil, unix.ENETUNREACH, unix.EHOSTUNREACH, unix.EAFNOSUPPORT, unix.EADDRNOTAVAIL, unix.EINVAL, unix.ETIMEDOUT:
		return c.ReturnBool(reached)
	}
	return socket.Exception(err)
}

func (p probe) run() (bool, error) {
	const echoPort, flags = 7, unix.SOCK_CLOEXEC | unix.SOCK_NONBLOCK
	protocol, hopLimit := unix.IPPROTO_ICMP, socket.Option{Level: unix.IPPROTO_IP, Name: unix.IP_TTL}
	if p.target.Is6() {
		protocol, hopLimit = unix.IPPROTO_ICMPV6, socket.Option{Level: unix.IPPROTO_IPV6, Name: unix.IPV6_UNICAST_HOPS}
	}
	try := p.ping
	fd, err := unix.Socket(socket.Family(p.target.Is6()), unix.SOCK_RAW|flags, protocol)
	if err != nil {
		try = func(fd int) (bool, error) { return p.knock(fd, echoPort) }
		if fd, err = unix.Socket(socket.Family(p.target.Is6()), unix.SOCK_STREAM|flags, 0); err != nil {
			return false, err
		}
	}
	defer posix.Release(fd)
	if p.hops > 0 {
		err = hopLimit.Set(fd, p.hops)
	}
	if err == nil && p.source.IsValid() {
		err = socket.Bind(fd, p.source.At(0))
	}
	if err != nil {
		return false, err
	}
	return try(fd)
}

// await reports whether one of the events occurs on fd before the deadline.
func await(fd int, events int16, deadline time.Time) (bool, error) {
	occurred, err := posix.Restart(func() (int, error) { return socket.Poll(fd, events, millisecondsUntil(deadline)) })
	return occurred != 0, err
}

// millisecondsUntil rounds up, so that a wait does not end early.
func millisecondsUntil(deadline time.Time) int64 {
	return max((time.Until(deadline) + time.Millisecond - 1).Milliseconds(), 0)
}

// knock counts a refusal as a sign of life.
func (p probe) knock(fd, port int) (bool, error) {
	err := socket.Connect(fd, p.target.At(port))
	if err == unix.EINPROGRESS {
		if ended, err := await(fd, unix.POLLOUT, p.deadline); !ended {
			return false, err
		}
		err = socket.PendingError(fd)
	}
	if err == nil || err == unix.ECONNREFUSED {
		return true, nil
	}
	return false, err
}

// ping sends an echo request each second.
func (p probe) ping(fd int) (bool, error) {
	if err := socket.Connect(fd, p.target.At(0)); err != nil {
		return false, err
	}
	request, replyType := echoRequest(p.target.Is6(), rand.Uint64())
	for {
		if err := posix.WriteAll(nil, fd, request); err != nil {
			return false, err
		}
		until := time.Now().Add(min(time.Second, time.Until(p.deadline)))
		for {
			ready, err := await(fd, unix.POLLIN, until)
			if err != nil {
				return false, err
			}
			if !ready {
				break
			}
			packet := make([]byte, 128) // over IPv4, it starts with the IP header
			n, err := unix.Read(fd, packet)
			if err != nil {
				return false, err
			}
			if start := n - len(request); start >= 0 && packet[start] == replyType && bytes.HasSuffix(packet[:n], request[icmpEchoed:]) {
				return true, nil
			}
		}
		if !time.Now().Before(p.deadline) {
			return false, nil
		}
	}
}

// An echo request has a type, a code and a checksum, and the reply repeats the bytes that follow.
const icmpEchoed = 4

// echoRequest returns a request that carries token, and the type of the reply (RFC 792, RFC 4443).
func echoRequest(ipv6 bool, token uint64) (request []byte, replyType byte) {
	request = binary.BigEndian.AppendUint64(make([]byte, icmpEchoed), token)
	if ipv6 { // the kernel adds the checksum
		request[0] = 128
		return request, 129
	}
	request[0] = 8
	sum := 0
	for i := 0; i < len(request); i += 2 {
		sum += int(binary.BigEndian.Uint16(request[i:]))
	}
	binary.BigEndian.PutUint16(request[2:], ^uint16(sum%0xffff)) // the sum in ones' complement
	return request, 0
}
