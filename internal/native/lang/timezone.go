// The platform's time zone.

package lang

import (
	"os"
	"strings"
	"time"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

func timeZoneMethods() native.Methods {
	return native.Methods{
		"getSystemTimeZoneID(Ljava/lang/String;)Ljava/lang/String;": func(c *native.Call) error {
			id := strings.TrimPrefix(strings.TrimPrefix(systemTimeZone(), ":"), "posix/")
			if id == "" {
				return c.ReturnRef(heap.Null)
			}
			return c.ReturnText(id)
		},
		// Java asks for this when it does not know the zone by its name.
		"getSystemGMTOffsetID()Ljava/lang/String;": func(c *native.Call) error {
			return c.ReturnText("GMT" + strings.TrimPrefix(time.Now().In(localZone()).Format("-07:00"), "+00:00"))
		},
	}
}

// localZone also understands a POSIX rule in TZ, such as CET-1CEST,M3.5.0,M10.5.0/3. Go reads
// those only at the end of a zone file (RFC 8536), so this makes a file that has nothing else.
func localZone() *time.Location {
	rule := os.Getenv("TZ")
	if _, err := time.LoadLocation(rule); err == nil || strings.IndexAny(rule, ":/") == 0 {
		return time.Local
	}
	// A header that counts one type of local time and one character, then those: UTC, without a name.
	block := "TZif2" + strings.Repeat("\x00", 15+4*4) + "\x00\x00\x00\x01\x00\x00\x00\x01" + strings.Repeat("\x00", 6+1)
	zone, err := time.LoadLocationFromTZData(rule, []byte(block+block+"\n"+rule+"\n"))
	if err != nil {
		return time.Local
	}
	return zone
}

// systemTimeZone looks where distributions keep the zone's name, and returns "" if it is in none of the places.
func systemTimeZone() string {
	if id := os.Getenv("TZ"); id != "" {
		return id
	}
	target, _ := os.Readlink("/etc/localtime")
	if _, id, ok := strings.Cut(target, "zoneinfo/"); ok {
		return id
	}
	id, _ := os.ReadFile("/etc/timezone")
	return strings.TrimSpace(string(id))
}
