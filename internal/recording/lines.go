// Parsing the lines of a recording. That is most of the work of reading one, so every core shares it.

package recording

import (
	"bufio"
	"bytes"
	"encoding/json"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
)

// batchBytes is how much is read ahead.
const batchBytes = 1 << 20

// A parsed is a line whose Body is a pointer, or nil for a kind that is not known.
type parsed struct {
	line
	text []byte
	err  error
}

type lineReader struct {
	in     *bufio.Reader
	kinds  map[string]reflect.Type
	number int // of the last line that next returned

	ahead []parsed
	err   error // that follows those
}

// next returns the next whole line, or else the error of reading.
func (r *lineReader) next() (*parsed, error) {
	if len(r.ahead) == 0 && r.err == nil {
		r.readAhead()
	}
	if len(r.ahead) == 0 {
		return nil, r.err
	}
	l := &r.ahead[0]
	r.ahead, r.number = r.ahead[1:], r.number+1
	return l, nil
}

func (r *lineReader) readAhead() {
	for size := 0; size < batchBytes && r.err == nil; {
		var text []byte
		if text, r.err = r.in.ReadBytes('\n'); r.err == nil || json.Valid(text) { // the last may lack only its newline
			r.ahead, size = append(r.ahead, parsed{text: text}), size+len(text)
		}
	}
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := taken.Add(1); i <= int64(len(r.ahead)); i = taken.Add(1) {
				r.parse(&r.ahead[i-1])
			}
		})
	}
	workers.Wait()
}

// parse needs only one pass over a line that starts with its kind, as those of a Writer do.
func (r *lineReader) parse(l *parsed) {
	rest, _ := bytes.CutPrefix(l.text, []byte(`{"Kind":"`))
	name, _, _ := bytes.Cut(rest, []byte(`"`))
	kind := r.kinds[string(name)]
	if kind == nil {
		var head struct{ Kind string }
		l.err = json.Unmarshal(l.text, &head)
		if kind = r.kinds[head.Kind]; l.err != nil || kind == nil {
			return
		}
	}
	body := reflect.New(kind).Interface()
	l.Body = body
	l.err = json.Unmarshal(l.text, &l.line)
	l.Body = body // even if the line says null
}
