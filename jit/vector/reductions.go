// Recognizing the variables that gather something from all the trips.

package vector

import (
	"math"
	"slices"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

// findPolynomial looks for self times a factor, plus a term. With a factor of one that is a sum.
func (p *plan) findPolynomial(x *variable) bool {
	type line struct{ factor, term *ssa.Value }
	kind, known := x.self.Kind, map[*ssa.Value]line{}
	zero, one := p.scratch.Const(kind, 0), p.scratch.Const(kind, 1)
	var lineOf func(v *ssa.Value) line
	lineOf = func(v *ssa.Value) (l line) {
		if l, isKnown := known[v]; isKnown {
			return l
		}
		defer func() { known[v] = l }()
		switch {
		case v == x.self:
			return line{one, zero}
		case !p.reads(x, nil, v):
			return line{zero, v}
		case v.Op != ssa.Binary && v.Op != ssa.Select || v.Operator >= regcode.CompareL:
			return line{}
		}
		a, b := lineOf(v.Args[len(v.Args)-2]), lineOf(v.LastArg())
		if v.Operator == regcode.Mul && a.factor == zero {
			a, b = b, a
		}
		switch {
		case a.factor == nil || b.factor == nil:
		case v.Op == ssa.Select && a.factor == b.factor:
			return line{a.factor, p.choose(v.Cond, v.Args[0], v.Args[1], a.term, b.term)}
		case v.Operator == regcode.Add || v.Operator == regcode.Sub:
			return line{p.binary(v.Operator, a.factor, b.factor), p.binary(v.Operator, a.term, b.term)}
		case (v.Operator == regcode.Mul || v.Operator == regcode.Shl) && b.factor == zero && p.isFixed(b.term):
			return line{p.binary(v.Operator, a.factor, b.term), p.binary(v.Operator, a.term, b.term)}
		}
		return line{}
	}
	l := lineOf(x.next)
	x.role, x.operator, x.operand, x.terms = hashing, regcode.Add, l.factor, []*ssa.Value{l.term}
	if l.factor == one {
		x.role = reducing
	}
	return l.factor != nil
}

// termsOf returns what the chain from x to v combines it with, in order. Where a path has fewer, neutral stands in.
func (p *plan) termsOf(x *variable, v, neutral *ssa.Value, link func(*ssa.Value) (chain, term *ssa.Value), budget *int) ([]*ssa.Value, bool) {
	if *budget--; v == x.self || *budget < 0 {
		return nil, *budget >= 0
	}
	if v = p.selfLast(x, v); v.Op == ssa.Select && !p.reads(x, nil, v.Args[:2]...) {
		then, thenOK := p.termsOf(x, v.Args[2], neutral, link, budget)
		otherwise, otherwiseOK := p.termsOf(x, v.Args[3], neutral, link, budget)
		terms := make([]*ssa.Value, max(len(then), len(otherwise)))
		padding := slices.Repeat([]*ssa.Value{neutral}, len(terms))
		then, otherwise = append(then, padding...), append(otherwise, padding...)
		for i := range terms {
			terms[i] = p.choose(v.Cond, v.Args[0], v.Args[1], then[i], otherwise[i])
		}
		return terms, thenOK && otherwiseOK
	}
	chain, term := link(v)
	if chain == nil {
		return nil, false
	}
	terms, found := p.termsOf(x, chain, neutral, link, budget)
	return append(terms, term), found
}

// selfLast turns "if (term > self && c)" into "if (c && term > self)", whose inner part is a maximum.
func (p *plan) selfLast(x *variable, v *ssa.Value) *ssa.Value {
	if v.Op != ssa.Select || !p.reads(x, nil, v.Args[:2]...) {
		return v
	}
	for arm := 2; arm <= 3; arm++ {
		if inner := v.Args[arm]; inner.Op == ssa.Select && v.Args[5-arm] == x.self && !p.reads(x, nil, inner.Args[:2]...) {
			with := func(chosen *ssa.Value) *ssa.Value {
				args := slices.Clone(v.Args)
				args[arm] = chosen
				return p.choose(v.Cond, args[0], args[1], args[2], args[3])
			}
			return p.choose(inner.Cond, inner.Args[0], inner.Args[1], with(inner.Args[2]), with(inner.Args[3]))
		}
	}
	return v
}

// follow sets the terms of x, if its next value is a chain of the links that link knows.
func (p *plan) follow(x *variable, neutral int64, link func(*ssa.Value) (chain, term *ssa.Value)) (found bool) {
	budget := 64
	x.terms, found = p.termsOf(x, x.next, p.scratch.Const(x.self.Kind, neutral), link, &budget)
	return found
}

// linkBy takes v apart, if it applies an operator that commutes.
func (p *plan) linkBy(x *variable, operator regcode.Operator, v *ssa.Value) (chain, term *ssa.Value) {
	if !v.Applies(operator) {
		return nil, nil
	} else if p.reads(x, nil, v.Args[0]) {
		return v.Args[0], v.Args[1]
	}
	return v.Args[1], v.Args[0]
}

// neutral returns what changes none of the values within bounds, for an operator other than Add.
func neutral(operator regcode.Operator, bounds ssa.Bounds) int64 {
	switch operator {
	case regcode.And:
		return -1
	case regcode.Min:
		return bounds.High
	case regcode.Max:
		return bounds.Low
	}
	return 0
}

func (p *plan) findReduction(x *variable) bool {
	x.operand = nil
	for _, operator := range [...]regcode.Operator{regcode.Min, regcode.Max, regcode.And, regcode.Or, regcode.Xor} {
		if p.follow(x, neutral(operator, ssa.BoundsOf(x.self.Kind)), func(v *ssa.Value) (_, _ *ssa.Value) { return p.linkBy(x, operator, v) }) {
			all := x.terms[0]
			for _, term := range x.terms[1:] {
				all = p.binary(operator, all, term)
			}
			x.role, x.operator, x.terms = reducing, operator, []*ssa.Value{all}
			return true
		}
	}
	return false
}

// findWrapped looks for a checksum that is kept in a few bits. It is enough to cut it down once, at the end.
func (p *plan) findWrapped(x *variable) bool {
	wrap := x.next
	if wrap.Op == ssa.Phi {
		return false
	}
	if k := wrap.LastArg(); wrap.Applies(regcode.And) && k.Op == ssa.Const && k.Int&(k.Int+1) == 0 || wrap.Op == ssa.Convert && k.Kind == wrap.Kind {
		defer func() { x.next = wrap }()
		if x.next = wrap.Args[0]; p.findPolynomial(x) || p.findReduction(x) && x.operator != regcode.Min && x.operator != regcode.Max {
			x.wrap = wrap
		}
	}
	return x.wrap != nil
}

// findAssignment makes the term 1 + the number of each trip that assigns, or just 1 if they all assign the same.
func (p *plan) findAssignment(x *variable) bool {
	x.operand = nil
	budget := 64
	mark := func(v *ssa.Value) (chain, term *ssa.Value) {
		if x.operand != nil && x.operand != v || p.facts(v).variance > linear || p.facts(v).nested {
			return nil, nil
		}
		if x.operand = v; p.isFixed(v) {
			return x.self, p.number(1)
		}
		return x.self, p.binary(regcode.Add, p.tripNumber, p.number(1))
	}
	terms, found := p.termsOf(x, x.next, p.number(0), mark, &budget)
	x.role, x.operator, x.terms = assigned, regcode.Max, terms
	return found
}

func signBit(size int) int64 { return -1 << (8*size - 1) }

func (p *plan) findOrderedSum(x *variable) bool {
	x.role = orderedSum
	return p.follow(x, signBit(x.self.Kind.Size()), func(v *ssa.Value) (chain, term *ssa.Value) { // adding -0 changes nothing
		if v.Applies(regcode.Sub) {
			return v.Args[0], p.unary(regcode.Neg, v.Args[1])
		}
		return p.linkBy(x, regcode.Add, v)
	})
}

// findFloatExtreme leaves NaN and -0 to the scalar loop. Without them, all ways to pick a minimum or a maximum agree.
func (p *plan) findFloatExtreme(x *variable) bool {
	for _, operator := range [...]regcode.Operator{regcode.Min, regcode.Max} {
		infinity := math.Inf(1)
		if operator == regcode.Max {
			infinity = -infinity
		}
		if !p.follow(x, floatBits(x.self.Kind, infinity), func(v *ssa.Value) (_, _ *ssa.Value) { return p.extremeLink(x, operator, v) }) || len(x.terms) > 1 {
			continue
		}
		for _, t := range p.ordinary(x.terms[0]) {
			p.leaveUnless(t)
		}
		x.role, x.operator, p.starts = reducing, operator, append(p.starts, p.ordinary(x.self)...)
		return true
	}
	return false
}

// ordinary returns the tests that a float is neither NaN nor -0.
func (p *plan) ordinary(v *ssa.Value) []test {
	tests, always := []test{{cond: regcode.Eq, a: v, b: v, when: p.number(1)}}, p.number(1)
	if v.Op == ssa.Unary && v.Operator == regcode.Abs {
		return tests
	}
	bits := p.bitsOf(v)
	return append(tests, test{cond: regcode.Ne, a: bits, b: p.scratch.Const(bits.Kind, signBit(v.Kind.Size())), when: always})
}

func (p *plan) extremeLink(x *variable, operator regcode.Operator, v *ssa.Value) (chain, term *ssa.Value) {
	if v.Op != ssa.Select {
		return p.linkBy(x, operator, v)
	}
	lesser, greater, then, otherwise := v.Args[0], v.Args[1], v.Args[2], v.Args[3]
	if v.Cond == regcode.Gt || v.Cond == regcode.Ge {
		lesser, greater = greater, lesser
	}
	if operator == regcode.Max {
		then, otherwise = otherwise, then
	}
	if v.Cond == regcode.Eq || then != lesser || otherwise != greater {
		return nil, nil
	} else if p.reads(x, nil, lesser) {
		return lesser, greater
	}
	return greater, lesser
}

func floatBits(kind ssa.Kind, f float64) int64 {
	if kind == ssa.Float {
		return int64(math.Float32bits(float32(f)))
	}
	return int64(math.Float64bits(f))
}

// orderedAdds returns how many additions of floats each trip must make one after another.
func (p *plan) orderedAdds() (n int) {
	for _, x := range p.variables {
		if x.role == orderedSum {
			n = max(n, len(x.terms))
		}
	}
	return n
}
