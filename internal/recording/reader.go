// Reading a recording.

package recording

import (
	"bufio"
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

// A Reader yields the records of a recording in order. It skips kinds that it does not know.
type Reader struct {
	in      *bufio.Reader
	kinds   map[string]reflect.Type
	methods map[event.MethodID]*Method
	lines   int
	ended   bool
}

// NewReader checks that r holds a recording, in the version of this package.
func NewReader(r io.Reader) (*Reader, error) {
	in := bufio.NewReader(r)
	first, err := in.ReadSlice('\n')
	if err != nil && err != io.EOF && err != bufio.ErrBufferFull {
		return nil, err
	}
	var version int
	if _, err := fmt.Sscanf(string(first), magic+"%d}", &version); err != nil {
		return nil, ErrForeign
	}
	if version != Version {
		return nil, fmt.Errorf("the recording has format version %d, and this program reads version %d", version, Version)
	}
	return &Reader{in: in, kinds: kinds(), methods: map[event.MethodID]*Method{}, lines: 1}, nil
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
func (r *Reader) Next() (Record, error) {
	for {
		text, err := r.in.ReadBytes('\n')
		if err == io.EOF && !r.ended {
			err = ErrCutOff
		}
		if err != nil {
			return Record{}, err
		}
		r.lines++
		record, err := r.decode(text)
		if err != nil {
			return Record{}, fmt.Errorf("line %d of the recording is damaged: %w", r.lines, err)
		}
		switch body := record.Body.(type) {
		case nil:
			continue
		case Method:
			r.methods[body.ID] = &body
		case End:
			r.ended = true
		}
		return record, nil
	}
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

// decode returns a record without a Body for an unknown kind.
func (r *Reader) decode(text []byte) (Record, error) {
	var l line[json.RawMessage]
	if err := json.Unmarshal(text, &l); err != nil {
		return Record{}, err
	}
	kind := r.kinds[l.Kind]
	if kind == nil {
		return Record{}, nil
	}
	body := reflect.New(kind)
	if err := json.Unmarshal(l.Body, body.Interface()); err != nil {
		return Record{}, err
	}
	for i := range kind.NumField() {
		if m, ok := body.Elem().Field(i).Addr().Interface().(*event.Method); ok && m.ID != 0 {
			*m = r.Method(m.ID).Event()
		}
	}
	if e, ok := body.Interface().(*event.Deoptimized); ok {
		for i, call := range e.Calls {
			e.Calls[i].Method = r.Method(call.Method.ID).Event()
		}
	}
	return Record{event.Stamp{Time: l.Time, Thread: l.Thread}, body.Elem().Interface()}, nil
}
