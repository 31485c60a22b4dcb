// Finding out whether a loop can be vectorized, and if not, why.

package opt

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// Why a loop is not vectorized.
const (
	notCounted    event.Reason = "it does not count an int up by one to a fixed limit"
	branches      event.Reason = "its body branches, or leaves early"
	tooShort      event.Reason = "it makes too few trips"
	notInOrder    event.Reason = "it does not go through its arrays of primitives one element at a time"
	carries       event.Reason = "each trip needs a result of the last, other than a sum or the like of integers"
	overlaps      event.Reason = "it reads or writes what a trip just before has written"
	noInstruction event.Reason = "it has a call, a check, a field or an operation that has no vector form"
	noArrays      event.Reason = "it goes through no array"
)

// A vectorPlan says how the body of a loop becomes vectors.
type vectorPlan struct {
	counted
	lanes int
	// narrow is the kind of every lane, if all the elements have one size below an int's and only the low bits matter.
	narrow     ssa.Kind
	accesses   []*ssa.Value
	wanted     map[*ssa.Value]bool             // as vectors
	reductions map[*ssa.Value]regcode.Operator // by phi
}

func (o *Optimizer) planVectors(l *ssa.Loop) (*vectorPlan, event.Reason) {
	c, isCounted := findCounter(l)
	switch {
	case !isCounted || !c.step.IsNumber(1):
		return nil, notCounted
	case len(l.Blocks) != 2 || len(l.Header.Values) != 0:
		return nil, branches
	}
	p := &vectorPlan{counted: c, wanted: map[*ssa.Value]bool{}, reductions: map[*ssa.Value]regcode.Operator{}}
	for _, phi := range l.Header.Phis {
		if phi == c.counter {
			continue
		}
		if p.reductions[phi], p.wanted[phi.Args[1]] = p.reductionOf(phi), true; p.reductions[phi] == regcode.NoOperator {
			return nil, carries
		}
	}
	widest := 0
	for _, v := range slices.Backward(c.body.Values) {
		if refusal := p.admit(v); refusal != "" {
			return nil, refusal
		}
		if p.wanted[v] {
			widest = max(widest, v.Kind.Size(), lastArg(v).Kind.Size(), v.Args[0].Kind.Size())
		}
	}
	if slices.Reverse(p.accesses); len(p.accesses) == 0 {
		return nil, noArrays
	}
	if p.findNarrow(); p.narrow != 0 {
		widest = p.narrow.Size()
	}
	p.lanes = o.Vectors.VectorBytes() / widest
	if slices.ContainsFunc(c.body.Values, func(v *ssa.Value) bool { return p.wanted[v] && !p.hasVectorForm(o.Vectors, v) }) {
		return nil, noInstruction
	}
	if l.Header.Frequency < float64(p.lanes)*l.Preheader().Frequency {
		return nil, tooShort
	}
	return p, ""
}

// admit looks at the values from the last to the first, so it knows by then whether each is wanted as a vector.
func (p *vectorPlan) admit(v *ssa.Value) event.Reason {
	args := v.Args
	switch {
	case v.Op == ssa.Poll:
		return ""
	case v.Op == ssa.LoadElement || v.Op == ssa.StoreElement:
		if scale, linear := p.scaleOf(v.Args[1], 4); !linear || scale != 1 || !isOutside(p.Loop, v.Args[0]) || v.Access.Kind() == ssa.Ref {
			return notInOrder
		}
		p.accesses, p.wanted[v], args = append(p.accesses, v), true, v.Args[2:]
	case v.Op < ssa.Binary || v.Op > ssa.Select:
		return noInstruction
	}
	for _, arg := range args {
		p.wanted[arg] = p.wanted[arg] || p.wanted[v]
	}
	return ""
}

// reductionOf returns the operator with which each trip adds something to phi, if nothing else looks at it on the way.
func (p *vectorPlan) reductionOf(phi *ssa.Value) (operator regcode.Operator) {
	if phi.Kind != ssa.Int && phi.Kind != ssa.Long {
		return regcode.NoOperator
	}
	chain := []*ssa.Value{phi}
	inChain := func(v *ssa.Value) bool { return slices.Contains(chain, v) }
	for _, v := range p.body.Values {
		if !slices.ContainsFunc(v.Args, inChain) {
			continue
		}
		applied := v.Operator
		switch {
		case v.Op == ssa.Select && !slices.ContainsFunc(v.Args[:2], inChain) && inChain(v.Args[2]) && inChain(v.Args[3]):
			applied = operator
		case v.Op != ssa.Binary || inChain(v.Args[0]) == inChain(v.Args[1]):
			return regcode.NoOperator
		case applied == regcode.Sub && inChain(v.Args[0]):
			applied = regcode.Add
		case !ssa.Commutes(applied) || applied == regcode.Mul || applied == regcode.MulHigh:
			return regcode.NoOperator
		}
		if operator != regcode.NoOperator && applied != operator {
			return regcode.NoOperator
		}
		operator, chain = applied, append(chain, v)
	}
	takenElsewhere := slices.ContainsFunc(p.Header.Phis, func(other *ssa.Value) bool { return other != phi && inChain(other.Args[1]) })
	if !inChain(phi.Args[1]) || takenElsewhere {
		return regcode.NoOperator
	}
	return operator
}

func (p *vectorPlan) findNarrow() {
	element := p.accesses[0].Access.Kind()
	for v, wanted := range p.wanted {
		switch {
		case !wanted || isOutside(p.Loop, v) && v.Kind == ssa.Int:
		case v.Op == ssa.LoadElement, v.Op == ssa.StoreElement, v.Op == ssa.Convert && v.Args[0].Kind == ssa.Int:
			if v.Access.Kind().Size() != element.Size() {
				return
			}
		case v.Op != ssa.Binary || v.Operator > regcode.Xor || v.Operator >= regcode.Mul && v.Operator <= regcode.Rem:
			return
		}
	}
	if element.Size() < ssa.Int.Size() {
		p.narrow = element
	}
}

func (p *vectorPlan) hasVectorForm(a masm.VectorAssembler, v *ssa.Value) bool {
	switch from := v.Args[0].Kind; v.Op {
	case ssa.StoreElement:
		return p.narrow != 0 || v.Access.Kind().Size() >= ssa.Int.Size() || p.lanes*ssa.Int.Size() == a.VectorBytes()
	case ssa.Binary:
		if v.Operator == regcode.RotateLeft {
			return true
		}
		isShift := v.Operator >= regcode.Shl && v.Operator <= regcode.Ushr
		return from == v.Kind && a.SupportsVector(v.Operator, v.Kind) && (!isShift || v.Args[1].Op == ssa.Const)
	case ssa.Unary:
		return v.Operator == regcode.Neg || v.Operator == regcode.Abs || a.SupportsVector(v.Operator, from)
	case ssa.Convert:
		return from == ssa.Int && v.Kind == ssa.Int || a.SupportsVectorConversion(from, v.Kind)
	case ssa.Select:
		return v.Cond <= regcode.Le && from == v.Kind && from != ssa.Ref && !ssa.IsFloat(from)
	}
	return v.Op != ssa.ZeroExtend || a.SupportsVectorConversion(ssa.Int, ssa.Long)
}
