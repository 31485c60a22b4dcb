// The options that choose a garbage collector, and set its rules and goals.

package options

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

// Unset is the value of a setting that was not given, where zero has a meaning.
const Unset = -1

// Collection is the part of Options that docs/collector.md describes. Sizes are in bytes. Zero leaves a choice to the VM, or sets no limit.
type Collection struct {
	Collector                        event.Collector
	ParallelGCThreads, ConcGCThreads int

	NewSize, MaxNewSize                       int64
	NewRatio, SurvivorRatio                   int
	MaxTenuringThreshold, TargetSurvivorRatio int
	PretenureSizeThreshold                    int64
	UseTLAB                                   bool

	GCTimeRatio                 int
	MaxGCPause                  time.Duration
	InitiatingOccupancy         int // in percent of the heap, or Unset
	ExplicitGCInvokesConcurrent bool
	IdleGCInterval              time.Duration
}

func defaultCollection() Collection {
	return Collection{
		SurvivorRatio: 8, MaxTenuringThreshold: 15, TargetSurvivorRatio: 50, UseTLAB: true,
		GCTimeRatio: Unset, InitiatingOccupancy: Unset, IdleGCInterval: 5 * time.Second,
	}
}

// collectorChoice is what the parser knows of the collector before it has seen all the options.
type collectorChoice struct {
	chosen     map[event.Collector]bool
	fixedSizes bool
}

const (
	maxWorkers = 1024
	maxRatio   = 1 << 20
)

func (p *parser) collectorOptions() []option {
	const young = "initial young generation size"
	occupancy := p.number(&p.InitiatingOccupancy, 100)
	return []option{
		row(toggle, "UseSerialGC", "+", "collect on one thread", p.collector(event.Serial)),
		row(toggle, "UseParNewGC", "+", "collect the young generation in parallel", p.collector(event.ParNew)),
		row(toggle, "UseParallelGC", "+", "collect both generations in parallel, and size the heap for throughput", p.collector(event.Parallel)),
		row(toggle, "UseConcMarkSweepGC", "+", "mark and sweep the old generation while the program runs", p.collector(event.CMS)),
		row(toggle, "UseG1GC", "+", "mark while the program runs, and evacuate the emptiest regions", p.collector(event.G1)),
		row(setting, "ParallelGCThreads", "N", "the most threads that work in a pause", p.number(&p.ParallelGCThreads, maxWorkers)),
		row(setting, "ConcGCThreads", "N", "the most threads that mark while the program runs", p.number(&p.ConcGCThreads, maxWorkers)),
		row(setting, "GCTimeRatio", "N", "aim to run the program N times as long as young collections", p.number(&p.GCTimeRatio, math.MaxInt32)),
		row(setting, "MaxGCPauseMillis", "MS", "aim for pauses no longer than this", p.milliseconds(&p.MaxGCPause)),
		row(setting, "InitiatingHeapOccupancyPercent", "N", "start a concurrent cycle when old objects fill N% of the heap", occupancy),
		row(setting, "CMSInitiatingOccupancyFraction", "", "", occupancy),
		row(toggle, "ExplicitGCInvokesConcurrent", "+", "make System.gc run a concurrent cycle", sign(&p.ExplicitGCInvokesConcurrent)),
		row(setting, "IdleGCInterval", "MS", "give memory back after being idle for this long; 0 for never", p.idleInterval),

		row(joined, "-Xmn", "SIZE", "the size of the young generation", func(value string) error {
			err := p.size(&p.NewSize, 1, young)(value)
			p.MaxNewSize = p.NewSize
			return err
		}),
		row(setting, "NewSize", "", "", p.size(&p.NewSize, 0, young)),
		row(setting, "MaxNewSize", "", "", p.size(&p.MaxNewSize, 0, "maximum young generation size")),
		row(setting, "NewRatio", "N", "make the old generation N times the young one", p.number(&p.NewRatio, maxRatio)),
		row(toggle, "UseAdaptiveSizePolicy", "", "", always(func(sign string) { p.fixedSizes = sign == "-" })),
		row(setting, "SurvivorRatio", "N", "make eden N times a survivor space", p.survivorRatio),
		row(setting, "MaxTenuringThreshold", "N", "promote an object after N young collections", p.number(&p.MaxTenuringThreshold, 16)),
		row(setting, "TargetSurvivorRatio", "N", "promote sooner once survivors fill N% of their space", p.number(&p.TargetSurvivorRatio, 100)),
		row(setting, "PretenureSizeThreshold", "SIZE", "allocate objects from this size on in the old generation", p.size(&p.PretenureSizeThreshold, 0, "pretenuring threshold")),
		row(toggle, "UseTLAB", "-", "give threads no allocation buffers", sign(&p.UseTLAB)),
	}
}

func (p *parser) collector(c event.Collector) setter {
	return always(func(sign string) {
		if p.chosen == nil {
			p.chosen = map[event.Collector]bool{}
		}
		p.chosen[c] = sign == "+"
	})
}

func (p *parser) survivorRatio(value string) error {
	err := p.number(&p.SurvivorRatio, maxRatio)(value)
	if err == nil && p.SurvivorRatio == 0 {
		return p.improper(fmt.Sprintf("%s is outside the allowed range [ 1 ... %d ]", p.arg[len(xx):], maxRatio))
	}
	return err
}

func (p *parser) idleInterval(value string) error {
	var n int
	err := p.number(&n, math.MaxInt32)(value)
	p.IdleGCInterval = time.Duration(n) * time.Millisecond
	return err
}

// chooseCollector settles on one, and on the goals that depend on it.
func (p *parser) chooseCollector() error {
	for c, isChosen := range p.chosen {
		if !isChosen || c == event.ParNew && p.chosen[event.CMS] { // that is its young collector anyway
			continue
		}
		if p.Collector != "" {
			return InitError("Multiple garbage collectors selected")
		}
		p.Collector = c
	}
	p.Collector = cmp.Or(p.Collector, event.Serial)
	if p.GCTimeRatio == Unset {
		if p.GCTimeRatio = 24; p.Collector == event.Parallel {
			p.GCTimeRatio = 99
		}
	}
	if p.Collector == event.G1 {
		p.MaxGCPause = cmp.Or(p.MaxGCPause, 200*time.Millisecond)
	}
	if p.fixedSizes {
		p.NewRatio = cmp.Or(p.NewRatio, 2)
	}
	return nil
}
