// A frame's locals and operands as text.

package trace

import (
	"fmt"
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/listing"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
)

// maxChars is how much of a string is shown.
const maxChars = 24

// A view is a frame that stands at a Trace.
type view struct {
	stack.Frame
	u     *class.Universe
	code  classfile.Code
	kinds []classfile.Kind
}

// locals names the variables that are in scope at bci. Any other slot that holds a value goes by its number.
func (v *view) locals(bci int) (texts []string) {
	inScope := map[int]classfile.LocalVariable{}
	for variable := range v.code.LocalVariables() {
		if variable.Start <= bci && bci < variable.End {
			inScope[variable.Slot] = variable
		}
	}
	for slot, kind := range v.kinds[:v.code.MaxLocals] {
		if kind == unusable {
			continue
		}
		name := fmt.Sprint("l", slot)
		if variable, ok := inScope[slot]; ok {
			name, kind = variable.Name, declared(kind, variable.Descriptor)
		}
		texts = append(texts, name+"="+v.value(regcode.Slot(slot), kind))
	}
	return texts
}

// declared tells booleans and chars from ints. It believes no more of a descriptor, which nothing has verified.
func declared(kind classfile.Kind, descriptor string) classfile.Kind {
	if kind == classfile.Int && (descriptor == "Z" || descriptor == "C") {
		return classfile.KindOf(descriptor)
	}
	return kind
}

// operands returns the operand stack, its top last.
func (v *view) operands() (texts []string) {
	for slot := range v.Code.Instrs[v.Index].Uses() {
		if kind := v.kinds[slot]; kind != unusable {
			texts = append(texts, v.value(slot, kind))
		} else if below := v.kinds[slot-1]; slot == v.Code.StackBase || below == unusable || below.Slots() == 1 {
			texts = append(texts, "?")
		}
	}
	return texts
}

// result returns the value that the frame is about to return.
func (v *view) result() string {
	descriptor, in := classfile.Result(v.Method.Descriptor), &v.Code.Instrs[v.Index]
	slot := in.A + in.B - regcode.Slot(classfile.KindOf(descriptor).Slots())
	return v.value(slot, declared(v.kinds[slot], descriptor))
}

func (v *view) value(slot regcode.Slot, kind classfile.Kind) string {
	switch value := *v.Slots.At(slot); kind {
	case classfile.Reference:
		return object(v.u, value.Ref())
	case classfile.Boolean:
		return fmt.Sprint(value.Bool())
	case classfile.Char:
		return "'" + listing.Escape([]uint16{uint16(value)}) + "'"
	case classfile.Long:
		return fmt.Sprintf("%dL", value.Long())
	case classfile.Float:
		return listing.Float(float64(value.Float()), 32) + "f"
	case classfile.Double:
		return listing.Float(value.Double(), 64)
	default:
		return fmt.Sprint(value.Int())
	}
}

// object runs no Java code and takes no identity hash, since either could change what the program does.
func object(u *class.Universe, o heap.Ref) string {
	if o == heap.Null {
		return "null"
	}
	c := u.ClassOf(o)
	if c == u.String {
		chars := u.Chars(o)
		if len(chars) > maxChars {
			return `"` + listing.Escape(chars[:maxChars]) + `..."`
		}
		return `"` + listing.Escape(chars) + `"`
	}
	name := c.String()
	if c.IsArray() {
		name = strings.Replace(classfile.JavaName(c.Name), "[]", fmt.Sprintf("[%d]", u.Heap.Length(o)), 1)
	}
	return name[1+strings.LastIndexByte(name, '.'):]
}
