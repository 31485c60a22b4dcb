// Decorators: the parts in brackets that start a line of -Xlog.

package eventlog

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// A Decorator is a set of decorators.
type Decorator uint16

// They are in the order in which they are printed.
const (
	localTime Decorator = 1 << iota
	utcTime
	uptime
	timeMillis
	uptimeMillis
	timeNanos
	uptimeNanos
	hostname
	pid
	tid
	level
	tags

	defaultDecorators = uptime | level | tags
)

// decoratorNames has the long and the short name of each.
var decoratorNames = [...]string{
	"time", "t", "utctime", "utc", "uptime", "u", "timemillis", "tm", "uptimemillis", "um", "timenanos", "tn",
	"uptimenanos", "un", "hostname", "hn", "pid", "p", "tid", "ti", "level", "l", "tags", "tg",
}

func parseDecorators(list string) (set Decorator, err error) {
	if list == "none" {
		return 0, nil
	}
	for name := range strings.SplitSeq(list, ",") {
		i := slices.Index(decoratorNames[:], name)
		if i < 0 {
			return 0, fmt.Errorf("invalid decorator '%s'", name)
		}
		set |= 1 << (i / 2)
	}
	return set, nil
}

func (l Log) decorate(at event.Stamp, topic Topic) string {
	if l.Decorators == 0 {
		return ""
	}
	var parts []string
	for d := localTime; d <= tags; d <<= 1 {
		if l.Decorators&d != 0 {
			parts = append(parts, l.decoration(d, at, topic))
		}
	}
	return "[" + strings.Join(parts, "][") + "] "
}

func (l Log) decoration(d Decorator, at event.Stamp, topic Topic) string {
	const iso8601 = "2006-01-02T15:04:05.000-0700"
	switch now := l.Started.Add(at.Time); d {
	case localTime:
		return now.Format(iso8601)
	case utcTime:
		return now.UTC().Format(iso8601)
	case uptime:
		return fmt.Sprintf("%.3fs", at.Time.Seconds())
	case timeMillis:
		return fmt.Sprintf("%dms", now.UnixMilli())
	case uptimeMillis:
		return fmt.Sprintf("%dms", at.Time.Milliseconds())
	case timeNanos:
		return fmt.Sprintf("%dns", now.UnixNano())
	case uptimeNanos:
		return fmt.Sprintf("%dns", at.Time.Nanoseconds())
	case hostname:
		name, _ := os.Hostname() // a line is worth having without it
		return name
	case pid:
		return strconv.Itoa(os.Getpid())
	case tid:
		return fmt.Sprint(at.Thread)
	case level:
		return levels[topic.level()]
	}
	return topic.tags()
}
