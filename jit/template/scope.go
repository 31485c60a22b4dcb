// Scopes: the method being compiled and those that it inlines. An inlined
// method keeps the very slots that it would have had if it had been called.

package template

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

// The limits of inlining, in instructions that have run.
const (
	maxInlinedSize = 28
	maxForcedSize  = 150 // of a method that the JDK asks to have inlined
	maxTotalSize   = 2000
	maxInlineDepth = 14
)

type scope struct {
	method  *class.Method
	code    *regcode.Code
	instrs  []regcode.Instr // a copy
	profile *regcode.Profile
	parent  *scope
	base    slot  // of its frame
	caller  int32 // the place of its call
	depth   int

	// targets has an entry for each instruction, and a last one to which an inlined method returns.
	targets []target
	size    int // how many instructions can be reached
	next    int // the one to compile next

	hasLoop, overwritesReceiver bool
}

// A target is what is known of the ways into an instruction.
type target struct {
	edges   int32 // forward ones, at most
	loopEnd int32 // the last back edge to it, if it heads a loop
	hasRun  bool  // that loop has
	isCase  bool  // a switch goes to it
	loop    int32 // 1 + its index in Compiler.loops, once that is compiled
	label   masm.Label
	state   snapshot // of the cache, common to all the jumps so far
}

func (c *Compiler) newScope(m *class.Method, parent *scope, base slot) *scope {
	var s *scope
	if n := len(c.spare); n > 0 {
		s, c.spare = c.spare[n-1], c.spare[:n-1]
	} else {
		s = &scope{}
	}
	code := m.Code.Load()
	n := len(code.Instrs)
	*s = scope{
		method: m, code: code, parent: parent, base: base, caller: stack.NoCaller,
		instrs: slices.Grow(s.instrs[:0], n)[:n], targets: slices.Grow(s.targets[:0], n+1)[:n+1],
	}
	clear(s.targets)
	c.Links.Copy(m, s.instrs)
	for i := range s.instrs {
		if s.instrs[i].Op == regcode.Loop {
			head := &s.targets[code.Target(i)]
			head.loopEnd, head.hasRun = int32(i), head.hasRun || c.HasRun(&s.instrs[i])
		} else if s.instrs[i].A == 0 && s.instrs[i].Op.Info().Form.Has(regcode.DefinesA) {
			s.overwritesReceiver = true
		}
	}
	s.countEdges()
	return s
}

func (s *scope) countEdges() {
	s.targets[0].edges = 1
	for i := range s.instrs {
		if t := &s.targets[i]; t.edges == 0 && !t.hasRun {
			continue
		}
		s.size++
		switch op := s.instrs[i].Op; {
		case unit.StopsAt(op):
			continue
		case op == regcode.Loop:
			s.hasLoop = true
		case op >= regcode.Return && op <= regcode.Return64:
			s.targets[len(s.instrs)].edges++
		case op.Info().Form.Has(regcode.Jumps | regcode.Ends):
			for next := range s.code.Successors(i) {
				s.targets[next].edges++
				s.targets[next].isCase = s.targets[next].isCase || op == regcode.TableSwitch || op == regcode.LookupSwitch
			}
		default:
			s.targets[i+1].edges++
		}
	}
}

// slotOf returns where a slot of the current scope lies in the outermost frame.
func (c *Compiler) slotOf(s regcode.Slot) slot { return c.base + slot(s) }

// kind returns the kind of the value that the current instruction defines, stores or returns.
func (c *Compiler) kind() classfile.Kind { return c.code.Notes[c.index].Kind }

func (c *Compiler) place(index int) stack.Place {
	return stack.Place{PC: c.code.PC(index), Caller: c.caller}
}

// inline compiles m in place of the current call, if it is worth it.
func (c *Compiler) inline(m *class.Method) bool {
	code, base := m.Code.Load(), c.slotOf(c.in.A)
	if code == nil {
		return c.explain(m, false, unit.NeverRan)
	}
	limit, reason := maxInlinedSize, unit.IsSmall
	if code.Bytecodes == 0 {
		reason = unit.IsIntrinsic
	} else if m.Has(class.ForceInline) {
		limit, reason = maxForcedSize, unit.IsForced
	}
	if len(code.Instrs) > 3*limit {
		return c.explain(m, false, unit.TooLarge)
	}
	if obstacle := c.obstacle(m, base+slot(code.FrameSlots)); obstacle != "" {
		return c.explain(m, false, obstacle)
	}
	if len(code.Instrs) > maxInlinedSize/2 && c.refused[code] != "" {
		return c.explain(m, false, c.refused[code])
	}
	caller, index, in := c.scope, c.index, c.in
	callee := c.newScope(m, caller, base)
	worthIt := callee.size <= limit && !callee.hasLoop
	if callee.size > limit {
		reason = unit.TooLarge
	} else if callee.hasLoop {
		reason = unit.ContainsLoop
	}
	if !worthIt {
		c.refused[code] = reason // what has run only grows
	}
	if c.explain(m, worthIt, reason) {
		callee.caller, callee.depth = int32(len(c.Places)), caller.depth+1
		c.Places = append(c.Places, c.place(index))
		c.forgetFrom(base + slot(code.ArgSlots))
		c.scope = callee
		c.compileScope()
		c.index = len(callee.instrs)
		c.arrive()
		c.scope, c.index, c.in = caller, index, in
	}
	c.spare = append(c.spare, callee)
	return worthIt
}

// obstacle returns what, other than its size, keeps m from being inlined here, if anything does.
func (c *Compiler) obstacle(m *class.Method, frameEnd slot) event.Reason {
	root, activations := c.scope, 0
	for s := c.scope; s != nil; s = s.parent {
		if root = s; s.method == m {
			activations++
		}
	}
	switch {
	case m.Has(class.DontInline):
		return unit.Forbidden
	case m.Code.Load().ChecksLocks():
		return unit.Unbalanced
	case int(frameEnd) > root.code.FrameSlots+idiom.InlinedSlots:
		return unit.FrameTooLarge
	case m.IsNative() && len(m.Code.Load().Instrs) == 3: // an intrinsic is always worth it
		return ""
	case !c.Inline:
		return unit.TurnedOff
	case c.depth >= maxInlineDepth:
		return unit.TooDeep
	case c.Instrs >= maxTotalSize:
		return unit.CallerTooLarge
	case activations >= 2: // recursion is unrolled once
		return unit.Recursive
	}
	return ""
}

// explain notes what becomes of the current call, and returns inlined.
func (c *Compiler) explain(callee *class.Method, inlined bool, reason event.Reason) bool {
	return c.Explain(c.Universe.Events, unit.Decision{Call: c.code.PC(c.index), Callee: callee, Depth: c.depth, Inlined: inlined, Reason: reason})
}
