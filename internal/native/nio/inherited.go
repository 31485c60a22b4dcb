// System.inheritedChannel: the socket that inetd or systemd passes as the standard streams.

package nio

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

func inheritedMethods() native.Methods {
	return native.Methods{
		"dup(I)I": func(c *native.Call) error {
			fd, err := duplicate(c, posix.Int(c, 0))
			return posix.Return(c, fd, posix.IOException(err))
		},
		"dup2(II)V": func(c *native.Call) error {
			return posix.IOException(posix.Replace(c, posix.Int(c, 1), posix.Int(c, 0)))
		},
		"close0(I)V": func(c *native.Call) error { return closeDescriptor(c, posix.Int(c, 0)) },

		"open0(Ljava/lang/String;I)I": openDevice,
		"soType0(I)I":                 socketType,
		"addressFamily(I)I":           addressFamily,
		"isConnected(I)Z": func(c *native.Call) error {
			_, err := socket.Remote(posix.Int(c, 0))
			return c.ReturnBool(err == nil)
		},
		"peerPort0(I)I":                  describePeer(returnPort),
		"inetPeerAddress0(I)" + inetType: describePeer(returnHost),
		"unixPeerAddress0(I)[B":          describePeer(returnPath),
	}
}

// ownConstant returns a static int of the native's class.
func ownConstant(c *native.Call, name string) int32 { return c.U.Get(heap.Null, c.Own(name)).Int() }

func openDevice(c *native.Call) error {
	path, flags := c.Text(0), unix.O_RDWR
	switch c.Int(1) {
	case ownConstant(c, "O_RDONLY"):
		flags = unix.O_RDONLY
	case ownConstant(c, "O_WRONLY"):
		flags = unix.O_WRONLY
	}
	fd, err := posix.Get(c, func() (int, error) { return c.Resources.Own(unix.Open(path, flags|unix.O_CLOEXEC, 0)) })
	return posix.Return(c, fd, posix.IOException(err))
}

func socketType(c *native.Call) error {
	switch kind, _ := unix.GetsockoptInt(posix.Int(c, 0), unix.SOL_SOCKET, unix.SO_TYPE); kind { // zero, if it is no socket
	case unix.SOCK_STREAM:
		return c.ReturnInt(ownConstant(c, "SOCK_STREAM"))
	case unix.SOCK_DGRAM:
		return c.ReturnInt(ownConstant(c, "SOCK_DGRAM"))
	}
	return c.ReturnInt(ownConstant(c, "UNKNOWN"))
}

func addressFamily(c *native.Call) error {
	switch local, _ := socket.Local(posix.Int(c, 0)); local.Family() { // zero, if it is no socket
	case unix.AF_INET:
		return c.ReturnInt(ownConstant(c, "AF_INET"))
	case unix.AF_INET6:
		return c.ReturnInt(ownConstant(c, "AF_INET6"))
	case unix.AF_UNIX:
		return c.ReturnInt(ownConstant(c, "AF_UNIX"))
	}
	return c.ReturnInt(ownConstant(c, "AF_UNKNOWN"))
}

// describePeer returns a native that answers zero or null for a socket that is not connected.
func describePeer(part addressPart) native.Func {
	return func(c *native.Call) error {
		remote, err := socket.Remote(posix.Int(c, 0))
		if err != nil {
			return c.Return(0)
		}
		return part(c, remote)
	}
}
