// The machine's network interfaces, as rtnetlink(7) lists them.

package net

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// A link is a network interface.
type link struct {
	name       string
	index, mtu int
	flags      uint32
	hardware   []byte
	bindings   []binding // the newest first, and IPv6 before IPv4, as on HotSpot
}

// A binding is an address of a link.
type binding struct {
	prefix    netip.Prefix
	broadcast netip.Addr // invalid if there is none
	alias     string     // the name of the virtual interface that it belongs to, such as "eth0:1", or ""
}

// A record is one entry of a table of the kernel: a fixed header, and attributes by type.
type record struct {
	header     []byte
	attributes map[uint16][]byte
}

func readTable(request, family int, recordType uint16) (records []record, err error) {
	data, err := syscall.NetlinkRIB(request, family)
	if err != nil {
		return nil, err
	}
	messages, err := syscall.ParseNetlinkMessage(data)
	if err != nil {
		return nil, err
	}
	for _, message := range messages {
		if message.Header.Type != recordType {
			continue
		}
		attributes, err := syscall.ParseNetlinkRouteAttr(&message)
		if err != nil {
			return nil, err
		}
		r := record{message.Data, map[uint16][]byte{}}
		for _, attribute := range attributes {
			r.attributes[attribute.Attr.Type] = attribute.Value
		}
		records = append(records, r)
	}
	return records, nil
}

// Both struct ifinfomsg and struct ifaddrmsg have the index of the link here.
func (r record) index() int { return int(binary.NativeEndian.Uint32(r.header[4:])) }

// readLinks returns the links that have an address of the given family, which may be AF_UNSPEC, in HotSpot's order.
func readLinks(family int) (links []*link, err error) {
	linkRecords, err := readTable(unix.RTM_GETLINK, unix.AF_UNSPEC, unix.RTM_NEWLINK)
	if err != nil {
		return nil, err
	}
	byIndex := map[int]*link{}
	for _, r := range linkRecords {
		byIndex[r.index()] = parseLink(r)
	}
	addressRecords, err := readTable(unix.RTM_GETADDR, family, unix.RTM_NEWADDR)
	for _, r := range addressRecords {
		l := byIndex[r.index()]
		if family := r.header[0]; l == nil || family != unix.AF_INET && family != unix.AF_INET6 {
			continue
		}
		if len(l.bindings) == 0 {
			links = append(links, l)
		}
		l.bindings = append(l.bindings, l.parseBinding(r))
	}
	slices.Reverse(links)
	for _, l := range links {
		slices.Reverse(l.bindings)
	}
	return links, err
}

func parseLink(r record) *link {
	l := &link{
		name: unix.ByteSliceToString(r.attributes[unix.IFLA_IFNAME]), index: r.index(),
		flags: binary.NativeEndian.Uint32(r.header[8:]), hardware: r.attributes[unix.IFLA_ADDRESS],
	}
	if mtu := r.attributes[unix.IFLA_MTU]; len(mtu) == 4 {
		l.mtu = int(binary.NativeEndian.Uint32(mtu))
	}
	return l
}

func (l *link) parseBinding(r record) (b binding) {
	// On a point-to-point link, IFA_ADDRESS is the other end's.
	addr, isLocal := netip.AddrFromSlice(r.attributes[unix.IFA_LOCAL])
	if !isLocal {
		addr, _ = netip.AddrFromSlice(r.attributes[unix.IFA_ADDRESS])
	}
	b.prefix = netip.PrefixFrom(addr, int(r.header[1]))
	if addr.Is4() && l.flags&unix.IFF_BROADCAST != 0 {
		var broadcast [4]byte
		copy(broadcast[:], r.attributes[unix.IFA_BROADCAST])
		b.broadcast = netip.AddrFrom4(broadcast)
	}
	if label := unix.ByteSliceToString(r.attributes[unix.IFA_LABEL]); label != l.name {
		b.alias = label
	}
	return b
}

// aliases returns the virtual interfaces of l.
func (l *link) aliases() (aliases []*link) {
	for _, b := range l.bindings {
		name := b.alias
		if name == "" {
			continue
		}
		i := slices.IndexFunc(aliases, func(alias *link) bool { return alias.name == name })
		if i < 0 {
			i, aliases = len(aliases), append(aliases, &link{name: name, index: l.index})
		}
		aliases[i].bindings = append(aliases[i].bindings, binding{prefix: b.prefix, broadcast: b.broadcast})
	}
	return aliases
}

func (l *link) has(addr netip.Addr) bool {
	return slices.ContainsFunc(l.bindings, func(b binding) bool { return b.prefix.Addr() == addr })
}
