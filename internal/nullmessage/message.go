// Package nullmessage words the helpful message of a NullPointerException (JEP 358) as HotSpot
// does: what the instruction could not do, and the expression that was null.
package nullmessage

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// maxDetail is how many steps back an expression is followed.
const maxDetail = 5

// Explain returns, in modified UTF-8, why the instruction at bci threw a NullPointerException.
// It returns "" if the instruction cannot have, as when the program made the exception itself.
func Explain(class *classfile.Class, method *classfile.Member, bci int) string {
	code, _ := method.Code()
	a := &analysis{pool: &class.Pool, method: method, code: code}
	action, depth := a.failure(a.at(bci))
	if action == "" {
		return ""
	}
	a.run()
	switch cause := a.expression(bci, depth, maxDetail); {
	case cause == "":
		return action
	case isCall(a.at(a.operand(bci, depth)).Op):
		return action + ` because the return value of "` + cause + `" is null`
	default:
		return action + ` because "` + cause + `" is null`
	}
}

func isCall(op bytecode.Opcode) bool {
	return op >= bytecode.Invokevirtual && op <= bytecode.Invokeinterface
}

// failure says what in failed to do, and how many slots below the top of the stack the null was.
func (a *analysis) failure(in bytecode.Instruction) (action string, depth int) {
	elements := [...]string{"int", "long", "float", "double", "object", "byte/boolean", "char", "short"}
	pops, _ := a.effect(in)
	switch op := in.Op; {
	case op >= bytecode.Iaload && op <= bytecode.Saload:
		action = "Cannot load from " + elements[op-bytecode.Iaload] + " array"
	case op >= bytecode.Iastore && op <= bytecode.Sastore:
		action = "Cannot store to " + elements[op-bytecode.Iastore] + " array"
	case op == bytecode.Arraylength:
		action = "Cannot read the array length"
	case op == bytecode.Athrow:
		action = "Cannot throw exception"
	case op == bytecode.Monitorenter:
		action = "Cannot enter synchronized block"
	case op == bytecode.Monitorexit:
		action = "Cannot exit synchronized block"
	case op == bytecode.Getfield:
		action = `Cannot read field "` + a.member(in).name + `"`
	case op == bytecode.Putfield:
		action = `Cannot assign field "` + a.member(in).name + `"`
	case isCall(op) && op != bytecode.Invokestatic && a.member(in).name != "<init>":
		action = `Cannot invoke "` + a.member(in).signature() + `"`
	}
	return action, pops - 1
}

// expression spells the operand at depth of the instruction at bci, or returns "" if it is unknown.
func (a *analysis) expression(bci, depth, detail int) string {
	source := a.operand(bci, depth)
	if detail == 0 || source == unknown {
		return ""
	}
	switch in := a.at(source); in.Op {
	case bytecode.Iload, bytecode.Aload:
		return a.local(in.Index, source, a.before[bci].isWritten(in.Index))
	case bytecode.AconstNull:
		return "null"
	case bytecode.Sipush:
		return strconv.Itoa(in.Value)
	case bytecode.Iaload, bytecode.Aaload:
		return cmp.Or(a.expression(source, 1, detail-1), "<array>") + "[" + cmp.Or(a.expression(source, 0, detail), "...") + "]"
	case bytecode.Getstatic:
		return a.member(in).qualified()
	case bytecode.Getfield:
		if object := a.expression(source, 0, detail-1); object != "" {
			return object + "." + a.member(in).name
		}
		return a.member(in).name
	case bytecode.Invokevirtual, bytecode.Invokespecial, bytecode.Invokestatic, bytecode.Invokeinterface:
		return a.member(in).signature()
	}
	return ""
}

// local names a local variable at bci. Without debug information, one that was never written is a parameter.
func (a *analysis) local(slot, bci int, written bool) string {
	for variable := range a.code.LocalVariables() {
		if variable.Slot == slot && variable.Start <= bci && bci <= variable.End {
			return variable.Name
		}
	}
	if !written {
		next := 0
		if !a.method.Flags.Is(classfile.Static) {
			if next++; slot == 0 {
				return "this"
			}
		}
		for i, param := range slices.Collect(classfile.Params(a.method.Descriptor)) {
			if next += classfile.KindOf(param).Slots(); slot < next {
				return fmt.Sprintf("<parameter%d>", i+1)
			}
		}
	}
	return fmt.Sprintf("<local%d>", slot)
}

// A member is the field or method that an instruction names.
type member struct{ class, name, descriptor string }

func (a *analysis) member(in bytecode.Instruction) member {
	class, name, descriptor := a.pool.Member(classfile.Index(in.Index))
	return member{a.pool.ClassName(class), name, descriptor}
}

func (m member) qualified() string {
	class := strings.ReplaceAll(m.class, "/", ".")
	if class == "java.lang.Object" || class == "java.lang.String" {
		class = abbreviate(class)
	}
	return class + "." + m.name
}

func (m member) signature() string {
	var params []string
	for param := range classfile.Params(m.descriptor) {
		params = append(params, abbreviate(classfile.JavaName(param)))
	}
	return m.qualified() + "(" + strings.Join(params, ", ") + ")"
}

// abbreviate goes by the start of the name, so StringBuilder loses its package too.
func abbreviate(name string) string {
	if strings.HasPrefix(name, "java.lang.Object") || strings.HasPrefix(name, "java.lang.String") {
		return strings.TrimPrefix(name, "java.lang.")
	}
	return name
}
