// Booting the JDK. Its first classes depend on each other, so the order matters.

package vm

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native/backtrace"
	"github.com/lungo-vm/lungo/internal/snapshot"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A step is one part of the boot sequence.
type step func(*thread.Thread) error

// start boots the JDK, and returns the main thread.
func (m *machine) start() (*thread.Thread, error) {
	t, err := m.threads.NewThread(0)
	if err != nil {
		return nil, err
	}
	if t.Unblock(); m.dormant {
		t.ReseedHashes()
	}
	steps := m.coldBoot
	if m.snapshot != nil {
		steps = m.restoredBoot
	}
	for _, step := range steps() {
		if err := step(t); err != nil {
			defer t.Block()
			return nil, m.explain(t, err)
		}
	}
	return t, nil
}

func (m *machine) coldBoot() []step {
	return []step{
		m.u.Bootstrap,
		m.describeReferences,
		m.initialize("java/lang/String", "java/lang/System", "java/lang/Class"),
		m.threads.Boot,
		m.initialize("java/lang/Module"),
		m.setUnsafeConstants,
		m.initialize("java/lang/reflect/Method", "java/lang/ref/Finalizer"),
		m.begin(snapshot.Repeated), m.phase("initPhase1"), m.begin(snapshot.Kept),
		m.u.MakeSpares,
		m.initialize("java/lang/invoke/MethodHandle", "java/lang/invoke/MemberName", "java/lang/invoke/MethodHandleNatives"),
		m.bootModules,
		m.begin(snapshot.Repeated), m.phase("initPhase3"), m.begin(snapshot.Warming),
	}
}

func (m *machine) initialize(classNames ...string) step {
	return func(t *thread.Thread) error {
		for _, name := range classNames {
			if _, err := m.u.Require(t, name); err != nil {
				return err
			}
		}
		return nil
	}
}

func (m *machine) phase(name string) step {
	return func(t *thread.Thread) error {
		_, err := m.u.CallStatic(t, "java/lang/System", name, "()V")
		return err
	}
}

func (m *machine) bootModules(t *thread.Thread) error {
	const toStderr, withStackTrace = false, false
	result, err := m.u.CallStatic(t, "java/lang/System", "initPhase2", "(ZZ)I", toStderr, withStackTrace)
	if err == nil && result.Int() != 0 {
		return ErrReported
	}
	return err
}

// describeReferences tells the collector where the fields of references are, before there are any.
func (m *machine) describeReferences(t *thread.Thread) error {
	soft, err := m.u.Load(t, m.u.Boot, "java/lang/ref/SoftReference")
	if err != nil {
		return err
	}
	reference, clock := soft.Super, soft.Field("clock").Offset
	m.collector.SetReferenceFields(gc.ReferenceFields{
		Referent: reference.Field("referent").Offset, Next: reference.Field("next").Offset,
		Discovered: reference.Field("discovered").Offset, Timestamp: soft.Field("timestamp").Offset,
		Clock: func() *int64 { return heap.Field[int64](m.u.Heap, m.u.MirrorOf(soft), clock) },
	})
	return nil
}

// setUnsafeConstants overwrites the zeros that the class's initializer stores.
func (m *machine) setUnsafeConstants(t *thread.Thread) error {
	constants, err := m.u.Require(t, "jdk/internal/misc/UnsafeConstants")
	if err != nil {
		return err
	}
	m.u.Set(heap.Null, constants.Field("ADDRESS_SIZE0"), 8)
	m.u.Set(heap.Null, constants.Field("PAGE_SIZE"), heap.Value(os.Getpagesize()))
	m.u.Set(heap.Null, constants.Field("UNALIGNED_ACCESS"), heap.BoolValue(true))
	return nil
}

// explain spells out an exception with its trace and its causes. It runs no Java code, which may not work yet.
func (m *machine) explain(t *thread.Thread, err error) error {
	const maxCauses = 8 // they may form a circle
	if e, described := errors.AsType[*throw.Error](err); described && e.Cause != nil {
		return fmt.Errorf("%w\nCaused by: %w", e, m.explain(t, e.Cause))
	}
	if !errors.Is(err, throw.ErrPending) || t.Pending == heap.Null {
		return err
	}
	var text strings.Builder
	for range maxCauses {
		text.WriteString(m.u.Describe(t, err).Error())
		for _, p := range backtrace.Of(m.u, t.Pending) {
			text.WriteString("\n\tat " + p.Describe(m.u))
		}
		cause := m.u.Get(t.Pending, m.u.Throwable.Field("cause")).Ref()
		if cause == heap.Null || cause == t.Pending {
			break
		}
		text.WriteString("\nCaused by: ")
		t.Pending = cause
	}
	return errors.New(text.String())
}
