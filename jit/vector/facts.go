// What is known of each value of a body: how it changes from trip to trip, its bounds, and the lanes that suit it.

package vector

import (
	"math"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
)

type variance uint8

const (
	fixed   variance = iota
	uniform          // the same in every lane, although an inner loop changes it
	linear           // each trip adds the same constant
	varying
)

// maxStride keeps a strip's worth of strides far from overflowing.
const maxStride = 1 << 12

type facts struct {
	variance variance
	stride   int64
	bounds   ssa.Bounds
	nested   bool // it depends on an inner loop
	byLane   bool // scalar code can compute it for any trip of a round
	// natural is the size of lane in which it is cheapest to have the whole value. Where only
	// its low bits matter, narrower lanes save work down to least. Both are zero if any size will do.
	natural, least int
}

func integerLane(size int) ssa.Kind {
	return [...]ssa.Kind{1: classfile.Byte, 2: classfile.Short, 4: ssa.Int, 8: ssa.Long}[size]
}

func union(a, b ssa.Bounds) ssa.Bounds {
	return ssa.Bounds{Low: min(a.Low, b.Low), High: max(a.High, b.High)}
}

func signedBounds(size int) ssa.Bounds { return ssa.BoundsOf(integerLane(size)) }

func unsignedBounds(size int) ssa.Bounds {
	return ssa.Bounds{High: int64(min(uint64(1)<<(8*size)-1, math.MaxInt64))}
}

// sizeFor returns the size of the narrowest lane that holds all of b, with a sign or without.
func sizeFor(b ssa.Bounds) int {
	size := 1
	for !b.Within(signedBounds(size)) && !b.Within(unsignedBounds(size)) {
		size *= 2
	}
	return size
}

// isInner reports whether v is computed by the body, or is one of its variables.
func (p *plan) isInner(v *ssa.Value) bool {
	return v.Block == p.scratch.Block || v.Op == ssa.Phi && p.loop.Contains(v.Block)
}

// isFixed reports whether v is the same on every trip, and scalar code can compute it.
func (p *plan) isFixed(v *ssa.Value) bool {
	if !p.isInner(v) {
		return true
	}
	is, known := p.fixed[v]
	if !known {
		switch c := p.byLoad[v]; {
		case v.Op == ssa.Phi:
			is = p.bySelf[v] != nil && p.bySelf[v].next == v
		case c == nil || c.stored == nil:
			is = hasScalarForm(v) && p.allFixed(v.Args)
		}
		p.fixed[v] = is
	}
	return is
}

func hasScalarForm(v *ssa.Value) bool {
	if v.Op == ssa.Select {
		return !ssa.IsFloat(v.Kind) && (!ssa.IsFloat(v.Args[0].Kind) || v.Cond != regcode.Eq)
	}
	return v.Operator != regcode.Abs || ssa.IsFloat(v.Kind)
}

func (p *plan) allFixed(values []*ssa.Value) bool {
	for _, v := range values {
		if !p.isFixed(v) {
			return false
		}
	}
	return true
}

func (p *plan) facts(v *ssa.Value) *facts {
	if f := p.known[v]; f != nil {
		return f
	}
	f := &facts{bounds: ssa.BoundsOf(v.Kind)}
	if v.Kind == ssa.Int || v.Kind == ssa.Long {
		f.bounds = p.boundsOf(v)
	}
	if p.known[v] = f; p.isFixed(v) {
		f.byLane = !ssa.IsFloat(v.Kind)
		return f
	}
	f.variance = varying
	switch x, c := p.bySelf[v], p.byLoad[v]; {
	case p.inner[v] != nil:
		f.nested = true
		f.variance, f.stride = p.strideOfCarried(p.inner[v])
		f.byLane = f.variance <= linear
	case x != nil:
		f.byLane = x.step != nil
	default:
		f.byLane = !ssa.IsFloat(v.Kind) && hasScalarForm(v) && (c == nil || c.stored == nil && v.Op != ssa.UnsafeLoad)
		for _, arg := range v.Args {
			a := p.facts(arg)
			f.nested, f.byLane = f.nested || a.nested, f.byLane && a.byLane
		}
		if f.byLane && p.isUniform(v.Args) {
			f.variance = uniform
		}
	}
	if stride, is := p.strideOf(v); is && f.variance == varying && max(stride, -stride) <= maxStride {
		f.variance, f.stride = linear, stride
	}
	if v.Kind == ssa.Ref && !f.byLane {
		refuse(objects)
	} else if f.variance > uniform {
		f.natural, f.least = p.sizesOf(v, f.bounds)
	}
	return f
}

