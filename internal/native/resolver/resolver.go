// Package resolver translates between host names and addresses, by hosts(5) and then by DNS.
// Package net would do it too, but links the C library and slows the start of every program.
package resolver

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/dns/dnsmessage"
)

// The ways in which a look-up fails, in the words of gai_strerror(3).
//
//nolint:staticcheck // Java shows these texts, capitals included
var (
	ErrNotFound  = errors.New("Name or service not known")
	ErrTemporary = errors.New("Temporary failure in name resolution")
)

// A Resolver reads its files at each look-up, so that edits take effect. Java does the caching.
type Resolver struct {
	Hosts, Config string // paths
	Port          int    // of the name servers
	Hostname      string // its domain is searched, unless Config names others
}

// System returns the resolver that the machine is set up for.
func System() Resolver {
	return Resolver{Hosts: "/etc/hosts", Config: "/etc/resolv.conf", Port: 53, Hostname: Hostname()}
}

// Hostname returns the machine's name.
func Hostname() string {
	if name, err := os.Hostname(); err == nil {
		return name
	}
	return "localhost"
}

// Families is a set of kinds of address.
type Families int

// The values are those of java.net.spi.InetAddressResolver.LookupPolicy.
const (
	IPv4 Families = 1 << iota
	IPv6
)

func (f Families) has(addr netip.Addr) bool {
	return addr.Is4() && f&IPv4 != 0 || addr.Is6() && f&IPv6 != 0
}

// Addresses returns at least one address of host, and none twice.
func (r Resolver) Addresses(host string, families Families) (found []netip.Addr, err error) {
	add := func(addr netip.Addr) {
		if families.has(addr) && !slices.Contains(found, addr) {
			found = append(found, addr)
		}
	}
	for _, entry := range r.hosts() {
		if slices.ContainsFunc(entry.names, func(name string) bool { return strings.EqualFold(name, host) }) {
			add(entry.addr)
		}
	}
	if len(found) > 0 {
		return found, nil
	}
	var kinds []dnsmessage.Type
	if families&IPv4 != 0 {
		kinds = append(kinds, dnsmessage.TypeA)
	}
	if families&IPv6 != 0 {
		kinds = append(kinds, dnsmessage.TypeAAAA)
	}
	records, err := r.config().search(host, kinds)
	for _, record := range records {
		switch record := record.(type) {
		case *dnsmessage.AResource:
			add(netip.AddrFrom4(record.A))
		case *dnsmessage.AAAAResource:
			add(netip.AddrFrom16(record.AAAA))
		}
	}
	return found, err
}

// Name returns the name of the host at addr.
func (r Resolver) Name(addr netip.Addr) (string, error) {
	for _, entry := range r.hosts() {
		if entry.addr == addr {
			return entry.names[0], nil
		}
	}
	records, err := r.config().search(reverseName(addr), []dnsmessage.Type{dnsmessage.TypePTR})
	if err != nil {
		return "", err
	}
	return strings.TrimSuffix(records[0].(*dnsmessage.PTRResource).PTR.String(), "."), nil
}

// reverseName returns the domain that holds the name of addr (RFC 1035 3.5, RFC 3596 2.5).
func reverseName(addr netip.Addr) string {
	var name string
	for _, b := range slices.Backward(addr.AsSlice()) {
		if addr.Is4() {
			name += fmt.Sprintf("%d.", b)
		} else {
			name += fmt.Sprintf("%x.%x.", b&15, b>>4)
		}
	}
	if addr.Is4() {
		return name + "in-addr.arpa."
	}
	return name + "ip6.arpa."
}

type hostEntry struct {
	addr  netip.Addr
	names []string
}

func (r Resolver) hosts() (entries []hostEntry) {
	for _, words := range readWords(r.Hosts) {
		if addr, err := netip.ParseAddr(words[0]); err == nil {
			entries = append(entries, hostEntry{addr.WithZone("").Unmap(), words[1:]})
		}
	}
	return entries
}

// readWords returns the lines of a file that have two words or more, without comments. A missing file has none.
func readWords(path string) (lines [][]string) {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 1 {
			lines = append(lines, words)
		}
	}
	return lines
}
