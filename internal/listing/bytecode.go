// Package listing shows bytecode, machine code and the layout of objects as text.
package listing

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

// Bytecode yields the index and text of each instruction in code, which belongs to file.
func Bytecode(file *classfile.Class, code []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for bci := 0; ; {
			in, ok := bytecode.Decode(code, bci)
			if !ok || !yield(bci, Instruction(file, code, bci)) {
				return
			}
			bci = in.Next
		}
	}
}

// Instruction returns the instruction at bci as javap -c shows it, less the padding before a comment.
// A switch takes several lines.
func Instruction(file *classfile.Class, code []byte, bci int) string {
	in, _ := bytecode.Decode(code, bci)
	if in.Next == bci+1 {
		return bytecode.Opcode(code[bci]).String()
	}
	name := bytecode.Opcode(code[bci]).String()
	if bytecode.Opcode(code[bci]) == bytecode.Wide {
		name = in.Op.String() + "_w"
	}
	const column = 13
	return name + strings.Repeat(" ", 1+max(0, column-len(name))) + operands(file, code, bci, in)
}

func operands(file *classfile.Class, code []byte, bci int, in bytecode.Instruction) string {
	switch op := in.Op; {
	case op == bytecode.Sipush:
		return strconv.Itoa(in.Value)
	case op == bytecode.Iinc:
		return strconv.Itoa(in.Index) + ", " + strconv.Itoa(in.Value)
	case op >= bytecode.Iload && op <= bytecode.Astore, op == bytecode.Ret:
		return strconv.Itoa(in.Index)
	case op >= bytecode.Ifeq && op <= bytecode.Jsr, op == bytecode.Ifnull, op == bytecode.Ifnonnull:
		return strconv.Itoa(in.Target)
	case op == bytecode.Tableswitch, op == bytecode.Lookupswitch:
		return cases(code, bci, in)
	case op == bytecode.Newarray:
		const kinds = "????ZCFDBSIJ?" // by atype
		return classfile.Kind(kinds[min(in.Index, len(kinds)-1)]).String()
	case op == bytecode.Invokeinterface, op == bytecode.Invokedynamic, op == bytecode.Multianewarray:
		return fmt.Sprintf("#%d,  %d // %s", in.Index, in.Value, constant(file, classfile.Index(in.Index)))
	}
	return "#" + strconv.Itoa(in.Index) + " // " + constant(file, classfile.Index(in.Index))
}

func cases(code []byte, bci int, in bytecode.Instruction) string {
	var keys []int32
	var lines strings.Builder
	for key, target := range bytecode.Cases(code, bci) {
		keys = append(keys, key)
		fmt.Fprintf(&lines, "%12d: %d\n", key, target)
	}
	size := strconv.Itoa(len(keys))
	if in.Op == bytecode.Tableswitch {
		size = fmt.Sprintf("%d to %d", keys[0], keys[len(keys)-1])
	}
	return fmt.Sprintf("{ // %s\n%s%12s: %d\n}", size, &lines, "default", in.Target)
}

func constant(file *classfile.Class, i classfile.Index) string {
	switch pool := &file.Pool; pool.Tag(i) {
	case classfile.TagInteger:
		return fmt.Sprint("int ", int32(pool.Bits32(i)))
	case classfile.TagLong:
		return fmt.Sprintf("long %dl", int64(pool.Bits64(i)))
	case classfile.TagFloat:
		return "float " + Float(float64(math.Float32frombits(pool.Bits32(i))), 32) + "f"
	case classfile.TagDouble:
		return "double " + Float(math.Float64frombits(pool.Bits64(i)), 64) + "d"
	case classfile.TagString:
		return "String " + Escape(classfile.DecodeUTF(pool.String(i)))
	case classfile.TagClass:
		return "class " + quoted(pool.ClassName(i))
	case classfile.TagFieldref:
		return "Field " + member(file, i)
	case classfile.TagMethodref:
		return "Method " + member(file, i)
	case classfile.TagInterfaceMethodref:
		return "InterfaceMethod " + member(file, i)
	case classfile.TagMethodType:
		return "MethodType " + pool.MethodType(i)
	case classfile.TagMethodHandle:
		kind, target := pool.MethodHandle(i)
		kinds := [...]string{
			"getField", "getStatic", "putField", "putStatic",
			"invokeVirtual", "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface",
		}
		return "MethodHandle REF_" + kinds[kind-classfile.RefGetField] + " " + member(file, target)
	case classfile.TagDynamic, classfile.TagInvokeDynamic:
		bootstrap, name, descriptor := pool.Dynamic(i)
		return fmt.Sprintf("%s #%d:%s:%s", pool.Tag(i), bootstrap, quoted(name), descriptor)
	}
	return "invalid" // in code that cannot be reached, of a class that was not verified
}

func member(file *classfile.Class, i classfile.Index) string {
	class, name, descriptor := file.Pool.Member(i)
	if class == file.This {
		return quoted(name) + ":" + descriptor
	}
	return quoted(file.Pool.ClassName(class)) + "." + quoted(name) + ":" + descriptor
}

// quoted puts quotes around the names of constructors and array classes.
func quoted(name string) string {
	if strings.HasPrefix(name, "<") || strings.HasPrefix(name, "[") {
		return `"` + name + `"`
	}
	return name
}
