// Reading a recording.

package recording

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"

	"github.com/lungo-vm/lungo/internal/event"
)

// Why a file cannot be read, or not to its end.
var (
	ErrForeign = errors.New("not a lungo recording")
	ErrCutOff  = errors.New("the recording is cut off: the program was killed, or is still running")
)

// A Reader yields the records of a recording in order. It unpacks those that are packed, and skips kinds that it does not know.
type Reader struct {
	lines   lineReader
	methods map[event.MethodID]*Method
	texts   map[int64]string
	ended   bool

	// What is left to yield of the last PackedCode.
	decisions []event.Inlining
	code      Record
}

// NewReader checks that r holds a recording, in the version of this package or an earlier one.
func NewReader(r io.Reader) (*Reader, error) {
	in := bufio.NewReaderSize(r, 64<<10)
	first, err := in.ReadSlice('\n')
	if err != nil && err != io.EOF && err != bufio.ErrBufferFull {
		return nil, err
	}
	var h header
	if json.Unmarshal(bytes.TrimPrefix(first, []byte("\uFEFF")), &h) != nil || h.Format != format {
		return nil, ErrForeign
	}
	if h.Version < 1 || h.Version > Version {
		return nil, fmt.Errorf("the recording has format version %d, and this program reads versions 1 to %d", h.Version, Version)
	}
	return &Reader{lines: lineReader{in: in, kinds: kinds(), number: 1}, methods: map[event.MethodID]*Method{}, texts: map[int64]string{}}, nil
}

// Method returns what has been read of a method. It is never nil: one that was not described is called "?".
func (r *Reader) Method(id event.MethodID) *Method {
	if m := r.methods[id]; m != nil {
		return m
	}
	return &Method{ID: id, Class: "?", Name: "?", Descriptor: "()V"}
}

// Next returns the next record, with every event.Method in it spelled out. After the last it returns
// io.EOF if there was an End, and otherwise ErrCutOff. Any other error is a damaged line or a failure to read.
func (r *Reader) Next() (record Record, err error) {
	if len(r.decisions) > 0 {
		record, r.decisions = Record{r.code.Stamp, r.decisions[0]}, r.decisions[1:]
		return record, nil
	}
	for record, r.code = r.code, (Record{}); record.Body == nil; {
		l, err := r.lines.next()
		if err == io.EOF && !r.ended {
			err = ErrCutOff
		}
		if err != nil {
			return Record{}, err
		}
		if record, err = r.interpret(l); err != nil {
			return Record{}, fmt.Errorf("line %d of the recording is damaged: %w", r.lines.number, err)
		}
		if r.code.Body != nil {
			return r.Next()
		}
	}
	return record, nil
}

// All yields each record, and last the error that Next gives, unless that is io.EOF.
func (r *Reader) All() iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for {
			record, err := r.Next()
			if err == io.EOF || !yield(record, err) || err != nil {
				return
			}
		}
	}
}

// interpret takes note of what later lines refer to. It returns a record without a Body for a line that is not one itself.
func (r *Reader) interpret(l *parsed) (record Record, err error) {
	if l.err != nil || l.Body == nil {
		return Record{}, l.err
	}
	r.spellOut(l.Body)
	record = Record{event.Stamp{Time: l.Time, Thread: l.Thread}, reflect.ValueOf(l.Body).Elem().Interface()}
	switch body := record.Body.(type) {
	case Method:
		r.methods[body.ID] = &body
	case End:
		r.ended = true
	case Texts:
		for i, text := range body.Texts {
			r.texts[int64(body.First+i)] = text
		}
		return Record{}, nil
	case PackedListing:
		record.Body, err = r.unpackListing(body)
	case PackedCode:
		code, decisions, err := r.unpackCode(body)
		if err == nil {
			r.code, r.decisions = Record{record.Stamp, code}, decisions
		}
		return Record{}, err
	}
	return record, err
}

// spellOut completes each event.Method in what body points to.
func (r *Reader) spellOut(body any) {
	value := reflect.ValueOf(body).Elem()
	for i := range value.NumField() {
		if m, ok := value.Field(i).Addr().Interface().(*event.Method); ok && m.ID != 0 {
			*m = r.Method(m.ID).Event()
		}
	}
	if e, ok := body.(*event.Deoptimized); ok {
		for i, call := range e.Calls {
			e.Calls[i].Method = r.Method(call.Method.ID).Event()
		}
	}
}
