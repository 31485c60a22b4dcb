// Whole, cut-off, damaged and foreign files.

package recording

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/event"
)

const magic = `{"Format":"lungo recording","Version":`

func sampleRecords() []Record {
	m := Method{ID: 24, Class: "</script>", Name: "é\n", Descriptor: "()V", Bytecodes: 9, Lines: []Line{{0, 3}, {4, 5}}}
	var records []Record
	for _, body := range []any{
		Run{Command: "Main", Policy: Policy{Name: "counters", Calls: 200}},
		m,
		event.Inlining{ID: 1, Caller: m.Event(), Callee: m.Event(), Inlined: true},
		event.MachineCode{Method: m.Event(), Address: 1 << 47, Bytes: []byte{0xc3}, Marks: []event.Mark{{Offset: 1, Place: event.Place{Method: 24}}}},
		Sample{Frames: []Frame{{Method: 24, BCI: 4, Tier: event.Optimized, Inlined: true}}},
		End{Status: 3},
	} {
		records = append(records, Record{event.Stamp{Time: 5, Thread: 2}, body})
	}
	return records
}

func write(t *testing.T, records []Record) string {
	var text strings.Builder
	w := NewWriter(&text)
	for _, record := range records {
		if err := w.Write(record); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func read(text string) (records []Record, err error) {
	r, err := NewReader(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	for record, err := range r.All() {
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	return records, nil
}

func TestRoundTrip(t *testing.T) {
	want := sampleRecords()
	text := strings.Replace(write(t, want), "\n", "\n"+`{"Kind":"Future","Body":[1]}`+"\n", 1)
	for _, newline := range []string{"\n", "\r\n"} {
		if got, err := read(strings.ReplaceAll(text, "\n", newline)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("read %+v, %v\nwant %+v", got, err, want)
		}
	}
}

// A script may sort the keys and put in spaces, and an editor add a byte order mark or drop the last newline.
func TestRewrittenFile(t *testing.T) {
	got, err := read("\uFEFF" + `{"Version": 1, "Format": "lungo recording"}` + "\n" + `{"Body": {"Status": 3}, "Kind": "End", "Time": 5}`)
	if want := []Record{{event.Stamp{Time: 5}, End{Status: 3}}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v", got, err)
	}
}

func TestCutAnywhere(t *testing.T) {
	text := write(t, sampleRecords())
	for end := strings.IndexByte(text, '\n') + 1; end < len(text)-1; end++ {
		got, err := read(text[:end])
		if want := strings.Count(text[:end+1], "\n") - 1; len(got) != want || !errors.Is(err, ErrCutOff) {
			t.Fatalf("cut at %d: %d records and %v, want %d", end, len(got), err, want)
		}
	}
}

func TestBadFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "not a lungo recording",
		"PK\x03\x04":                "not a lungo recording",
		strings.Repeat("x", 100000): "not a lungo recording",
		magic + "3}\n":              "version 3",
		magic + "1}\n{oops\n":       "line 2",
		magic + "1}\n" + `{"Kind":"End","Body":7}` + "\n":                             "line 2",
		magic + "2}\n" + `{"Kind":"PackedCode","Body":{"Marks":"AAAA"}}` + "\n":       "line 2 of the recording is damaged: a table is broken",
		magic + "2}\n" + `{"Kind":"PackedListing","Body":{"Bytecode":"AP8="}}` + "\n": "line 2 of the recording is damaged: a table is broken",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", text, err, want)
		}
	}
}

func TestLine(t *testing.T) {
	m := sampleRecords()[1].Body.(Method)
	if got := [...]int{m.Line(0), m.Line(3), m.Line(4), m.Line(8), m.Line(event.NoBCI)}; got != [...]int{3, 3, 5, 5, 0} {
		t.Errorf("the lines are %v", got)
	}
}

func TestEveryFieldIsDocumented(t *testing.T) {
	docs, err := os.ReadFile("../../docs/recording.md")
	if err != nil {
		t.Fatal(err)
	}
	for name, kind := range kinds() {
		start := strings.LastIndex(string(docs), "\n| `"+name+"` |") // a table may have the name of a kind
		row, _, _ := strings.Cut(string(docs[start+1:]), "\n")
		for field := range kind.Fields() {
			if field.Tag.Get("json") != "-" && !strings.Contains(row, "`"+field.Name+"`") {
				t.Errorf("docs/recording.md lacks %s.%s", name, field.Name)
			}
		}
	}
}
