// Formulas: arithmetic without branches, written once, which Go evaluates for the interpreter and the JIT assembles.

package elementary

import (
	"math"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// A Formula computes a function for all but its rare arguments. Its result is that of the last step.
type Formula struct {
	Steps []Step
	Table []float64
	// Rare takes the arguments for which a requirement fails. It is a func of one or two float64s.
	Rare any
}

// A Step gives a Double or a Long, from the results of earlier steps.
type Step struct {
	Op       Op
	Kind     classfile.Kind
	Operator regcode.Operator
	Args     []int
	Bits     uint64
}

// An Op is what a Step does.
type Op uint8

// The operations.
const (
	Argument Op = iota // the one whose number is Bits
	Constant
	Apply   // an Operator; the count of a shift is a Constant
	Bitcast // from the other kind
	Entry   // of the Table, at its argument and Bits more
	Below   // requires its first argument, without a sign, to be less than its second
)

const maxSteps = 160

// Evaluate returns the value of a function of one or two arguments.
func (f *Formula) Evaluate(x, y float64) float64 {
	if result, ok := f.try(x, y); ok {
		return result
	} else if rare, isUnary := f.Rare.(func(float64) float64); isUnary {
		return rare(x)
	}
	return f.Rare.(func(x, y float64) float64)(x, y)
}

func (f *Formula) try(args ...float64) (result float64, ok bool) {
	var results [maxSteps]uint64
	for i := range f.Steps {
		s := &f.Steps[i]
		var operands [3]uint64
		for j, arg := range s.Args {
			operands[j] = results[arg]
		}
		switch a, b := operands[0], operands[1]; s.Op {
		case Argument:
			results[i] = math.Float64bits(args[s.Bits])
		case Constant:
			results[i] = s.Bits
		case Apply:
			results[i] = s.apply(a, b, operands[2])
		case Bitcast:
			results[i] = a
		case Entry:
			results[i] = math.Float64bits(f.Table[a+s.Bits])
		case Below:
			if a >= b {
				return 0, false
			}
		}
	}
	return math.Float64frombits(results[len(f.Steps)-1]), true
}

func (s *Step) apply(a, b, c uint64) uint64 {
	x, y := math.Float64frombits(a), math.Float64frombits(b)
	switch onDoubles := s.Kind == classfile.Double; {
	case s.Operator == regcode.MultiplyAdd:
		return math.Float64bits(math.FMA(x, y, math.Float64frombits(c)))
	case s.Operator == regcode.Convert:
		return math.Float64bits(float64(int64(a)))
	case onDoubles && s.Operator == regcode.Div:
		return math.Float64bits(x / y)
	case onDoubles:
		return math.Float64bits([...]float64{regcode.Add: x + y, regcode.Sub: x - y, regcode.Mul: x * y}[s.Operator])
	}
	return [...]uint64{
		regcode.Add: a + b, regcode.Sub: a - b, regcode.Mul: a * b, regcode.And: a & b, regcode.Or: a | b, regcode.Xor: a ^ b,
		regcode.Shl: a << b, regcode.Shr: uint64(int64(a) >> b), regcode.Ushr: a >> b,
	}[s.Operator]
}

// A term is the result of a step of a formula that is being written.
type term struct {
	f    *Formula
	step int
}

// An operand is a term, or a constant of the kind of the term that it goes with.
type operand any

func (f *Formula) add(s Step) term {
	f.Steps = append(f.Steps, s)
	return term{f, len(f.Steps) - 1}
}

func (f *Formula) argument(n uint64) term {
	return f.add(Step{Op: Argument, Kind: classfile.Double, Bits: n})
}

func (t term) kind() classfile.Kind { return t.f.Steps[t.step].Kind }

func (t term) lift(o operand) term {
	constant := Step{Op: Constant, Kind: t.kind()}
	switch o := o.(type) {
	case term:
		return o
	case float64:
		constant.Bits = math.Float64bits(o)
	case int:
		if constant.Bits = uint64(o); t.kind() == classfile.Double {
			return t.lift(float64(o))
		}
	}
	return t.f.add(constant)
}

func (t term) with(s Step, operands ...operand) term {
	s.Args = []int{t.step}
	for _, o := range operands {
		s.Args = append(s.Args, t.lift(o).step)
	}
	return t.f.add(s)
}

func (t term) apply(operator regcode.Operator, operands ...operand) term {
	return t.with(Step{Op: Apply, Kind: t.kind(), Operator: operator}, operands...)
}

func (t term) plus(o operand) term  { return t.apply(regcode.Add, o) }
func (t term) minus(o operand) term { return t.apply(regcode.Sub, o) }
func (t term) times(o operand) term { return t.apply(regcode.Mul, o) }
func (t term) over(o operand) term  { return t.apply(regcode.Div, o) }
func (t term) and(o operand) term   { return t.apply(regcode.And, o) }
func (t term) xor(o operand) term   { return t.apply(regcode.Xor, o) }
func (t term) left(n int) term      { return t.apply(regcode.Shl, n) }
func (t term) right(n int) term     { return t.apply(regcode.Shr, n) }

// fma returns t·factor + addend, rounded once.
func (t term) fma(factor, addend operand) term { return t.apply(regcode.MultiplyAdd, factor, addend) }

func (t term) bits() term     { return t.with(Step{Op: Bitcast, Kind: classfile.Long}) }
func (t term) fromBits() term { return t.with(Step{Op: Bitcast, Kind: classfile.Double}) }
func (t term) toDouble() term {
	return t.with(Step{Op: Apply, Kind: classfile.Double, Operator: regcode.Convert})
}

// table adds rows of numbers to the formula's table, and returns a function that gives a column of the row at an index.
func (t term) table(numbers []float64, columns int) func(column int) term {
	start, row := len(t.f.Table), t.times(columns)
	t.f.Table = append(t.f.Table, numbers...)
	return func(column int) term {
		return row.with(Step{Op: Entry, Kind: classfile.Double, Bits: uint64(start + column)})
	}
}

// requireBelow compares two Longs.
func (t term) requireBelow(limit operand) { t.with(Step{Op: Below}, limit) }

// requireSize requires the magnitude of a Double, given by its bits, to be at least low and less than high.
func (t term) requireSize(low, high float64) {
	doubled, from := t.left(1), math.Float64bits(low)<<1
	if low != 0 {
		doubled = doubled.plus(-int(from))
	}
	doubled.requireBelow(int(math.Float64bits(high)<<1 - from))
}

// polynomial takes the coefficients from the constant one up. It sums them in pairs, which halves the chain of dependences.
func (t term) polynomial(square term, coefficients ...float64) term {
	switch len(coefficients) {
	case 1:
		return t.lift(coefficients[0])
	case 2:
		return t.fma(coefficients[1], coefficients[0])
	}
	return t.polynomial(square, coefficients[2:]...).fma(square, t.polynomial(square, coefficients[:2]...))
}
