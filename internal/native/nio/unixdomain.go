// Unix-domain sockets.

package nio

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

func (s *sockets) unixDomainMethods() native.Methods {
	return native.Methods{
		"init()Z": posix.Answer(true), // whether such sockets exist
		"socket0()I": func(c *native.Call) error {
			fd, err := c.Resources.Own(unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0))
			return posix.Return(c, fd, socket.Exception(err))
		},
		"bind0(" + fdType + "[B)V": s.withPath(func(c *native.Call, fd int, local socket.Address) error {
			return socket.Exception(posix.Do(c, func() error { return socket.Bind(fd, local) }))
		}),
		"accept0(" + fdType + fdType + "[Ljava/lang/Object;)I": s.acceptor(func(c *native.Call, peer socket.Address) (heap.Ref, error) {
			return c.NewBytes([]byte(peer.Path()))
		}),
		"connect0(" + fdType + "[B)I":     s.withPath(s.connectTo),
		"localAddress0(" + fdType + ")[B": s.describe(socket.Local, returnPath),
	}
}

func (s *sockets) withPath(f func(c *native.Call, fd int, a socket.Address) error) native.Func {
	return func(c *native.Call) error {
		a, err := socket.UnixAddress(posix.ByteString(c, 1))
		if err != nil {
			return err
		}
		return f(c, s.fds.Arg(c, 0), a)
	}
}
