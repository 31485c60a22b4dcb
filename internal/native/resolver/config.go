// The settings in resolv.conf(5).

package resolver

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/native/socket"
)

type config struct {
	servers  []socket.Address
	domains  []string // to search
	dots     int      // a name with fewer is searched for before it is tried as it stands
	timeout  time.Duration
	attempts int
}

func (r Resolver) config() config {
	c := config{dots: 1, timeout: 5 * time.Second, attempts: 2}
	for _, words := range readWords(r.Config) {
		switch words[0] {
		case "nameserver":
			if addr, err := netip.ParseAddr(words[1]); err == nil {
				c.servers = append(c.servers, socket.IP{Addr: addr.WithZone("")}.At(r.Port))
			}
		case "domain", "search":
			c.domains = words[1:]
		case "options":
			for _, option := range words[1:] {
				c.set(option)
			}
		}
	}
	if len(c.servers) == 0 {
		c.servers = append(c.servers, socket.IP{Addr: netip.AddrFrom4([4]byte{127, 0, 0, 1})}.At(r.Port))
	}
	return c
}

// set applies an option, within the manual's limits.
func (c *config) set(option string) {
	name, text, _ := strings.Cut(option, ":")
	switch value, err := strconv.Atoi(text); {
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
