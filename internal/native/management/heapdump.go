// HotSpotDiagnosticMXBean.dumpHeap.

package management

import (
	"github.com/lungo-vm/lungo/internal/hprof"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (config *Config) dumpHeap(c *native.Call) error {
	file, err := hprof.Create(c.Text(1))
	if err == nil {
		if onlyLive := c.Bool(2); onlyLive {
			config.Collector.Collect(c.T)
		}
		_, err = hprof.Heap{Stacks: c.Stacks, Objects: config.Collector.Objects}.Dump(c.T, file)
	}
	return posix.Exception(throw.IOException, err)
}
