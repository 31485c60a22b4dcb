// Compilations and deoptimizations, as events.

package jit

import (
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/unit"
)

func (j *JIT) reportInlining(thread event.ThreadID, c *stack.Compiled, decisions []unit.Decision) {
	for _, d := range decisions {
		call := j.Stacks.FrameAt(d.Call, 0)
		j.u.Events.EmitFrom(thread, event.Inlining{
			ID: int(c.ID), Caller: call.Method.Event(), BCI: call.BCI(), Callee: d.Callee.Event(),
			Depth: d.Depth, Inlined: d.Inlined, Reason: d.Reason,
		})
	}
}

func (j *JIT) reportCode(thread event.ThreadID, c *code, result *unit.Unit) {
	if !j.u.Events.Wants(event.OfCode) {
		return
	}
	e := event.Installed{ID: int(c.ID), Method: c.Method.Event(), Tier: c.Tier, Address: uint64(j.u.Space.Addr(c.Start)), Size: c.Size}
	if j.u.Events.Wants(event.OfInside) {
		e.Inside = j.newInside(e, c, result)
	}
	j.u.Events.EmitFrom(thread, e)
}

func (j *JIT) reportCompiled(thread event.ThreadID, c *code, job job, result *unit.Unit, took time.Duration) {
	id, method := int(c.ID), c.Method.Event()
	j.u.Events.EmitFrom(thread, event.Compiled{
		ID: id, Method: method, Tier: c.Tier, BCI: job.bci(), Reason: job.reason, Bytecodes: result.Bytecodes, CodeBytes: c.Size, Took: took,
	})
	if j.u.Events.Wants(event.OfInlining) {
		j.reportInlining(thread, &c.Compiled, result.Decisions)
	}
	for _, r := range result.Remarks {
		f := j.Stacks.FrameAt(r.PC, 0)
		j.u.Events.EmitFrom(thread, event.Remark{
			ID: id, Method: f.Method.Event(), BCI: f.BCI(), Pass: r.Pass, Applied: r.Applied, What: r.What, Reason: r.Reason,
		})
	}
	for _, graph := range job.graphs {
		graph.ID, graph.Method = id, method
		j.u.Events.EmitFrom(thread, graph)
	}
	j.reportCode(thread, c, result)
}

func (j *JIT) reportRefusal(t *thread.Thread, m *class.Method, tier event.Tier, refusal event.Reason) {
	if refusal != "" && j.u.Events.On() {
		j.u.Events.EmitFrom(t.ID, event.NotCompiled{Method: m.Event(), Tier: tier, Reason: refusal})
	}
}

func (o *optimizer) reportHot(t *thread.Thread, m *class.Method, index int) {
	if !o.u.Events.On() {
		return
	}
	hot := event.Hot{Method: m.Event(), BCI: (&job{method: m, index: index}).bci(), Tier: event.Optimized, Threshold: int(o.Calls), Unit: event.Calls}
	if index != 0 {
		hot.Threshold, hot.Unit = int(o.BackEdges), event.BackEdges
	}
	o.u.Events.EmitFrom(t.ID, hot)
}

func (j *JIT) reportFrame(t *thread.Thread, compiled *stack.Compiled, site *stack.Site, reason event.Reason) {
	if !j.u.Events.On() {
		return
	}
	var places []event.Call
	for pc := range compiled.PCs(site) {
		f := j.Stacks.FrameAt(pc, 0)
		places = append(places, event.Call{Method: f.Method.Event(), BCI: f.BCI()})
	}
	j.u.Events.EmitFrom(t.ID, event.Deoptimized{
		ID: int(compiled.ID), Method: places[0].Method, Tier: compiled.Tier, BCI: places[0].BCI, Reason: reason, Calls: append([]event.Call(nil), places[1:]...),
	})
}
