// An assembler that checks nothing, so that it can also make bad code.

package classtest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

type assembler struct {
	*pool
	labels           map[string]int
	code             []byte
	handlers, frames [][]byte
	lastFrame        int
}

// assemble returns a Code attribute from its code_length on. Statements are separated by commas or lines, and may start with "label:".
//
//	iload 4                           an instruction; a member is its class, name and descriptor, and a constant an integer
//	ldc_w float 1.5, ldc2_w double NaN
//	wide iinc 300 -1000
//	lookupswitch default key label…   also tableswitch, with keys that follow each other
//	catch from to handler [class]
//	frame locals… / stack…            of I, F, D, J, top, null, this (uninitialized), @label (its new), and class names
//	bytes 1 2 3
func assemble(p *pool, text string) []byte {
	var statements [][]string
	for statement := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
		statements = append(statements, strings.Fields(statement))
	}
	var a assembler
	labels := map[string]int{}
	for range 2 { // the first pass finds the labels
		a = assembler{pool: p, labels: labels, lastFrame: -1}
		for _, words := range statements {
			a.statement(words)
		}
	}
	var attributes [][]byte
	if a.frames != nil {
		attributes = append(attributes, p.attribute("StackMapTable", table(a.frames)))
	}
	return pack(uint32(len(a.code)), a.code, table(a.handlers), table(attributes))
}

func table(entries [][]byte) []byte { return pack(uint16(len(entries)), slices.Concat(entries...)) }

func number(word string) int { return must(strconv.Atoi(word)) }

func (a *assembler) emit(values ...any) { a.code = appendAll(a.code, values) }

func (a *assembler) position(label string) uint16 { return uint16(a.labels[label]) }

func (a *assembler) statement(words []string) {
	if len(words) == 0 {
		return
	}
	switch first, args := words[0], words[1:]; {
	case strings.HasSuffix(first, ":"):
		a.labels[strings.TrimSuffix(first, ":")] = len(a.code)
		a.statement(args)
	case first == "catch":
		var caught uint16
		if len(args) > 3 {
			caught = a.class(args[3])
		}
		a.handlers = append(a.handlers, pack(a.position(args[0]), a.position(args[1]), a.position(args[2]), caught))
	case first == "frame":
		const fullFrame = uint8(255)
		bar := slices.Index(args, "/")
		a.frames = append(a.frames, pack(fullFrame, uint16(len(a.code)-a.lastFrame-1), a.types(args[:bar]), a.types(args[bar+1:])))
		a.lastFrame = len(a.code)
	case first == "bytes":
		a.bytes(args)
	default:
		a.instruction(opcode(first), args)
	}
}

var opcodes = func() map[string]bytecode.Opcode {
	all := map[string]bytecode.Opcode{}
	for op := range bytecode.JsrW + 1 {
		all[op.String()] = op
	}
	return all
}()

func opcode(mnemonic string) bytecode.Opcode {
	op, exists := opcodes[mnemonic]
	if !exists {
		panic("no instruction " + mnemonic)
	}
	return op
}

func (a *assembler) types(words []string) []byte {
	const object, uninitialized = uint8(7), uint8(8)
	var types [][]byte
	for _, word := range words {
		if tag := slices.Index([]string{"top", "I", "F", "D", "J", "null", "this"}, word); tag >= 0 {
			types = append(types, pack(uint8(tag)))
		} else if label, ok := strings.CutPrefix(word, "@"); ok {
			types = append(types, pack(uninitialized, a.position(label)))
		} else {
			types = append(types, pack(object, a.class(word)))
		}
	}
	return table(types)
}

func (a *assembler) instruction(op bytecode.Opcode, args []string) {
	start := len(a.code)
	a.code = append(a.code, byte(op))
	switch {
	case op == bytecode.Wide:
		a.emit(opcode(args[0]))
		for _, arg := range args[1:] {
			a.emit(uint16(number(arg)))
		}
	case op == bytecode.GotoW, op == bytecode.JsrW:
		a.emit(int32(a.labels[args[0]] - start))
	case op == bytecode.LdcW && args[0] == "float":
		a.emit(a.add(classfile.TagFloat, float32(must(strconv.ParseFloat(args[1], 32)))))
	case op == bytecode.Ldc2W && args[0] == "double":
		a.emit(a.add(classfile.TagDouble, must(strconv.ParseFloat(args[1], 64))))
	case op == bytecode.Sipush:
		a.emit(int16(number(args[0])))
	case op == bytecode.LdcW:
		a.emit(a.add(classfile.TagInteger, int32(number(args[0]))))
	case op == bytecode.Ldc2W:
		a.emit(a.add(classfile.TagLong, int64(number(args[0]))))
	case op >= bytecode.Ifeq && op <= bytecode.Jsr, op == bytecode.Ifnull, op == bytecode.Ifnonnull:
		a.emit(int16(a.labels[args[0]] - start))
	case op == bytecode.Tableswitch, op == bytecode.Lookupswitch:
		a.cases(op, start, args[0], args[1:])
	case op >= bytecode.Getstatic && op <= bytecode.Putfield:
		a.emit(a.member(classfile.TagFieldref, args[0], args[1], args[2]))
	case op >= bytecode.Invokevirtual && op <= bytecode.Invokestatic:
		a.emit(a.member(classfile.TagMethodref, args[0], args[1], args[2]))
	case op == bytecode.Invokeinterface:
		a.emit(a.member(classfile.TagInterfaceMethodref, args[0], args[1], args[2]), uint8(1+classfile.ParamSlots(args[2])), uint8(0))
	case op == bytecode.New, op == bytecode.Anewarray, op == bytecode.Multianewarray, op == bytecode.Checkcast, op == bytecode.Instanceof:
		a.emit(a.class(args[0]))
		args = args[1:]
		fallthrough
	default:
		a.bytes(args)
	}
}

func (a *assembler) bytes(words []string) {
	for _, word := range words {
		a.code = append(a.code, byte(number(word)))
	}
}

func (a *assembler) cases(op bytecode.Opcode, start int, otherwise string, cases []string) {
	offset := func(label string) int32 { return int32(a.labels[label] - start) }
	a.emit(make([]byte, -len(a.code)&3), offset(otherwise))
	if op == bytecode.Tableswitch {
		a.emit(int32(number(cases[0])), int32(number(cases[len(cases)-2])))
	} else {
		a.emit(int32(len(cases) / 2))
	}
	for pair := range slices.Chunk(cases, 2) {
		if op == bytecode.Lookupswitch {
			a.emit(int32(number(pair[0])))
		}
		a.emit(offset(pair[1]))
	}
}
