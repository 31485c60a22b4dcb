// The clocks, which give what their natives do without the cost of a native call.

package routine

import "time"

// nanoTime has the origin of the native's, so that the time never goes back from one tier to another.
func nanoTime(c *coder) {
	started := c.u.Events.Started
	origin := started.UnixNano()
	c.endInGo(func() int64 { return origin + int64(time.Since(started)) })
}

func currentTimeMillis(c *coder) { c.endInGo(func() int64 { return time.Now().UnixMilli() }) }
