// Package raw writes random class files, with bytecode that javac never emits.
//
// A program is one class, with a method that Subject.java calls and a few helpers. It also has
// a small subclass, which is loaded only when the program first makes an instance of it.
package raw

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/classtest"
)

// MainClass runs the file that Pack makes.
const MainClass = "Subject"

// inferred is the last version of the class file format that has no stack maps.
const inferred = 49

// A Program is kept as text for the assembler of classtest, in which % stands for the name of its class.
type Program struct {
	Name    string
	fields  []string
	methods []*body
}

// A body is the code of a method, with one instruction, label or handler on a line.
type body struct {
	header        string
	overrides     bool // it belongs to the subclass
	stack, locals int
	lines         []string
	bounds        map[int][]string // more labels, by the line that they precede
	cuts          []cut
}

func (p *Program) files() [2]classtest.File {
	files := [2]classtest.File{
		{Major: inferred, Name: p.Name, Super: MainClass},
		{Major: inferred, Name: p.Name + "Late", Super: p.Name},
	}
	named := func(text string) string { return strings.ReplaceAll(text, "%", p.Name) }
	for _, field := range p.fields {
		files[0].Fields = append(files[0].Fields, named(field))
	}
	for _, b := range p.methods {
		file := &files[0]
		if b.overrides {
			file = &files[1]
		}
		file.Methods = append(file.Methods, classtest.Method{Header: named(b.header), Stack: b.stack, Locals: b.locals, Code: named(b.text())})
	}
	return files
}

func isLabel(line string) bool { return strings.HasSuffix(line, ":") }

// text leaves out the handlers that cover no instruction, which a class file may not have.
func (b *body) text() string {
	var text strings.Builder
	before, count := map[string]int{}, 0
	write := func(line string) {
		switch {
		case line == "":
			return
		case isLabel(line):
			before[line[:len(line)-1]] = count
		case strings.HasPrefix(line, "catch "):
			if words := strings.Fields(line); before[words[1]] >= before[words[2]] {
				return
			}
		default:
			count++
		}
		text.WriteString(line)
		text.WriteByte('\n')
	}
	for i, line := range b.lines {
		for _, label := range b.bounds[i] {
			write(label)
		}
		write(line)
	}
	return text.String()
}

// String lists the classes, without the labels that nothing names.
func (p *Program) String() string {
	var out strings.Builder
	for _, file := range p.files() {
		fmt.Fprintf(&out, "class %s extends %s\n", file.Name, file.Super)
		for _, field := range file.Fields {
			fmt.Fprintf(&out, "  %s\n", field)
		}
		for _, m := range file.Methods {
			fmt.Fprintf(&out, "  %s\n", m.Header)
			words := strings.Fields(m.Code)
			for line := range strings.Lines(m.Code) {
				if label, is := strings.CutSuffix(line, ":\n"); !is {
					out.WriteString("      " + line)
				} else if slices.Contains(words, label) {
					out.WriteString("    " + line)
				}
			}
		}
	}
	return out.String()
}

// Pack returns the file that MainClass runs: a count, and then the name, length and bytes of each class.
func Pack(programs ...*Program) []byte {
	data := binary.BigEndian.AppendUint32(nil, uint32(len(programs)))
	for _, p := range programs {
		for _, file := range p.files() {
			class := file.Bytes()
			data = append(binary.BigEndian.AppendUint16(data, uint16(len(file.Name))), file.Name...)
			data = append(binary.BigEndian.AppendUint32(data, uint32(len(class))), class...)
		}
	}
	return data
}
