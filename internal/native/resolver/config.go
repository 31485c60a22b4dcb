// The settings in resolv.conf(5).

package resolver

import (
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/native/socket"
)

// maxServers is MAXNS. Later servers are never asked.
const maxServers = 3

type config struct {
	servers   []socket.Address
	domains   []string // to search
	dots      int      // a name with fewer is searched for before it is tried as it stands
	timeout   time.Duration
	attempts  int
	transport int // the kind of socket to ask on first
}

func (r Resolver) config() config {
	_, domain, _ := strings.Cut(r.Hostname, ".")
	c := config{domains: []string{domain}, dots: 1, timeout: 5 * time.Second, attempts: 2, transport: unix.SOCK_DGRAM}
	for _, words := range readWords(r.Config) {
		switch words[0] {
		case "nameserver":
			if addr, err := netip.ParseAddr(words[1]); err == nil && len(c.servers) < maxServers {
				c.servers = append(c.servers, socket.IP{Addr: addr.WithZone(""), Scope: scopeOf(addr.Zone())}.At(r.Port))
			}
		case "domain":
			c.domains = words[1:2]
		case "search":
			c.domains = words[1:]
		case "options":
			for _, option := range words[1:] {
				c.set(option)
			}
		}
	}
	if domains, set := os.LookupEnv("LOCALDOMAIN"); set {
		c.domains = strings.Fields(domains)
	}
	for option := range strings.FieldsSeq(os.Getenv("RES_OPTIONS")) {
		c.set(option)
	}
	if len(c.servers) == 0 {
		c.servers = append(c.servers, socket.IP{Addr: netip.AddrFrom4([4]byte{127, 0, 0, 1})}.At(r.Port))
	}
	return c
}

// scopeOf returns the index of the interface that a zone names or numbers (RFC 4007 11.2), or zero.
// A router that announces itself as the name server has a link-local address, which needs one.
func scopeOf(zone string) int {
	if index, err := strconv.Atoi(zone); err == nil || zone == "" {
		return index
	}
	request, err := unix.NewIfreq(zone)
	if err != nil {
		return 0
	}
	fd, err := socket.Open(true, unix.SOCK_DGRAM)
	if err != nil {
		return 0
	}
	defer posix.Release(fd)
	if unix.IoctlIfreq(fd, unix.SIOCGIFINDEX, request) != nil {
		return 0
	}
	return int(request.Uint32())
}

// set applies an option, within the manual's limits.
func (c *config) set(option string) {
	name, text, _ := strings.Cut(option, ":")
	switch value, err := strconv.Atoi(text); {
	case name == "use-vc":
		c.transport = unix.SOCK_STREAM
	case err != nil:
	case name == "ndots":
		c.dots = min(value, 15)
	case name == "timeout":
		c.timeout = time.Duration(min(max(value, 1), 30)) * time.Second
	case name == "attempts":
		c.attempts = min(max(value, 1), 5)
	}
}

// candidates returns the absolute names that name may stand for, in the order to try them.
func (c config) candidates(name string) []string {
	if strings.HasSuffix(name, ".") {
		return []string{name}
	}
	var names []string
	for _, domain := range c.domains {
		if domain = strings.Trim(domain, "."); domain != "" {
			names = append(names, name+"."+domain+".")
		}
	}
	if strings.Count(name, ".") >= c.dots {
		return slices.Insert(names, 0, name+".")
	}
	return append(names, name+".")
}
