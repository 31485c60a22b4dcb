// Any text as a recording, through every way of showing one.

package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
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
	for _, packed := range []string{
		`{"Kind":"Texts","Body":{"First":0,"Texts":["field","nop"]}}`,
		`{"Kind":"PackedListing","Body":{"Method":1,"Bytecode":"AAICAA==","RegisterCode":"AAI="}}`,
		`{"Kind":"PackedCode","Body":{"ID":1,"Method":{"ID":1},"Bytes":"ww==","Marks":"AgABAA==","Calls":"AgAB","Links":"AAIQAAAA","Inlining":"AgAEAAIA"}}`,
	} {
		f.Add(uint8(len(lines)-3), []byte(packed+"\n"))
	}
	f.Fuzz(func(t *testing.T, at uint8, text []byte) {
		fuzztest.Limit(t, len(text))
		changed := append([][]byte(nil), lines...)
		changed[int(at)%len(lines)] = text
		showEveryWay(t, bytes.Join(changed, nil))
	})
}

// FuzzRecordedValue changes one value, which leaves the line valid far more often.
func FuzzRecordedValue(f *testing.F) {
	whole := viewtest.Recording(f, 0)
	values := regexp.MustCompile(`[:,\[](-?\d+|"[^"\\]*"|\[[^\[\]]*\])[,\]}]`).FindAllSubmatchIndex(whole, -1)
	for i := 0; i < len(values); i += 97 {
		for _, number := range []int64{-7, 1 << 62} {
			f.Add(uint16(i), number)
		}
	}
	f.Fuzz(func(t *testing.T, which uint16, number int64) {
		fuzztest.Limit(t, 0)
		at := values[int(which)%len(values)]
		text := cmp.Or(map[byte]string{'"': `""`, '[': "[]"}[whole[at[2]]], strconv.FormatInt(number, 10))
		showEveryWay(t, slices.Concat(whole[:at[2]], []byte(text), whole[at[3]:]))
	})
}

func showEveryWay(t *testing.T, recording []byte) {
	r, err := view.Load(bytes.NewReader(recording))
	if err != nil {
		return
	}
	const limit = 10
	err = errors.Join(r.WriteSummary(io.Discard, limit), r.WriteWhy(io.Discard, r.Methods, limit), report.Write(io.Discard, r, new(code.Sources)),
		export.Pprof(io.Discard, r), export.Folded(io.Discard, r), export.Chrome(io.Discard, r))
	if err != nil {
		t.Error(err)
	}
}
