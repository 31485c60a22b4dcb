// NetworkInterface.

package net

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
	"github.com/lungo-vm/lungo/internal/thread"
)

const (
	interfaceClass = "java/net/NetworkInterface"
	interfaceType  = "L" + interfaceClass + ";"
)

func (n *network) interfaceMethods() native.Methods {
	flags := func(want uint32) native.Func {
		return n.onLink(1, func(c *native.Call, l *link) error { return c.ReturnBool(l.flags&want == want) })
	}
	return native.Methods{
		"init()V":                   native.Nothing,
		"getAll()[" + interfaceType: n.allInterfaces,

		"getByName0(" + stringType + ")" + interfaceType: func(c *native.Call) error { return n.returnInterface(c, named(c.Text(0))) },
		"getByIndex0(I)" + interfaceType:                 func(c *native.Call) error { return n.returnInterface(c, indexed(posix.Int(c, 0))) },
		"getByInetAddress0(" + inetType + ")" + interfaceType: func(c *native.Call) error {
			return n.returnInterface(c, holding(n.inet.Of(c, c.Ref(0)).Addr))
		},
		"boundInetAddress0(" + inetType + ")Z": n.isBound,

		"isUp0(" + stringType + "I)Z":              flags(unix.IFF_UP | unix.IFF_RUNNING),
		"isLoopback0(" + stringType + "I)Z":        flags(unix.IFF_LOOPBACK),
		"isP2P0(" + stringType + "I)Z":             flags(unix.IFF_POINTOPOINT),
		"supportsMulticast0(" + stringType + "I)Z": flags(unix.IFF_MULTICAST),
		"getMTU0(" + stringType + "I)I":            n.onLink(1, func(c *native.Call, l *link) error { return c.ReturnInt(int32(l.mtu)) }),
		"getMacAddr0([B" + stringType + "I)[B":     n.onLink(2, hardwareAddress),
	}
}

func named(name string) func(*link) bool       { return func(l *link) bool { return l.name == name } }
func indexed(index int) func(*link) bool       { return func(l *link) bool { return l.index == index } }
func holding(addr netip.Addr) func(*link) bool { return func(l *link) bool { return l.has(addr) } }

// links returns the interfaces that Java can use. Its error is an exception.
func (n *network) links(c *native.Call) ([]*link, error) {
	ipv6, err := n.hasIPv6(c)
	if err != nil {
		return nil, err
	}
	family := unix.AF_INET
	if ipv6 {
		family = unix.AF_UNSPEC
	}
	links, err := posix.Get(c, func() ([]*link, error) { return readLinks(family) })
	return links, posix.ExceptionIn(socket.SocketException, err, "listing the interfaces failed")
}

// findLink returns the first interface that matches, perhaps a virtual one, or nil.
func (n *network) findLink(c *native.Call, matches func(*link) bool) (*link, error) {
	links, err := n.links(c)
	for _, l := range links {
		links = append(links, l.aliases()...)
	}
	if i := slices.IndexFunc(links, matches); i >= 0 {
		return links[i], nil
	}
	return nil, err
}

// onLink returns a native about the interface whose index is an argument.
func (n *network) onLink(indexArg int, f func(*native.Call, *link) error) native.Func {
	return func(c *native.Call) error {
		l, err := n.findLink(c, indexed(posix.Int(c, indexArg)))
		if l == nil {
			return cmp.Or(err, socket.Exception(unix.ENODEV))
		}
		return f(c, l)
	}
}

func hardwareAddress(c *native.Call, l *link) error {
	if !slices.ContainsFunc(l.hardware, func(b byte) bool { return b != 0 }) {
		return c.ReturnRef(heap.Null)
	}
	return c.ReturnNew(c.NewBytes(l.hardware))
}

func (n *network) isBound(c *native.Call) error {
	l, err := n.findLink(c, holding(n.inet.Of(c, c.Ref(0)).Addr))
	if err != nil {
		return err
	}
	return c.ReturnBool(l != nil)
}

func (n *network) allInterfaces(c *native.Call) error {
	links, err := n.links(c)
	if len(links) == 0 {
		return c.ReturnNew(heap.Null, err)
	}
	return c.ReturnNew(newArray(c, interfaceClass, links, func(l *link) (heap.Ref, error) { return newInterface(c, l, thread.Handle{}) }))
}

func (n *network) returnInterface(c *native.Call, matches func(*link) bool) error {
	l, err := n.findLink(c, matches)
	if l == nil {
		return c.ReturnNew(heap.Null, err)
	}
	return c.ReturnNew(newInterface(c, l, thread.Handle{}))
}

func newInterface(c *native.Call, l *link, parent thread.Handle) (heap.Ref, error) {
	o, err := c.U.Construct(c.T, interfaceClass, "("+stringType+"I["+inetType+")V", l.name, l.index, nil)
	if err != nil {
		return heap.Null, err
	}
	posix.SetField(c, o, "displayName", posix.GetField(c, o, "name"))
	posix.SetField(c, o, "virtual", heap.BoolValue(strings.Contains(l.name, ":")))
	posix.SetField(c, o, "parent", heap.RefValue(parent.Ref()))
	self := c.T.Hold(o)
	for field, create := range map[string]func() (heap.Ref, error){
		"addrs": func() (heap.Ref, error) {
			return newArray(c, "java/net/InetAddress", l.bindings, func(b binding) (heap.Ref, error) { return newLinkAddress(c, l, self, b) })
		},
		"bindings": func() (heap.Ref, error) {
			return newArray(c, "java/net/InterfaceAddress", l.bindings, func(b binding) (heap.Ref, error) { return newBinding(c, l, self, b) })
		},
		"childs": func() (heap.Ref, error) {
			return newArray(c, interfaceClass, l.aliases(), func(alias *link) (heap.Ref, error) { return newInterface(c, alias, self) })
		},
	} {
		if err := posix.SetNew(c, self, field, create); err != nil {
			return heap.Null, err
		}
	}
	return self.Ref(), nil
}

// newLinkAddress returns the InetAddress of b, which for IPv6 is scoped to its interface.
func newLinkAddress(c *native.Call, l *link, owner thread.Handle, b binding) (heap.Ref, error) {
	o, err := socket.NewInetAddress(c, "", socket.IP{Addr: b.prefix.Addr(), Scope: l.index})
	if err == nil && b.prefix.Addr().Is6() {
		holder := posix.GetField(c, o, "holder6").Ref()
		posix.SetField(c, holder, "scope_ifname", heap.RefValue(owner.Ref()))
	}
	return o, err
}

func newBinding(c *native.Call, l *link, owner thread.Handle, b binding) (heap.Ref, error) {
	o, err := c.U.Construct(c.T, "java/net/InterfaceAddress", "()V")
	if err != nil {
		return heap.Null, err
	}
	posix.SetField(c, o, "maskLength", heap.IntValue(int32(b.prefix.Bits())))
	self := c.T.Hold(o)
	err = posix.SetNew(c, self, "address", func() (heap.Ref, error) { return newLinkAddress(c, l, owner, b) })
	if err == nil && b.broadcast.IsValid() {
		err = posix.SetNew(c, self, "broadcast", func() (heap.Ref, error) { return socket.NewInetAddress(c, "", socket.IP{Addr: b.broadcast}) })
	}
	return self.Ref(), err
}
