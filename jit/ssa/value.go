// Package ssa is the optimizer's graph: blocks of values in static single assignment form.
//
// Values keep the order of their block, so memory needs no edges of its own. Whatever has not happened
// so far (an exception, a branch never taken, a new receiver) is no path in the graph, but a guard that deoptimizes.
package ssa

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/unit"
)

// Kind is the type of a value.
type Kind = classfile.Kind

// The kinds of values.
const (
	Int    = classfile.Int
	Long   = classfile.Long
	Float  = classfile.Float
	Double = classfile.Double
	Ref    = classfile.Reference
	Void   = classfile.Void
	// Address is the absolute address of the start of an object. The collector updates it, as it does a Ref.
	Address = stack.Address
	Vector  = masm.Wide
)

// KindOf returns the kind of value that holds a Java value of the given kind.
func KindOf(kind classfile.Kind) Kind {
	switch kind {
	case classfile.Boolean, classfile.Byte, classfile.Char, classfile.Short:
		return Int
	}
	return kind
}

// IsFloat reports whether kind is Float or Double.
func IsFloat(kind Kind) bool { return masm.IsFloat(kind) }

// Flags are what is known of a value, wherever it is used.
type Flags uint16

// The flags.
const (
	NonNull     Flags = 1 << iota
	Exact             // an object's class is Class itself
	NonNegative       // of an Int
	Stable            // of an Object: an array whose elements change only from zero
	Immutable         // of a Load: no call changes the field
	Final             // of a Load: only reflection changes the field, and that need not be seen (JLS 17.5.3)
	NoCardMark        // of a store of a reference
	InHeap            // of an unsafe access: its base is not null
	IgnoresNull       // of a type test: it does not look out for null, which fails it
	Erratic           // of an If: its latest outcomes follow no pattern
	Patterned         // or they do
	StaysBranch       // of an If: no select is to replace it
	ToFill            // of a NewArray of primitives: no element is read before it is written, so it need not be cleared
	Scaled            // of an unsafe access: its offset counts units of its own size, and Int more bytes
)

// An Alias numbers a set of places in the heap that no other overlaps: one field, or all elements of one kind.
type Alias int32

// A Value is an operation, and its result.
type Value struct {
	ID       int32
	Op       Op
	Kind     Kind
	Flags    Flags
	Operator regcode.Operator
	Cond     masm.Cond
	Cause    unit.Cause // of its deoptimizing
	Access   regcode.Access
	Lane     Kind
	Lanes    uint8 // zero, unless it works on vectors
	VectorOp masm.VectorOp
	Alias    Alias
	Int      int64
	Class    *class.Class // an object is null or an instance of it; a type test tests for it
	Args     []*Value
	Block    *Block // nil for a constant
	Place    stack.Place

	// Deopt is where the interpreter takes over: before this value, or for a call, during it.
	Deopt *Point
	// Before is where it could take over before this value, so that a pass can put a safepoint there.
	Before *Point

	replacement *Value
}

// Is reports whether v has all of the flags.
func (v *Value) Is(flags Flags) bool { return v.Flags&flags == flags }

// Shape returns that of an operation on vectors.
func (v *Value) Shape() masm.Shape { return masm.Shape{Lane: v.Lane, Lanes: int(v.Lanes)} }

// IsConstant reports whether v is a number, null, or a known object.
func (v *Value) IsConstant() bool { return v.Op == Const || v.Op == Object }

// IsNumber reports whether v is the constant n.
func (v *Value) IsNumber(n int64) bool { return v.Op == Const && v.Int == n }

// Applies reports whether v is a Binary with the given operator.
func (v *Value) Applies(operator regcode.Operator) bool {
	return v.Op == Binary && v.Operator == operator
}

// Divides reports whether v is a quotient or a remainder of integers, which must not run ahead of the check of its divisor.
func (v *Value) Divides() bool {
	return (v.Applies(regcode.Div) || v.Applies(regcode.Rem) || v.Applies(regcode.DivUnsigned)) && !IsFloat(v.Kind)
}

// ReplaceWith makes other stand for v. Users see that when they are next resolved.
func (v *Value) ReplaceWith(other *Value) { v.replacement = other }

// Resolved returns what stands for v now.
func (v *Value) Resolved() *Value {
	for v.replacement != nil {
		v = v.replacement
	}
	return v
}

// ResolveArgs brings the arguments of v up to date.
func (v *Value) ResolveArgs() {
	for i, arg := range v.Args {
		if arg.replacement != nil {
			v.Args[i] = arg.Resolved()
		}
	}
}

// Unguarded returns v without the guards that it has passed through.
func (v *Value) Unguarded() *Value {
	for v = v.Resolved(); v.Op.Has(PassesOn); {
		v = v.Args[0].Resolved()
	}
	return v
}

// Guards reports whether v is inner, or guards it.
func (v *Value) Guards(inner *Value) bool {
	for v != inner && v.Op.Has(PassesOn) {
		v = v.Args[0].Resolved()
	}
	return v == inner
}

// LastArg returns the last argument, which for a store is what it stores, or nil if there is none.
func (v *Value) LastArg() *Value {
	if len(v.Args) == 0 {
		return nil
	}
	return v.Args[len(v.Args)-1]
}
