// Emitting bytecode.

package callsite

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

type code struct{ *classfile.Writer }

func (w code) op(op bytecode.Opcode) { w.Emit(byte(op)) }

func (w code) with(op bytecode.Opcode, operand classfile.Index) {
	w.Emit(byte(op), byte(operand>>8), byte(operand))
}

func (w code) load(c *class.Class, local int) { w.Emit(byte(typed(bytecode.Iload, c)), byte(local)) }

// typed returns the instruction of a family that starts with ints, for a value of class c.
func typed(first bytecode.Opcode, c *class.Class) bytecode.Opcode {
	return first + bytecode.Opcode(max(0, strings.IndexByte("IJFDL", byte(c.Kind))))
}
