// The records that would be most of a recording, in a packed form: numbers are in tables, and each text is written once.

package recording

import (
	"encoding/binary"
	"errors"
	"iter"

	"github.com/lungo-vm/lungo/internal/event"
)

// Texts gives numbers to texts, ahead of the first table that has them.
type Texts struct {
	First int // the number of the first
	Texts []string
}

// PackedCode stands for the event.Inlining events of a compilation, and then its event.MachineCode.
type PackedCode struct {
	ID                            int
	Method                        event.Method
	Tier                          event.Tier
	Address                       uint64
	Bytes                         []byte
	Marks, Calls, Links, Inlining Table `json:",omitempty"`
}

// PackedListing stands for a Listing.
type PackedListing struct {
	Method                 event.MethodID
	Bytecode, RegisterCode Table `json:",omitempty"`
}

// A Table has rows of numbers. Each is a varint of how it differs from the one above it.
type Table []byte

// A row has room for the widest table.
type row [6]int64

// The widths of the tables.
const (
	markWidth        = 4
	callWidth        = 3
	linkWidth        = 6
	inliningWidth    = 6
	instructionWidth = 2
)

// A packer fills a table.
type packer struct {
	table Table
	above row
}

func (p *packer) add(numbers ...int64) {
	for i, n := range numbers {
		p.table, p.above[i] = binary.AppendVarint(p.table, n-p.above[i]), n
	}
}

// take returns the table, which is good until the next row starts another in the same memory.
func (p *packer) take() Table {
	table := p.table
	*p = packer{table: table[:0]}
	return table
}

// number returns that of a text, and gives a new one the next.
func number[Text ~string | []byte](w *Writer, text Text) int64 {
	n, known := w.numbers[string(text)]
	if !known {
		kept := string(text)
		n = len(w.numbers)
		w.numbers[kept], w.newTexts = n, append(w.newTexts, kept)
	}
	return int64(n)
}

// writePacked writes the texts that are new, and then body.
func (w *Writer) writePacked(at event.Stamp, body any) error {
	if texts := w.newTexts; len(texts) > 0 {
		w.newTexts = texts[:0]
		if err := w.Write(Record{at, Texts{len(w.numbers) - len(texts), texts}}); err != nil {
			return err
		}
	}
	return w.Write(Record{at, body})
}

// WriteCode is Write for the decisions of a compilation and its code.
func (w *Writer) WriteCode(at event.Stamp, code *event.MachineCode, decisions []event.Inlining) error {
	marks, calls, links, inlining := &w.packers[0], &w.packers[1], &w.packers[2], &w.packers[3]
	for _, m := range code.Marks {
		marks.add(int64(m.Method), int64(m.Index), int64(m.Caller), int64(m.Offset))
	}
	for _, c := range code.Calls {
		calls.add(int64(c.Method), int64(c.Index), int64(c.Caller))
	}
	for i := range code.Links {
		l := &code.Links[i]
		links.add(number(w, l.Kind), number(w, l.Name), l.Value, int64(l.Size), int64(l.Method), int64(l.Index))
	}
	for i := range decisions {
		d, inlined := &decisions[i], int64(0)
		if d.Inlined {
			inlined = 1
		}
		inlining.add(int64(d.Caller.ID), int64(d.BCI), int64(d.Callee.ID), int64(d.Depth), inlined, number(w, d.Reason))
	}
	return w.writePacked(at, PackedCode{code.ID, code.Method, code.Tier, code.Address, code.Bytes, marks.take(), calls.take(), links.take(), inlining.take()})
}

// WriteListing is Write for a Listing. Each sequence yields the BCI and the text of an instruction, and may then reuse that.
func (w *Writer) WriteListing(at event.Stamp, method event.MethodID, bytecode, registerCode iter.Seq2[int, []byte]) error {
	pack := func(p *packer, instructions iter.Seq2[int, []byte]) Table {
		for bci, text := range instructions {
			p.add(int64(bci), number(w, text))
		}
		return p.take()
	}
	return w.writePacked(at, PackedListing{method, pack(&w.packers[0], bytecode), pack(&w.packers[1], registerCode)})
}

var errTable = errors.New("a table is broken")

// unpack converts each row of a table. It sets failed if they are not whole.
func unpack[T any](table Table, width int, failed *error, convert func(*row) T) []T {
	if len(table) == 0 {
		return nil
	}
	numbers := 0
	for _, b := range table {
		numbers += int(^b >> 7) // only the last byte of a varint lacks that bit
	}
	all, current := make([]T, 0, numbers/width), new(row)
	for len(table) > 0 {
		for i := range width {
			difference, size := binary.Varint(table)
			if size <= 0 {
				*failed = errTable
				return nil
			}
			table, current[i] = table[size:], current[i]+difference
		}
		all = append(all, convert(current))
	}
	return all
}

// text returns "?" for one whose record is lost.
func (r *Reader) text(number int64) string {
	if text, known := r.texts[number]; known {
		return text
	}
	return "?"
}

func placeOf(n *row) event.Place {
	return event.Place{Method: event.MethodID(n[0]), Index: int32(n[1]), Caller: int32(n[2])}
}

func (r *Reader) unpackCode(p PackedCode) (code event.MachineCode, decisions []event.Inlining, err error) {
	code = event.MachineCode{ID: p.ID, Method: p.Method, Tier: p.Tier, Address: p.Address, Bytes: p.Bytes}
	code.Marks = unpack(p.Marks, markWidth, &err, func(n *row) event.Mark { return event.Mark{Offset: uint32(n[3]), Place: placeOf(n)} })
	code.Calls = unpack(p.Calls, callWidth, &err, placeOf)
	code.Links = unpack(p.Links, linkWidth, &err, func(n *row) event.Link {
		return event.Link{Kind: event.LinkKind(r.text(n[0])), Name: r.text(n[1]), Value: n[2], Size: int(n[3]), Method: event.MethodID(n[4]), Index: int32(n[5])}
	})
	decisions = unpack(p.Inlining, inliningWidth, &err, func(n *row) event.Inlining {
		caller, callee := r.Method(event.MethodID(n[0])).Event(), r.Method(event.MethodID(n[2])).Event()
		return event.Inlining{ID: p.ID, Caller: caller, BCI: int(n[1]), Callee: callee, Depth: int(n[3]), Inlined: n[4] != 0, Reason: event.Reason(r.text(n[5]))}
	})
	return code, decisions, err
}

func (r *Reader) unpackListing(p PackedListing) (listing Listing, err error) {
	instruction := func(n *row) Instruction { return Instruction{int(n[0]), r.text(n[1])} }
	listing = Listing{p.Method, unpack(p.Bytecode, instructionWidth, &err, instruction), unpack(p.RegisterCode, instructionWidth, &err, instruction)}
	return listing, err
}
