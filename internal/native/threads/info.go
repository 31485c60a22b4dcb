// Describing threads to Java: as a ThreadInfo for the management bean, and as a ThreadSnapshot for the JDK's dumper.

package threads

import (
	"math"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/backtrace"
	"github.com/lungo-vm/lungo/internal/thread"
)

const infoClass, snapshotClass = "java/lang/management/ThreadInfo", "jdk/internal/vm/ThreadSnapshot"

// An info is what a survey saw of one thread, in a form that outlasts the survey.
type info struct {
	self, awaited, owner    thread.Handle
	status                  thread.Status
	flags                   int32 // that ThreadInfo takes with the status
	counts                  thread.Counts
	trace                   []backtrace.Position
	monitors, synchronizers []thread.Handle
	depths                  []int32 // of the monitors
}

const suspendedFlag = 1 << 20

// detail says how much of a thread to describe.
type detail struct {
	maxDepth                int // negative for no limit
	monitors, synchronizers bool
}

func (s *survey) describe(c *native.Call, t *thread.Thread, d detail) *info {
	awaited, owner := s.awaited(t)
	in := &info{self: c.T.Hold(t.Self), awaited: c.T.Hold(awaited), status: s.status(t), counts: t.Counts}
	if t.IsSuspended() {
		in.flags = suspendedFlag
	}
	if owner != nil {
		in.owner = c.T.Hold(owner.Self)
	}
	if d.maxDepth < 0 {
		d.maxDepth = math.MaxInt
	}
	if d.maxDepth > 0 {
		in.trace = backtrace.Capture(c.T, s.Stacks, t)
		in.trace = in.trace[:min(len(in.trace), d.maxDepth)]
	}
	if d.monitors {
		for _, m := range s.monitors(t) {
			if m.depth < len(in.trace) {
				in.monitors, in.depths = append(in.monitors, c.T.Hold(m.object)), append(in.depths, int32(m.depth))
			}
		}
	}
	return in
}

// describeAll describes the platform threads with the ids in a long[], or all if that is null. An unknown id gives nil.
func (tb *Table) describeAll(c *native.Call, idsArg int, d detail) (infos []*info) {
	tb.survey(c.T, func(s *survey) {
		var synchronizers map[*thread.Thread][]heap.Ref
		if d.synchronizers {
			synchronizers = s.synchronizers()
		}
		for _, t := range s.platformThreads(c.Ref(idsArg)) {
			var in *info
			if t != nil {
				in = s.describe(c, t, d)
				for _, o := range synchronizers[t] {
					in.synchronizers = append(in.synchronizers, c.T.Hold(o))
				}
			}
			infos = append(infos, in)
		}
	})
	return infos
}

// platformThreads returns the threads with the ids in a long[], and nil for each unknown one, or all if the array is null.
func (s *survey) platformThreads(ids heap.Ref) (threads []*thread.Thread) {
	byID := map[int64]*thread.Thread{}
	for _, t := range s.threads {
		if !s.isVirtual(t.Self) {
			threads, byID[s.get(t.Self, s.tid).Long()] = append(threads, t), t
		}
	}
	if ids != heap.Null {
		threads = nil
		for _, id := range heap.Elements[int64](s.u.Heap, ids) {
			threads = append(threads, byID[id])
		}
	}
	return threads
}

func newThreadInfo(c *native.Call, in *info) (heap.Ref, error) {
	if in == nil {
		return heap.Null, nil
	}
	defer c.T.CloseScope(c.T.OpenScope())
	b := c.Build()
	const untimed = int64(-1)
	return b.Result(b.Construct(infoClass,
		"(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V",
		in.self, int32(in.status)|in.flags, in.awaited, in.owner, in.counts.Blocked, untimed, in.counts.Waited, untimed,
		b.Hold(backtrace.NewElements(c, in.trace)),
		b.Array("java/lang/Object", in.monitors...), b.Ints(in.depths), b.Array("java/lang/Object", in.synchronizers...)))
}

// getThreadInfo fills the array in the last argument.
func (tb *Table) getThreadInfo(c *native.Call) error {
	for i, in := range tb.describeAll(c, 0, detail{maxDepth: int(c.Int(1))}) {
		o, err := newThreadInfo(c, in)
		if err != nil {
			return err
		}
		c.Heap.SetElement(c.Ref(2), i, o)
	}
	return nil
}

func (tb *Table) dumpThreadInfos(c *native.Call) error {
	element, err := c.U.Require(c.T, infoClass)
	if err != nil {
		return err
	}
	infos := tb.describeAll(c, 0, detail{maxDepth: int(c.Int(3)), monitors: c.Bool(1), synchronizers: c.Bool(2)})
	return c.ReturnNew(c.U.NewArrayOf(c.T, element, len(infos), func(i int) (heap.Ref, error) { return newThreadInfo(c, infos[i]) }))
}

func (tb *Table) snapshotMethods() native.Methods {
	return native.Methods{"create(Ljava/lang/Thread;)L" + snapshotClass + ";": tb.createSnapshot}
}

func (tb *Table) createSnapshot(c *native.Call) error {
	var in *info
	tb.survey(c.T, func(s *survey) {
		if t := s.find(c.Ref(0)); t != nil {
			in = s.describe(c, t, detail{maxDepth: -1, monitors: true})
		}
	})
	if in == nil {
		return c.ReturnRef(heap.Null)
	}
	const parkBlocker, waitingToLock, waitingOn = 0, 1, 2 // the ordinals of BlockerLockType
	blockerType := waitingToLock
	if in.status.Is(thread.Parked) {
		blockerType = parkBlocker
	} else if in.status.Is(thread.InObjectWait) {
		blockerType = waitingOn
	}
	b := c.Build()
	var locks []thread.Handle
	for i, monitor := range in.monitors {
		locks = append(locks, b.Object(snapshotClass+"$ThreadLock", native.Fields{"depth": in.depths[i], "obj": monitor}))
	}
	return c.ReturnNew(b.Result(b.Object(snapshotClass, native.Fields{
		"name": c.T.Hold(c.U.Get(in.self.Ref(), tb.class.Field("name")).Ref()), "threadStatus": int32(in.status),
		"stackTrace": b.Hold(backtrace.NewElements(c, in.trace)), "locks": b.Array(snapshotClass+"$ThreadLock", locks...),
		"blockerTypeOrdinal": int32(blockerType), "blockerObject": in.awaited,
	})))
}
