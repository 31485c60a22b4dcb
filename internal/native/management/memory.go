// The memory pools and their managers. They go by the names that HotSpot has for the same collector, since monitoring tools look them up by name.

package management

import (
	"slices"
	"sync"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

const (
	usageClass   = "java/lang/management/MemoryUsage"
	poolClass    = "java/lang/management/MemoryPoolMXBean"
	managerClass = "java/lang/management/MemoryManagerMXBean"
	helperClass  = "sun/management/ManagementFactoryHelper"
)

type pool int

const (
	codeCache pool = iota
	metaspace
	eden
	survivor
	tenured
	poolCount
)

func (p pool) isHeap() bool { return p >= eden }

type manager int

const (
	codeCacheManager manager = iota
	metaspaceManager
	young
	full
	remark // only G1 has it, from JDK 20 on
	managerCount
)

func managerOfPause(kind gc.PauseKind) manager { return young + manager(kind) }

func (m manager) pauses() gc.PauseKind { return gc.PauseKind(m - young) }

func (m manager) activity(u gc.Usage) gc.Activity { return u.Activities[m.pauses()] }

// names are those of a collector's pools and managers.
type names struct {
	prefix, old string // the young pools have the same prefix
	collectors  []string
}

func (m *memory) names() names {
	switch m.Options.Collector {
	case event.ParNew:
		return names{"Par ", "Tenured Gen", []string{"ParNew", "MarkSweepCompact"}}
	case event.Parallel:
		return names{"PS ", "PS Old Gen", []string{"PS Scavenge", "PS MarkSweep"}}
	case event.CMS:
		return names{"Par ", "CMS Old Gen", []string{"ParNew", "ConcurrentMarkSweep"}}
	case event.G1:
		n := names{"G1 ", "G1 Old Gen", []string{"G1 Young Generation", "G1 Old Generation"}}
		if m.Universe.JDK.Feature >= 20 {
			n.collectors = append(n.collectors, "G1 Concurrent GC")
		}
		return n
	}
	return names{"", "Tenured Gen", []string{"Copy", "MarkSweepCompact"}}
}

func (m *memory) poolName(p pool) string {
	n := m.names()
	return [...]string{"CodeCache", "Metaspace", n.prefix + "Eden Space", n.prefix + "Survivor Space", n.old}[p]
}

func (m *memory) managerNames() []string {
	return append([]string{"CodeCacheManager", "Metaspace Manager"}, m.names().collectors...)
}

func (m *memory) manages(manager manager, p pool) bool {
	switch manager {
	case young:
		return p.isHeap() && (p != tenured || m.Options.Collector == event.G1)
	case full:
		return p.isHeap()
	case remark:
		return p == tenured
	}
	return p == pool(manager)
}

// undefined is the maximum of a pool that has none.
const undefined = -1

// A usage is a MemoryUsage. Sizes are in bytes.
type usage struct{ initial, used, committed, max int64 }

func (u usage) build(b *native.Builder) thread.Handle {
	return b.Construct(usageClass, "(JJJJ)V", u.initial, u.used, u.committed, u.max)
}

func (u usage) returnFrom(c *native.Call) error {
	b := c.Build()
	return c.ReturnNew(b.Result(u.build(b)))
}

type memory struct {
	*Config
	notifier

	creation sync.Mutex // threads block for it
	pools    []heap.Root
	managers []heap.Root
}

func (m *memory) register(r *native.Registry) {
	r.Add("sun/management/MemoryImpl", m.memoryMethods)
	r.Add("sun/management/MemoryPoolImpl", m.poolMethods)
	r.Add("sun/management/MemoryManagerImpl", func() native.Methods {
		return native.Methods{"getMemoryPools0()[L" + poolClass + ";": func(c *native.Call) error {
			return returnBeans(c, poolClass, m.pools, func(p pool) bool { return m.manages(m.managerOf(c, 0), p) })
		}}
	})
	r.Add("sun/management/GarbageCollectorImpl", func() native.Methods {
		return native.Methods{
			"getCollectionCount()J": func(c *native.Call) error {
				count, _ := m.Collector.Totals(m.managerOf(c, 0).pauses())
				return c.ReturnLong(count)
			},
			"getCollectionTime()J": func(c *native.Call) error {
				_, spent := m.Collector.Totals(m.managerOf(c, 0).pauses())
				return c.ReturnLong(spent.Milliseconds())
			},
		}
	})
	r.Add(extendedCollectorClass, m.collectorMethods)
	r.Add(infoBuilderClass, m.infoMethods)
}

// usageOf divides what the heap has committed among its pools. All that is free counts for eden, which grows into it.
func (m *memory) usageOf(p pool, s gc.Sizes) usage {
	switch p {
	case codeCache:
		used, _, committed, capacity := m.CodeCache(false)
		return usage{0, int64(used), int64(committed), int64(capacity)}
	case eden:
		return usage{0, s.Eden, max(s.Eden, s.Committed-s.Survivor-s.Old), undefined}
	case survivor:
		return usage{0, s.Survivor, s.Survivor, undefined}
	case tenured:
		return usage{0, s.Old, s.Old, s.Max}
	}
	used, limit := m.Universe.MetaspaceUsed(), m.Options.MaxMetaspaceSize
	if limit == 0 {
		return usage{0, used, used, undefined}
	}
	used = min(used, limit) // the code of classes that are defined already may take it further
	return usage{0, used, used, limit}
}

func (m *memory) memoryMethods() native.Methods {
	return native.Methods{
		"setVerboseGC(Z)V": m.setVerbose(1, verboseGC),
		"getMemoryUsage0(Z)L" + usageClass + ";": func(c *native.Call) error {
			s := m.Collector.Usage().Sizes
			if ofHeap := c.Bool(1); ofHeap {
				return usage{m.Options.InitialHeap, s.Used, s.Committed, s.Max}.returnFrom(c)
			}
			code, records := m.usageOf(codeCache, s), m.usageOf(metaspace, s)
			if records.max != undefined {
				records.max += code.max
			}
			return usage{0, code.used + records.used, code.committed + records.committed, records.max}.returnFrom(c)
		},
		"getMemoryPools0()[L" + poolClass + ";": m.withBeans(func(c *native.Call) error {
			return returnBeans(c, poolClass, m.pools, func(pool) bool { return true })
		}),
		"getMemoryManagers0()[L" + managerClass + ";": m.withBeans(func(c *native.Call) error {
			return returnBeans(c, managerClass, m.managers, func(manager) bool { return true })
		}),
	}
}

func (m *memory) poolMethods() native.Methods {
	return native.Methods{
		"getMemoryManagers0()[L" + managerClass + ";": func(c *native.Call) error {
			p := m.poolOf(c)
			return returnBeans(c, managerClass, m.managers, func(each manager) bool { return m.manages(each, p) })
		},
		"getUsage0()L" + usageClass + ";": func(c *native.Call) error {
			return m.usageOf(m.poolOf(c), m.Collector.Usage().Sizes).returnFrom(c)
		},
		"getPeakUsage0()L" + usageClass + ";": func(c *native.Call) error {
			u, p := m.Collector.Usage(), m.poolOf(c)
			peak := m.usageOf(p, u.Sizes)
			peak.used = max(peak.used, m.usageOf(p, u.Peak).used)
			if p == codeCache {
				_, used, _, _ := m.CodeCache(false)
				peak.used = int64(used)
			}
			peak.committed = max(peak.committed, peak.used)
			return peak.returnFrom(c)
		},
		"resetPeakUsage0()V": func(c *native.Call) error {
			p := m.poolOf(c)
			m.CodeCache(p == codeCache)
			m.Collector.ResetPeak(p == eden, p == survivor, p == tenured)
			return nil
		},
		"getCollectionUsage0()L" + usageClass + ";": m.getCollectionUsage,

		"setPoolUsageSensor(Lsun/management/Sensor;)V":      m.setSensor(onUsage),
		"setPoolCollectionSensor(Lsun/management/Sensor;)V": m.setSensor(onCollection),
		"setUsageThreshold0(JJ)V":                           m.setThreshold(onUsage),
		"setCollectionThreshold0(JJ)V":                      m.setThreshold(onCollection),
	}
}

// getCollectionUsage returns what the last collection of a pool left in it.
func (m *memory) getCollectionUsage(c *native.Call) error {
	u, p := m.Collector.Usage(), m.poolOf(c)
	if !p.isHeap() {
		return c.ReturnRef(heap.Null)
	}
	var last gc.Collection
	for kind, activity := range u.Activities {
		if m.manages(managerOfPause(gc.PauseKind(kind)), p) && activity.Last.Start.After(last.Start) {
			last = activity.Last
		}
	}
	last.After.Max = u.Max // even before the first collection
	return m.usageOf(p, last.After).returnFrom(c)
}

func (m *memory) poolOf(c *native.Call) pool { return pool(indexOf(c, m.pools, 0)) }

func (m *memory) managerOf(c *native.Call, arg int) manager {
	return manager(indexOf(c, m.managers, arg))
}

func indexOf(c *native.Call, beans []heap.Root, arg int) int {
	return slices.IndexFunc(beans, func(bean heap.Root) bool { return c.Heap.Root(bean) == c.Ref(arg) })
}

func returnBeans[T ~int](c *native.Call, className string, beans []heap.Root, wanted func(T) bool) error {
	var chosen []thread.Handle
	for i, bean := range beans {
		if wanted(T(i)) {
			chosen = append(chosen, c.T.Hold(c.Heap.Root(bean)))
		}
	}
	b := c.Build()
	return c.ReturnNew(b.Result(b.Array(className, chosen...)))
}

// withBeans makes the beans, if that is still to do, before it runs f.
func (m *memory) withBeans(f native.Func) native.Func {
	return func(c *native.Call) error {
		c.T.Blocking(m.creation.Lock)
		defer m.creation.Unlock()
		if err := m.createBeans(c); err != nil {
			return err
		}
		return f(c)
	}
}

func (m *memory) createBeans(c *native.Call) error {
	b := c.Build()
	keep := func(beans *[]heap.Root, bean thread.Handle) error {
		o, err := b.Result(bean)
		if err != nil {
			return err
		}
		root, err := c.Heap.NewRoot(o)
		if err == nil {
			*beans = append(*beans, root)
		}
		return err
	}
	for p := pool(len(m.pools)); p < poolCount; p++ {
		bean := b.CallStatic(helperClass, "createMemoryPool", "(Ljava/lang/String;ZJJ)L"+poolClass+";",
			m.poolName(p), p.isHeap(), initialThreshold(p == tenured), initialThreshold(p.isHeap()))
		if err := keep(&m.pools, bean); err != nil {
			return err
		}
	}
	collectors := helperClass
	if extended, _ := c.U.Find(c.T, c.U.Boot, extendedCollectorClass); extended != nil { // jdk.management may be absent
		collectors = extendedCollectorClass
	}
	for each, names := manager(len(m.managers)), m.managerNames(); int(each) < len(names); each++ {
		var bean thread.Handle
		if each < young {
			bean = b.CallStatic(helperClass, "createMemoryManager", "(Ljava/lang/String;)L"+managerClass+";", names[each])
		} else {
			bean = b.CallStatic(collectors, "createGarbageCollector", "(Ljava/lang/String;Ljava/lang/String;)L"+collectorClass+";", names[each], nil)
		}
		if err := keep(&m.managers, bean); err != nil {
			return err
		}
	}
	return nil
}

// initialThreshold is zero for a threshold that is not set yet, and negative for one that cannot be.
func initialThreshold(supported bool) int64 {
	if supported {
		return 0
	}
	return -1
}
