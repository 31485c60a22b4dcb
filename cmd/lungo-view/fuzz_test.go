// Any text as a recording, through every way of showing one.

package main

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/lungo-vm/lungo/internal/fuzztest"
	"github.com/lungo-vm/lungo/internal/view"
	"github.com/lungo-vm/lungo/internal/view/code"
	"github.com/lungo-vm/lungo/internal/view/export"
	"github.com/lungo-vm/lungo/internal/view/report"
	"github.com/lungo-vm/lungo/internal/view/viewtest"
)

// FuzzRecording puts text in place of one line of a whole recording, so that it refers to things that exist.
func FuzzRecording(f *testing.F) {
	lines := bytes.SplitAfter(viewtest.Recording(f, 0), []byte("\n"))
	for i, line := range lines {
		f.Add(uint8(i), line)
	}
	f.Fuzz(func(t *testing.T, at uint8, text []byte) {
		fuzztest.Limit(t, len(text))
		changed := append([][]byte(nil), lines...)
		changed[int(at)%len(lines)] = text
		r, err := view.Load(bytes.NewReader(bytes.Join(changed, nil)))
		if err != nil {
			return
		}
		const limit = 10
		err = errors.Join(r.WriteSummary(io.Discard, limit), r.WriteWhy(io.Discard, r.Methods, limit), report.Write(io.Discard, r, new(code.Sources)),
			export.Pprof(io.Discard, r), export.Folded(io.Discard, r), export.Chrome(io.Discard, r))
		if err != nil {
			t.Error(err)
		}
	})
}
