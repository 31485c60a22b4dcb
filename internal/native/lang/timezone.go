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
			return c.ReturnText("GMT" + strings.TrimPrefix(time.Now().Format("-07:00"), "+00:00"))
		},
	}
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
