// Graphs as text.

package ssa

import (
	"fmt"
	"math"
	"strings"

	"github.com/lungo-vm/lungo/jit/masm"
)

// String lists the blocks and their values.
func (g *Graph) String() string {
	var text strings.Builder
	for _, b := range g.Blocks {
		fmt.Fprintf(&text, "%v:", b)
		if len(b.Preds) > 0 {
			fmt.Fprintf(&text, " from %v", b.Preds)
		}
		if b.IsHeader() {
			text.WriteString(" loop")
		}
		fmt.Fprintf(&text, " ×%.3g\n", b.Frequency)
		for v := range b.All() {
			fmt.Fprintf(&text, "    %s\n", v.Definition())
		}
	}
	return text.String()
}

func (b *Block) String() string { return fmt.Sprintf("b%d", b.ID) }

// String returns the name of v, or its value if it is a constant.
func (v *Value) String() string {
	switch v = v.Resolved(); {
	case v.Op == Object:
		return "<" + v.Class.String() + ">"
	case v.Op != Const:
		return fmt.Sprintf("v%d", v.ID)
	case v.Kind == Ref:
		return "null"
	case v.Kind == Float:
		return fmt.Sprint(math.Float32frombits(uint32(v.Int)))
	case v.Kind == Double:
		return fmt.Sprint(math.Float64frombits(uint64(v.Int)))
	}
	return fmt.Sprint(v.Int)
}

// Definition returns the line of v in a listing.
func (v *Value) Definition() string {
	words := []any{v.Op}
	switch v.Op {
	case Binary, Unary:
		words[0] = v.Operator
	case VectorLoad, VectorStore, Broadcast, Lanewise, MaskBits:
		if words = append(words, fmt.Sprintf("%d×%v", v.Lanes, v.Lane)); v.VectorOp != masm.NoVectorOp {
			words = append(words, v.VectorOp)
		}
	case Guard, If, Select:
		words = append(words, masm.CondName(v.Cond))
	case InstanceOf, ClassGuard, CastGuard, New, NewArray, NewMatrix, Box:
		words = append(words, v.Class)
	case Convert:
		words = append(words, v.Access.Kind())
	}
	for _, arg := range v.Args {
		words = append(words, arg)
	}
	if v.Op == Param || v.Op == Record || (v.Op.Has(Reads|Writes) || v.Lanes > 0) && v.Int != 0 {
		words = append(words, fmt.Sprintf("%+d", v.Int))
	}
	if v.Is(NoCardMark) {
		words = append(words, "unmarked")
	}
	if v.Op >= Jump && len(v.Block.Succs) > 0 {
		words = append(words, "→", v.Block.Succs)
	}
	line := strings.TrimSuffix(fmt.Sprintln(words...), "\n")
	if v.Kind == Void {
		return line
	}
	return fmt.Sprintf("v%d:%c = %s", v.ID, v.Kind, line)
}
