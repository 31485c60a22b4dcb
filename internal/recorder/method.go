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
	listedFor       int // the last compilation to have it listed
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

// writeCode writes a compilation, after the listings that its marks lead to.
func (r *Recorder) writeCode(at event.Stamp, inside event.Inside) {
	code := &r.code
	inside.Describe(code)
	r.decisions = inside.AppendDecisions(r.decisions[:0])
	for i := range r.decisions {
		r.describe(at, r.decisions[i].Caller.ID)
		r.describe(at, r.decisions[i].Callee.ID)
	}
	var last event.MethodID
	visit := func(id event.MethodID) {
		if id == last || id == 0 {
			return
		}
		if m := r.describe(at, id); m.listedFor != code.ID {
			m.listedFor = code.ID
			r.list(at, m)
		}
		last = id
	}
	visit(code.Method.ID)
	r.watchHeat(r.methods[code.Method.ID])
	for _, mark := range code.Marks {
		visit(mark.Method)
	}
	for _, call := range code.Calls {
		visit(call.Method)
	}
	if r.err == nil {
		r.err = r.writer.WriteCode(at, code, r.decisions)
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
	r.lines = r.lines[:0]
	for bci, line := range code.Lines() {
		r.lines = append(r.lines, recording.Line{BCI: bci, Line: line})
		record.Lines = r.lines
	}
	slices.SortStableFunc(record.Lines, func(a, b recording.Line) int { return cmp.Compare(a.BCI, b.BCI) })
	r.write(at, record)
	return m
}

// list writes the code of m, unless nothing in it has been linked since the last time.
func (r *Recorder) list(at event.Stamp, m *method) {
	code, linked := m.Code.Load(), 0
	if m.linked == len(code.Instrs) {
		return
	}
	for i := range code.Instrs {
		if !code.Instrs[i].Read().Op.Info().Form.Has(regcode.Unlinked) {
			linked++
		}
	}
	if m.listed && linked == m.linked {
		return
	}
	m.listed, m.linked = true, linked
	registerCode := func(yield func(int, []byte) bool) {
		for i := range code.Instrs {
			if r.text = code.AppendFormat(r.text[:0], i); !yield(int(code.Notes[i].BCI), r.text) {
				return
			}
		}
	}
	if body, _ := m.Member.Code(); r.err == nil {
		r.err = r.writer.WriteListing(at, event.MethodID(m.Word), listing.Bytecode(m.Class.File, body.Bytes), registerCode)
	}
}
