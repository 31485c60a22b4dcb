// The clocks, which give what their natives do without the cost of a native call.

package routine

import (
	"runtime"
	"syscall"
	"time"
)

// nanoTime has the origin of the native's, so that the time never goes back from one tier to another.
func nanoTime(c *coder) {
	started := c.u.Events.Started
	origin := started.UnixNano()
	c.endInGo(func() int64 { return origin + int64(time.Since(started)) })
}

// currentTimeMillis avoids time.Now, which reads two clocks, where Go has a way to read one without a system call.
func currentTimeMillis(c *coder) {
	c.endInGo(func() int64 {
		var now syscall.Timeval
		if runtime.GOARCH == "amd64" && syscall.Gettimeofday(&now) == nil {
			return now.Nano() / int64(time.Millisecond)
		}
		return time.Now().UnixMilli()
	})
}
