// Telling Java about collections: GcInfo, the collectors' notifications, and the pools' thresholds.

package management

import (
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

const (
	collectorClass         = "java/lang/management/GarbageCollectorMXBean"
	extendedCollectorClass = "com/sun/management/internal/GarbageCollectorExtImpl"
	infoBuilderClass       = "com/sun/management/internal/GcInfoBuilder"
	infoClass              = "com/sun/management/GcInfo"
)

// backlog is how many collections may wait for slow listeners. Later ones go unreported.
const backlog = 256

// A sensorKind says when a pool is compared with a threshold.
type sensorKind int

const (
	onUsage      sensorKind = iota // before and after any collection; it triggers once for each crossing
	onCollection                   // after each collection of the pool
	sensorKinds
)

type sensor struct {
	object    heap.Root // set before the threshold is
	threshold atomic.Int64
	on        bool
}

// notifier has a Java thread from the time that a program first listens.
type notifier struct {
	start    sync.Once
	listened [managerCount]atomic.Bool
	sensors  [poolCount][sensorKinds]sensor
}

func (m *memory) collectorMethods() native.Methods {
	return native.Methods{"setNotificationEnabled(Lcom/sun/management/GarbageCollectorMXBean;Z)V": func(c *native.Call) error {
		m.listened[m.managerOf(c, 0)].Store(c.Bool(2))
		m.listen(c)
		return nil
	}}
}

func (m *memory) infoMethods() native.Methods {
	const bean, usages = "L" + collectorClass + ";", "[L" + usageClass + ";"
	return native.Methods{
		// A GcInfo has only the standard attributes.
		"getNumGcExtAttributes(" + bean + ")I":                                        native.Returns(0),
		"fillGcAttributeInfo(" + bean + "I[Ljava/lang/String;[C[Ljava/lang/String;)V": native.Nothing,

		"getLastGcInfo0(" + bean + "I[Ljava/lang/Object;[C" + usages + usages + ")L" + infoClass + ";": func(c *native.Call) error {
			last := m.managerOf(c, 1).activity(m.Collector.Usage()).Last
			if last.Number == 0 {
				return c.ReturnRef(heap.Null)
			}
			b := c.Build()
			return c.ReturnNew(b.Result(m.newInfo(b, c.T.Hold(c.This()), last)))
		},
	}
}

func (m *memory) newInfo(b *native.Builder, infoBuilder thread.Handle, e gc.Collection) thread.Handle {
	usages := func(sizes gc.Sizes) thread.Handle {
		var each []thread.Handle
		for p := range poolCount {
			each = append(each, m.usageOf(p, sizes).build(b))
		}
		return b.Array(usageClass, each...)
	}
	start := e.Start.Sub(m.Started)
	return b.Construct(infoClass, "(L"+infoBuilderClass+";JJJ[L"+usageClass+";[L"+usageClass+";[Ljava/lang/Object;)V", infoBuilder,
		e.Number, start.Milliseconds(), (start + e.Pause).Milliseconds(), usages(e.Before), usages(e.After), b.Array("java/lang/Object"))
}

func (m *memory) setSensor(kind sensorKind) native.Func {
	return func(c *native.Call) (err error) {
		m.sensors[m.poolOf(c)][kind].object, err = c.Heap.NewRoot(c.Ref(1))
		return err
	}
}

func (m *memory) setThreshold(kind sensorKind) native.Func {
	return func(c *native.Call) error {
		m.sensors[m.poolOf(c)][kind].threshold.Store(c.Long(2))
		m.listen(c)
		return nil
	}
}

func (m *memory) listen(c *native.Call) {
	m.start.Do(func() {
		collections, u := make(chan gc.Collection, backlog), c.U
		m.Collector.Notify(collections)
		m.Threads.Serve("Notification Thread", func(t *thread.Thread) error {
			for c := (&native.Call{T: t, U: u, Heap: u.Heap}); ; {
				var e gc.Collection
				t.Blocking(func() {
					select {
					case e = <-collections:
					case <-t.Group.Done():
					}
				})
				if t.Group.HasEnded() {
					return nil
				}
				if err := m.report(c, e); err != nil {
					return err
				}
			}
		})
	})
}

func (m *memory) report(c *native.Call, e gc.Collection) error {
	defer c.T.CloseScope(c.T.OpenScope())
	collector, action := managerOfPause(e.Kind), [...]string{"end of minor GC", "end of major GC", "end of concurrent GC pause"}[e.Kind]
	for p := range poolCount {
		before, after := m.usageOf(p, e.Before), m.usageOf(p, e.After)
		sensors := &m.sensors[p]
		err := sensors[onUsage].check(c, before, false)
		if err == nil {
			err = sensors[onUsage].check(c, after, false)
		}
		if err == nil && m.manages(collector, p) {
			err = sensors[onCollection].check(c, after, true)
		}
		if err != nil {
			return err
		}
	}
	if !m.listened[collector].Load() {
		return nil
	}
	b, bean := c.Build(), func() heap.Ref { return c.Heap.Root(m.managers[collector]) }
	infoBuilder, err := c.U.CallVirtual(c.T, bean(), "getGcInfoBuilder", "()L"+infoBuilderClass+";")
	info, err := b.Result(m.newInfo(b, b.Hold(infoBuilder.Ref(), err), e))
	if err == nil {
		_, err = c.U.CallVirtual(c.T, bean(), "createGCNotification", "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;L"+infoClass+";)V",
			e.Start.Add(e.Pause).UnixMilli(), m.managerNames()[collector], action, string(e.Reason), info)
	}
	return err
}

// check triggers or clears the sensor. Unless it repeats, it triggers only if it was clear.
func (s *sensor) check(c *native.Call, u usage, repeats bool) (err error) {
	threshold, wasOn := s.threshold.Load(), s.on
	s.on = threshold > 0 && u.used >= threshold
	switch {
	case s.on && (repeats || !wasOn):
		b := c.Build()
		var o heap.Ref
		if o, err = b.Result(u.build(b)); err == nil {
			_, err = c.U.CallVirtual(c.T, c.Heap.Root(s.object), "trigger", "(IL"+usageClass+";)V", 1, o)
		}
	case wasOn && !s.on:
		_, err = c.U.CallVirtual(c.T, c.Heap.Root(s.object), "clear", "()V")
	}
	return err
}