func (p *plan) strideOf(v *ssa.Value) (int64, bool) {
	if x := p.bySelf[v]; x != nil {
		if x.step == nil {
			return 0, false
		}
		return x.step.Int, x.step.Op == ssa.Const && x.step.Int != math.MinInt64
	}
	if ssa.IsFloat(v.Kind) || v.Op < ssa.Binary || v.Op > ssa.ZeroExtend {
		return 0, false
	}
	last := v.LastArg()
	a, b := p.facts(v.Args[0]), p.facts(last)
	switch isSmall := last.Op == ssa.Const && last.Int >= -maxStride && last.Int <= maxStride; {
	case a.variance > linear || b.variance > linear:
	case v.Op == ssa.ZeroExtend, v.Op == ssa.Convert && v.Access.Kind() == v.Kind: // the entry sees to it that no int wraps
		return a.stride, !a.nested || v.Kind == ssa.Int
	case v.Operator == regcode.Neg:
		return -a.stride, true
	case v.Operator == regcode.Add:
		return a.stride + b.stride, true
	case v.Operator == regcode.Sub:
		return a.stride - b.stride, true
	case v.Operator == regcode.Mul && isSmall:
		return a.stride * last.Int, true
	case v.Operator == regcode.Shl && isSmall && last.Int < 32:
		return a.stride << last.Int, true
	}
	return 0, false
}

func (p *plan) boundsOf(v *ssa.Value) ssa.Bounds {
	all, of := v.Bounds(), func(i int) ssa.Bounds { return p.facts(v.Args[i]).bounds }
	better, known := p.narrow[v]
	switch {
	case known:
	case v.Block != p.scratch.Block:
	case v.Op == ssa.UnsafeLoad && v.Access.Kind() == classfile.Boolean:
		return unsignedBounds(1)
	case v.Op == ssa.Select:
		better, known = union(of(2), of(3)), true
	case v.Op == ssa.Binary:
		better, known = ssa.BinaryBounds(v.Operator, v.Kind, of(0), of(1))
	case v.Op == ssa.ZeroExtend, v.Op == ssa.Convert && !ssa.IsFloat(v.Args[0].Kind):
		better, known = of(0), of(0).Within(all)
	case v.Op == ssa.Unary && v.Operator <= regcode.Abs && of(0).Low > ssa.BoundsOf(v.Kind).Low:
		if better, known = (ssa.Bounds{Low: -of(0).High, High: -of(0).Low}), true; v.Operator == regcode.Abs {
			better = ssa.Bounds{High: max(of(0).High, better.High)}
		}
	}
	if !known || !better.Within(ssa.BoundsOf(v.Kind)) {
		return all
	}
	return ssa.Bounds{Low: max(all.Low, better.Low), High: min(all.High, better.High)}
}

// keepsLowBits reports whether the low bits of v follow from those of its arguments.
func keepsLowBits(v *ssa.Value) bool {
	switch v.Op {
	case ssa.Binary:
		return v.Operator <= regcode.Mul || v.Operator >= regcode.And && v.Operator <= regcode.Xor || v.Operator == regcode.Shl && v.Args[1].Op == ssa.Const
	case ssa.Unary:
		return v.Operator == regcode.Neg
	case ssa.Convert:
		return !ssa.IsFloat(v.Args[0].Kind)
	}
	return v.Op == ssa.Select || v.Op == ssa.ZeroExtend
}

func (p *plan) sizesOf(v *ssa.Value, bounds ssa.Bounds) (natural, least int) {
	whole := v.Kind.Size()
	switch x := p.bySelf[v]; {
	case ssa.IsFloat(v.Kind):
		return whole, whole
	case x != nil && x.step != nil:
		return whole, 0
	case x != nil:
		natural = sizeFor(bounds)
	case isLoad(v) && !p.isGathered(v):
		natural = v.Access.Kind().Size()
	case keepsLowBits(v):
		args := v.Args
		if v.Op == ssa.Select {
			natural, args = p.comparedSize(v.Cond, args[0], args[1]), args[2:]
			least = natural
		}
		for _, arg := range args {
			f := p.facts(arg)
			if natural = max(natural, f.natural); least == 0 || f.least != 0 && f.least < least {
				least = f.least
			}
		}
		return min(max(natural, sizeFor(bounds)), whole), min(least, whole)
	case v.Op == ssa.Binary && (v.Operator == regcode.Min || v.Operator == regcode.Max):
		natural = p.commonSize(v.Args[0], v.Args[1])
	case v.Op == ssa.Unary && v.Operator == regcode.Abs:
		natural = p.commonSize(v.Args[0], p.number(-1))
	case v.Op == ssa.Binary && v.Args[1].Op == ssa.Const && (v.Operator == regcode.Shr || v.Operator <= regcode.Ushr && p.facts(v.Args[0]).bounds.Low >= 0):
		if natural = p.commonSize(v.Args[0], v.Args[0]); v.Operator == regcode.Div {
			natural = max(natural, 2)
		}
	default:
		natural = whole
	}
	natural = max(natural, sizeFor(bounds))
	return natural, natural
}

// commonSize returns the size of the lanes in which two integers can be compared.
func (p *plan) commonSize(x, y *ssa.Value) int {
	a, b := p.facts(x), p.facts(y)
	return max(a.natural, b.natural, sizeFor(union(a.bounds, b.bounds)))
}
