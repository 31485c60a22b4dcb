// Variables: what one trip hands to the next, in a phi or in memory, and the role that each can have in a stage.

package vector

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

const maxVariables = 32

type role uint8

const (
	stepping   role = iota // each trip adds something fixed, if anything
	trailing               // it holds what the trip before computed without it
	reducing               // each trip combines a term with it, in an order that does not matter
	assigned               // some trips set it to one thing that is fixed or linear
	hashing                // each trip multiplies it by something fixed, and adds a term
	scanning               // the body reads it, and its steps compose
	filtering              // it counts the trips that append to an array
	orderedSum             // of floats
)

type variable struct {
	self, next *ssa.Value // a phi or a load, and what that is on the next trip
	role       role
	step       *ssa.Value // of one that is stepping, unless it stays as it is
	operator   regcode.Operator
	terms      []*ssa.Value // only an ordered sum has more than one
	operand    *ssa.Value   // the factor of a hash, what is assigned, or what a scan adds
	small      []test       // on which such a scan relies
	mirrored   *variable    // the phi that a cell is only a copy of
	wrap       *ssa.Value   // what cuts a reduction down to its low bits on each trip, if anything does
	output     *cell        // of a filter
}

func (p *plan) addVariable(self, next *ssa.Value) *variable {
	x := &variable{self: self, next: next}
	if p.variables, p.bySelf[self] = append(p.variables, x), x; len(p.variables) > maxVariables {
		refuse(tooLarge)
	}
	return x
}

// findVariables starts with the header's phis, in their order.
func (p *plan) findVariables() {
	for _, phi := range p.loop.Header.Phis {
		p.addVariable(phi, p.chosenBy(phi))
	}
	for _, c := range p.cells {
		if c.stored != nil && p.allFixed(c.load.Args) {
			p.addVariable(c.load, p.spread(c.when, c.stored, c.load))
		}
	}
	for _, x := range p.variables {
		if next := x.next; next.Applies(regcode.Add) && !ssa.IsFloat(next.Kind) {
			if i := slices.Index(next.Args, x.self); i >= 0 && p.isFixed(next.Args[1-i]) {
				x.step = next.Args[1-i]
			}
		}
	}
	p.findMirrors()
	p.tripNumber = p.scratch.NewValue(ssa.Value{Op: ssa.Phi, Kind: ssa.Int, Block: p.loop.Header})
	p.bySelf[p.tripNumber], p.narrow[p.tripNumber] = &variable{self: p.tripNumber, step: p.number(1)}, ssa.Bounds{High: stripTrips}
}

// findMirrors finds the cells that an earlier pass has given a phi. If they start equal, the phi's last value does for the cell.
func (p *plan) findMirrors() {
	phis := p.variables[:len(p.loop.Header.Phis)]
	for _, x := range p.variables[len(phis):] {
		c := p.byLoad[x.self]
		i := slices.IndexFunc(phis, func(y *variable) bool {
			return y.self.Kind == x.self.Kind && (y.next == p.spread(c.when, c.stored, y.self) || y.next == p.provided(c.when, c.stored, y.self))
		})
		if i >= 0 && !c.loaded {
			x.next, x.step, x.mirrored = x.self, nil, phis[i]
			p.starts = append(p.starts, test{cond: regcode.Eq, a: p.bitsOf(x.self), b: p.bitsOf(phis[i].self)})
		}
	}
}

func (x *variable) isSteady() bool { return x.step != nil || x.next == x.self }

// reads reports whether any of values needs x. It also looks through the variables that through accepts.
func (p *plan) reads(x *variable, through func(*variable) bool, values ...*ssa.Value) bool {
	seen := map[*ssa.Value]bool{}
	var needs func(v *ssa.Value) bool
	needs = func(v *ssa.Value) bool {
		if v == x.self || v == nil || seen[v] || !p.isInner(v) {
			return v == x.self
		}
		seen[v] = true
		if inner := p.inner[v]; inner != nil {
			return needs(inner.first) || needs(inner.next)
		} else if other := p.bySelf[v]; other != nil {
			return through != nil && through(other) && needs(other.next)
		}
		return slices.ContainsFunc(v.Args, needs)
	}
	return slices.ContainsFunc(values, needs)
}

// isRead reports whether anything but its own next value needs x.
func (p *plan) isRead(x *variable) bool {
	roots := []*ssa.Value{p.leaves}
	for _, t := range p.stageTests() {
		roots = append(roots, t.a, t.b, t.when)
	}
	for _, inner := range p.inner {
		roots = append(roots, inner.self)
	}
	for _, other := range p.variables {
		if other != x {
			roots = append(roots, other.next)
		}
	}
	for _, other := range p.filters {
		roots = append(roots, other.output.stored, other.output.when)
	}
	for _, c := range p.cells {
		if c.stored != nil && p.bySelf[c.load] == nil {
			roots = append(roots, c.stored, c.when)
		}
	}
	return p.reads(x, nil, roots...)
}

func (p *plan) findRoles() {
	var narrowed []*variable
	for _, x := range p.variables {
		if x.isSteady() {
			continue
		}
		if p.findRole(x); x.role == trailing && !ssa.IsFloat(x.self.Kind) {
			narrowed = append(narrowed, x)
		}
		if p.reads(x, func(*variable) bool { return true }, append(slices.Clip(x.terms), x.operand)...) {
			refuse(carries)
		}
		p.backwards = p.backwards && (x.role == reducing || x.role == assigned)
	}
	for _, x := range narrowed {
		if p.isRead(x) {
			p.assume(x.self, p.facts(x.next).bounds)
			clear(p.known)
		}
	}
	for _, s := range p.streams {
		if s.stride != 0 && !p.isContiguous(s) {
			p.leastLanes = max(p.leastLanes, masm.BlockBytes/s.size)
		}
	}
}

func (p *plan) findRole(x *variable) {
	switch isRead := p.isRead(x); {
	case x.self.Kind == ssa.Ref:
		refuse(objects)
	case x.output != nil:
		p.checkFilter(x)
	case isRead && (len(p.nests) > 0 || len(p.loose) > 0): // its next value might come only after the tests that read it
		refuse(carries)
	case !p.reads(x, func(*variable) bool { return true }, x.next):
		x.role = trailing
	case ssa.IsFloat(x.self.Kind):
		if isRead || !p.findFloatExtreme(x) && !p.findOrderedSum(x) {
			refuse(carries)
		}
	case p.findPolynomial(x) || p.findReduction(x):
		if isRead && x.role == hashing {
			refuse(carries)
		} else if isRead {
			x.role = scanning
		}
	case !isRead && (p.findWrapped(x) || p.findAssignment(x)):
	case x.self.Kind == ssa.Int && len(p.inOrder) == 0 && (p.findLeastOfSum(x, regcode.Min) || p.findLeastOfSum(x, regcode.Max)):
		for _, t := range x.small {
			p.leaveUnless(t)
		}
	default:
		refuse(carries)
	}
}
