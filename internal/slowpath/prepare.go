// Giving a method its register code.

package slowpath

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// Prepare returns the register code of m, which it gets on the first call. It reaches no safepoint.
func (p *Paths) Prepare(m *class.Method) (_ *regcode.Code, err error) {
	if code := m.Code.Load(); code != nil {
		return code, nil
	}
	code := regcode.Recall(p.u.SpaceOf(m.Class), m.Word)
	isNew := code == nil
	if isNew {
		if code, err = p.translate(m); err != nil {
			return nil, err
		}
	}
	p.profiler.Arm(m, code)
	p.rewriting.Lock()
	defer p.rewriting.Unlock()
	if m.Code.Load() == nil {
		if isNew {
			code.Record(p.u.Space.Journal, m.Word)
		}
		m.Record.Code, m.Record.FrameBytes = code.Start, uint32(code.FrameSlots*thread.SlotSize)
		m.Code.Store(code)
		p.profiler.Start(m) // last, since a budget lets the fast path in
	}
	return m.Code.Load(), nil
}

func (p *Paths) translate(m *class.Method) (*regcode.Code, error) {
	if m.IsAbstract() {
		return nil, throw.Newf(throw.AbstractMethodError, "'%s'", m)
	}
	body, err := p.body(m)
	if err != nil {
		return nil, err
	}
	return regcode.Translate(p.u.SpaceOf(m.Class), regcode.Source{
		Class: m.Class.File, Method: m.Member, Body: body, Trusted: m.Class.Privileged, Owner: m.Record.ID,
		Traced: m.Matches(p.profiler.Commands.Trace),
	})
}
