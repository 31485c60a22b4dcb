// The methods that the graph can say more simply than their bytecode does.

package build

import (
	"math"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// expand emits the current call without m, a method of the boot loader, if it can.
func (b *builder) expand(m *class.Method, args []*ssa.Value) bool {
	var result *ssa.Value
	switch m.Class.Name {
	case "java/lang/Math", "java/lang/StrictMath":
		result = b.expandMath(m.Name, args)
	case "java/lang/Integer", "java/lang/Long":
		result = b.expandBits(m.Name, args)
	case "jdk/internal/util/Preconditions":
		if m.Name == "checkIndex" && args[0].Kind == ssa.Int && b.mayGuess() {
			result = b.guard(masm.Below, args[0], b.guard(regcode.Ge, args[1], b.Const(ssa.Int, 0), unit.Unreached), unit.Unreached)
		}
	case "java/lang/StringUTF16":
		if m.Name == "getChar" && b.mayGuess() {
			result = b.getChar(b.checkChar(args[0], args[1]))
		} else if m.Name == "putChar" && b.mayGuess() {
			bytes, index := b.checkChar(args[0], args[1])
			b.putChar(bytes, index, args[2])
			return true
		}
	case "jdk/internal/reflect/Reflection":
		if m.Name == "getCallerClass" {
			result = b.callerClass()
		}
	case "java/lang/reflect/Array":
		if m.Name == "newArray" {
			result = b.newArrayOf(b.classIn(args[0]), args[1])
		}
	case "java/lang/Class":
		if !m.IsStatic() {
			result = b.expandClass(m.Name, args)
		}
	case "java/lang/invoke/MethodHandleImpl":
		if m.Name == "profileBoolean" {
			result = b.profileBoolean(args[0], b.objectOf(args[1]))
		}
	case "java/lang/System":
		switch m.Name {
		case "arraycopy":
			return b.copyFew(args[0], args[1], args[2], args[3], args[4])
		case "identityHashCode":
			result = b.identityHash(args[0])
		}
	case "java/lang/Object":
		switch m.Name {
		case "clone":
			result = b.cloneSmall(args[0])
		case "hashCode":
			result = b.identityHash(args[0])
		}
	}
	if result != nil {
		b.define(result)
	}
	return result != nil
}

func (b *builder) expandMath(name string, args []*ssa.Value) *ssa.Value {
	switch name {
	case "min":
		return b.apply(regcode.Min, args)
	case "max":
		return b.apply(regcode.Max, args)
	case "pow": // as the VM's own gives it, and StrictMath's
		if args[2].IsNumber(int64(math.Float64bits(2))) {
			return b.Binary(regcode.Mul, args[0], args[0])
		}
	case "rint":
		return b.apply(regcode.Rint, args)
	case "round":
		return b.round(args[0])
	case "unsignedMultiplyHigh":
		return b.apply(regcode.MulHighUnsigned, args)
	case "fma":
		return b.apply(regcode.MultiplyAdd, args)
	case "abs":
		if !ssa.IsFloat(args[0].Kind) {
			return b.Binary(regcode.Max, args[0], b.apply(regcode.Neg, args))
		}
		return b.apply(regcode.Abs, args)
	case "signum":
		return b.signum(args[0])
	case "multiplyExact":
		if args[0].Kind == ssa.Long && args[2].Kind == ssa.Long && b.mayGuess() {
			product := b.apply(regcode.Mul, args)
			if ints := ssa.BoundsOf(ssa.Int); !args[0].Bounds().Within(ints) || !args[2].Bounds().Within(ints) {
				b.guard(regcode.Eq, b.apply(regcode.MulHigh, args), b.BinaryK(regcode.Shr, product, 63), unit.Unreached)
			}
			return product
		}
	}
	return nil
}

// round is rint, but takes a tie upward. The distance from rint is exact, and NaN where there is no tie to look for.
func (b *builder) round(x *ssa.Value) *ssa.Value {
	kind, half := ssa.Long, int64(math.Float64bits(0.5))
	if x.Kind == ssa.Float {
		kind, half = ssa.Int, int64(math.Float32bits(0.5))
	}
	nearest := b.apply(regcode.Rint, []*ssa.Value{x})
	if nearest == nil {
		return nil
	}
	whole := b.Convert(kind, nearest)
	return b.Pick(regcode.Le, b.Const(x.Kind, half), b.Binary(regcode.Sub, x, nearest), b.BinaryK(regcode.Add, whole, 1), whole)
}

// signum gives one the sign of x, unless that is zero or NaN. It has no branch for data to make unpredictable.
func (b *builder) signum(x *ssa.Value) *ssa.Value {
	bits, one, sign := ssa.Long, int64(math.Float64bits(1)), int64(math.MinInt64)
	if x.Kind == ssa.Float {
		bits, one, sign = ssa.Int, int64(math.Float32bits(1)), math.MinInt32
	}
	raw := b.Emit(ssa.Value{Op: ssa.Bitcast, Kind: bits}, x)
	signed, size := b.BinaryK(regcode.Or, b.BinaryK(regcode.And, raw, sign), one), b.apply(regcode.Abs, []*ssa.Value{x})
	chosen := b.Pick(regcode.Lt, b.Const(x.Kind, 0), size, signed, raw)
	return b.Emit(ssa.Value{Op: ssa.Bitcast, Kind: x.Kind}, chosen)
}

func (b *builder) expandBits(name string, args []*ssa.Value) *ssa.Value {
	switch name {
	case "reverseBytes":
		return b.apply(regcode.ReverseBytes, args)
	case "reverse":
		return b.apply(regcode.ReverseBits, args)
	case "compress":
		return b.apply(regcode.Compress, args)
	case "expand":
		return b.apply(regcode.Expand, args)
	case "divideUnsigned", "remainderUnsigned": // for ints and for constants, the library's signed division is as good
		if x := args[0]; x.Kind == ssa.Long && args[2].Op != ssa.Const && b.mayGuess() {
			quotient := b.Binary(regcode.DivUnsigned, x, b.guard(regcode.Ne, args[2], b.Const(ssa.Long, 0), unit.Unreached))
			if name == "divideUnsigned" {
				return quotient
			}
			return b.Binary(regcode.Sub, x, b.Binary(regcode.Mul, quotient, args[2]))
		}
	}
	return nil
}

// apply returns the result of an operator on all the arguments, or nil if the processor lacks it.
func (b *builder) apply(operator regcode.Operator, args []*ssa.Value) *ssa.Value {
	kind := args[0].Kind
	if !b.Supports(operator, kind) {
		return nil
	}
	var operands []*ssa.Value
	for s := 0; s < len(args); s += kind.Slots() {
		operands = append(operands, args[s])
	}
	op := [...]ssa.Op{1: ssa.Unary, ssa.Binary, ssa.MultiplyAdd}[len(operands)]
	return b.Emit(ssa.Value{Op: op, Kind: kind, Operator: operator}, operands...)
}

// checkChar returns the bytes of a UTF-16 string and the index of a character, behind their checks.
func (b *builder) checkChar(bytes, index *ssa.Value) (_, _ *ssa.Value) {
	if !bytes.Is(ssa.NonNull) {
		bytes = b.guard(regcode.Ne, bytes, b.null(), unit.Unreached)
	}
	return bytes, b.guard(masm.Below, index, b.BinaryK(regcode.Shr, b.length(bytes), 1), unit.Unreached)
}

// putChar stores two elements, since nothing that was loaded would survive an unsafe store.
func (b *builder) putChar(bytes, index, char *ssa.Value) {
	store, first := b.element(ssa.StoreElement, classfile.Byte), b.BinaryK(regcode.Shl, index, 1)
	for i := range int64(2) {
		b.effect(store, bytes, b.BinaryK(regcode.Add, first, i), b.Convert(classfile.Byte, b.BinaryK(regcode.Shr, char, 8*i)))
	}
}

// getChar reads two bytes at once. An element would not do, since passes take all those of an array to have one size.
func (b *builder) getChar(bytes, index *ssa.Value) *ssa.Value {
	offset := b.BinaryK(regcode.Add, b.BinaryK(regcode.Shl, b.Convert(ssa.Long, index), 1), heap.ElementsOffset)
	return b.effect(ssa.Value{Op: ssa.UnsafeLoad, Kind: ssa.Int, Access: regcode.Access(classfile.Char)}, bytes, offset)
}

// profileBoolean takes for granted an outcome of a method handle's test, if its own counters have seen no other.
// The branch that follows cannot tell, since all handles of one shape share it. If the guard fails, the interpreter counts that.
func (b *builder) profileBoolean(outcome *ssa.Value, counters heap.Ref) *ssa.Value {
	if counters == heap.Null || b.Cautious {
		return outcome
	}
	counts := heap.Elements[int32](b.Universe.Heap, counters) // of false and of true
	for value, count := range counts[:2] {
		if usual := b.Const(ssa.Int, int64(value)); count >= minEvidence && counts[1-value] == 0 {
			b.guard(regcode.Eq, outcome, usual, unit.Unreached)
			return usual
		}
	}
	return outcome
}

func (b *builder) identityHash(o *ssa.Value) *ssa.Value {
	return b.effect(ssa.Value{Op: ssa.IdentityHash, Kind: ssa.Int}, o)
}

// callerClass returns the class that has called the current method, if that is inlined in it.
func (b *builder) callerClass() *ssa.Value {
	for f := b.parent; f != nil && b.method.Has(class.CallerSensitive); f = f.parent {
		if !f.method.IsRelay() {
			return b.root(f.method.Class.Mirror)
		}
	}
	return nil
}
