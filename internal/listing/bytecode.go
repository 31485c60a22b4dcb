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

// Bytecode yields the index and text of each instruction in code, which belongs to file. A text is good until the next.
func Bytecode(file *classfile.Class, code []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		text := make([]byte, 0, 256)
		for bci := 0; ; {
			in, ok := bytecode.Decode(code, bci)
			if !ok {
				return
			}
			if text = appendInstruction(text[:0], file, code, bci, in); !yield(bci, text) {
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
	return string(appendInstruction(nil, file, code, bci, in))
}

// appendInstruction allocates only for what is rare, since a recording lists all compiled code.
func appendInstruction(text []byte, file *classfile.Class, code []byte, bci int, in bytecode.Instruction) []byte {
	const padding = "              "
	name := bytecode.Opcode(code[bci]).String()
	if in.Next == bci+1 {
		return append(text, name...)
	} else if bytecode.Opcode(code[bci]) == bytecode.Wide {
		name = in.Op.String() + "_w"
	}
	text = join(text, name, padding[min(len(name), len(padding)-1):])
	switch op := in.Op; {
	case op == bytecode.Sipush:
		return appendInt(text, "", in.Value)
	case op == bytecode.Iinc:
		return appendInt(appendInt(text, "", in.Index), ", ", in.Value)
	case op >= bytecode.Iload && op <= bytecode.Astore, op == bytecode.Ret:
		return appendInt(text, "", in.Index)
	case op >= bytecode.Ifeq && op <= bytecode.Jsr, op == bytecode.Ifnull, op == bytecode.Ifnonnull:
		return appendInt(text, "", in.Target)
	case op == bytecode.Tableswitch, op == bytecode.Lookupswitch:
		return append(text, cases(code, bci, in)...)
	case op == bytecode.Newarray:
		const kinds = "????ZCFDBSIJ?" // by atype
		return append(text, classfile.Kind(kinds[min(in.Index, len(kinds)-1)]).String()...)
	case op == bytecode.Invokeinterface, op == bytecode.Invokedynamic, op == bytecode.Multianewarray:
		text = appendInt(appendInt(text, "#", in.Index), ",  ", in.Value)
	default:
		text = appendInt(text, "#", in.Index)
	}
	return appendConstant(append(text, " // "...), file, classfile.Index(in.Index))
}

func join(text []byte, parts ...string) []byte {
	for _, part := range parts {
		text = append(text, part...)
	}
	return text
}

func appendInt(text []byte, prefix string, n int) []byte {
	return strconv.AppendInt(append(text, prefix...), int64(n), 10)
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

func appendConstant(text []byte, file *classfile.Class, i classfile.Index) []byte {
	switch pool := &file.Pool; pool.Tag(i) {
	case classfile.TagInteger:
		return appendInt(text, "int ", int(int32(pool.Bits32(i))))
	case classfile.TagLong:
		return fmt.Appendf(text, "long %dl", int64(pool.Bits64(i)))
	case classfile.TagFloat:
		return join(text, "float ", Float(float64(math.Float32frombits(pool.Bits32(i))), 32), "f")
	case classfile.TagDouble:
		return join(text, "double ", Float(math.Float64frombits(pool.Bits64(i)), 64), "d")
	case classfile.TagString:
		return join(text, "String ", Escape(classfile.DecodeUTF(pool.String(i))))
	case classfile.TagClass:
		return join(text, "class ", quoted(pool.ClassName(i)))
	case classfile.TagFieldref:
		return appendMember(join(text, "Field "), file, i)
	case classfile.TagMethodref:
		return appendMember(join(text, "Method "), file, i)
	case classfile.TagInterfaceMethodref:
		return appendMember(join(text, "InterfaceMethod "), file, i)
	case classfile.TagMethodType:
		return join(text, "MethodType ", pool.MethodType(i))
	case classfile.TagMethodHandle:
		kind, target := pool.MethodHandle(i)
		kinds := [...]string{
			"getField", "getStatic", "putField", "putStatic",
			"invokeVirtual", "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface",
		}
		return appendMember(join(text, "MethodHandle REF_", kinds[kind-classfile.RefGetField], " "), file, target)
	case classfile.TagDynamic, classfile.TagInvokeDynamic:
		bootstrap, name, descriptor := pool.Dynamic(i)
		return fmt.Appendf(text, "%s #%d:%s:%s", pool.Tag(i), bootstrap, quoted(name), descriptor)
	}
	return join(text, "invalid") // in code that cannot be reached, of a class that was not verified
}

func appendMember(text []byte, file *classfile.Class, i classfile.Index) []byte {
	class, name, descriptor := file.Pool.Member(i)
	if class != file.This {
		text = join(text, quoted(file.Pool.ClassName(class)), ".")
	}
	return join(text, quoted(name), ":", descriptor)
}

// quoted puts quotes around the names of constructors and array classes.
func quoted(name string) string {
	if strings.HasPrefix(name, "<") || strings.HasPrefix(name, "[") {
		return `"` + name + `"`
	}
	return name
}
