// Writing a recording.

package recording

import (
	"bufio"
	"encoding/json"
	"io"
	"reflect"
	"time"

	"github.com/lungo-vm/lungo/internal/event"
)

// A line is a record as the file has it.
type line struct {
	Kind   string
	Time   time.Duration
	Thread event.ThreadID `json:",omitzero"`
	Body   any
}

// A Writer appends records to a buffer, and that to a file. It is for one goroutine at a time.
type Writer struct {
	out     *bufio.Writer
	encoder *json.Encoder

	numbers  map[string]int // of the texts in tables
	newTexts []string       // those that the file does not have yet
	packers  [4]packer
}

// NewWriter starts a recording.
func NewWriter(w io.Writer) *Writer {
	out := bufio.NewWriterSize(w, 64<<10)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(header{format, Version}) // the buffer is empty, so it has room
	return &Writer{out: out, encoder: encoder, numbers: map[string]int{}}
}

// Write appends r. The Method record of each method that it names must have been written already.
func (w *Writer) Write(r Record) error {
	return w.encoder.Encode(line{reflect.TypeOf(r.Body).Name(), r.Time, r.Thread, r.Body})
}

// Flush passes on all that has been written.
func (w *Writer) Flush() error { return w.out.Flush() }
