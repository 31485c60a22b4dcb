// Describing methods, and listing their code, ahead of the records that name them.

package recorder

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/listing"
	"github.com/lungo-vm/lungo/internal/recording"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// A method is one that the recording has described.
type method struct {
	*class.Method
	watched, listed bool
	linked          int // how many instructions were, in its last listing
}

// introduce writes what a reader needs to make sense of record.
func (r *Recorder) introduce(record recording.Record) {
	at := record.Stamp
	switch body := record.Body.(type) {
	case recording.Counters:
		for _, c := range body.Counters {
			r.describe(at, c.Method)
		}
	case recording.Sample:
		for i, f := range body.Frames {
			if m := r.describe(at, f.Method); i == 0 && !m.listed && !m.Class.Privileged {
				r.list(at, m)
			}
		}
	case event.MachineCode:
		r.list(at, r.describe(at, body.Method.ID))
		r.watchHeat(r.methods[body.Method.ID])
		seen := map[event.MethodID]bool{0: true, body.Method.ID: true}
		visit := func(id event.MethodID) {
			if !seen[id] {
				seen[id] = true
				r.list(at, r.describe(at, id))
			}
		}
		for _, mark := range body.Marks {
			visit(mark.Method)
		}
		for _, call := range body.Calls {
			visit(call.Method)
		}
	default:
		value := reflect.ValueOf(body)
		for i := range value.NumField() {
			if field := value.Field(i); field.Type() == reflect.TypeFor[event.Method]() && !field.IsZero() {
				m, _ := reflect.TypeAssert[event.Method](field)
				r.describe(at, m.ID)
			}
		}
	}
}

func (r *Recorder) describe(at event.Stamp, id event.MethodID) *method {
	if m := r.methods[id]; m != nil {
		return m
	}
	m := &method{Method: r.u.MethodOfEvent(id)}
	r.methods[id] = m
	code, _ := m.Member.Code()
	record := recording.Method{
		ID: id, Class: m.Class.String(), Name: m.Name, Descriptor: m.Descriptor, Bytecodes: len(code.Bytes),
		Native: m.IsNative(), SourceFile: m.Class.File.SourceFile(),
	}
	for bci, line := range code.Lines() {
		record.Lines = append(record.Lines, recording.Line{BCI: bci, Line: line})
	}
	slices.SortStableFunc(record.Lines, func(a, b recording.Line) int { return cmp.Compare(a.BCI, b.BCI) })
	r.write(at, record)
	return m
}

// list writes the code of m, unless nothing in it has been linked since the last time.
func (r *Recorder) list(at event.Stamp, m *method) {
	code, linked := m.Code.Load(), 0
	for i := range code.Instrs {
		if !code.Instrs[i].Read().Op.Info().Form.Has(regcode.Unlinked) {
			linked++
		}
	}
	if m.listed && linked == m.linked {
		return
	}
	m.listed, m.linked = true, linked
	record := recording.Listing{Method: event.MethodID(m.Word), RegisterCode: make([]recording.Instruction, len(code.Instrs))}
	body, _ := m.Member.Code()
	for bci, text := range listing.Bytecode(m.Class.File, body.Bytes) {
		record.Bytecode = append(record.Bytecode, recording.Instruction{BCI: bci, Text: text})
	}
	for i := range code.Instrs {
		record.RegisterCode[i] = recording.Instruction{BCI: int(code.Notes[i].BCI), Text: code.Format(i)}
	}
	r.write(at, record)
}
