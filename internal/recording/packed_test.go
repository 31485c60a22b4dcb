// A real recording of version 1, cut down to a few methods: as it is, and packed.

package recording

import (
	"iter"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/event"
)

func readVersion1(t *testing.T) (text string, records []Record) {
	data, err := os.ReadFile("testdata/version1.rec")
	if err == nil {
		records, err = read(string(data))
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data), records
}

// Writing the records as they are gives the file again, so nothing was lost in reading it.
func TestVersion1OpensWhole(t *testing.T) {
	text, records := readVersion1(t)
	want, got := strings.Split(text, "\n"), strings.Split(write(t, records), "\n")
	if want[0] != magic+"1}" || len(got) != len(want) {
		t.Fatalf("%s has %d lines, of which %d were read", want[0], len(want), len(got))
	}
	for i := 1; i < len(want); i++ {
		if got[i] != want[i] {
			t.Errorf("line %d was read as\n%s", i+1, got[i])
		}
	}
}

func texts(instructions []Instruction) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for _, in := range instructions {
			if !yield(in.BCI, []byte(in.Text)) {
				return
			}
		}
	}
}

// pack writes records as the VM does, and returns them as a reader is to see them: the decisions just ahead of their code.
func pack(t *testing.T, records []Record) (_ string, expected []Record) {
	var text strings.Builder
	var decisions []event.Inlining
	w := NewWriter(&text)
	for _, record := range records {
		var err error
		switch body := record.Body.(type) {
		case event.Inlining:
			decisions = append(decisions, body)
			continue
		case event.MachineCode:
			for _, d := range decisions {
				expected = append(expected, Record{record.Stamp, d})
			}
			err, decisions = w.WriteCode(record.Stamp, &body, decisions), nil
			if len(body.Calls) == 0 {
				body.Calls = nil
			}
			record.Body = body
		case Listing:
			err = w.WriteListing(record.Stamp, body.Method, texts(body.Bytecode), texts(body.RegisterCode))
		default:
			err = w.Write(record)
		}
		if expected = append(expected, record); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return text.String(), expected
}

func TestPackingLosesNothing(t *testing.T) {
	_, records := readVersion1(t)
	extremes := event.MachineCode{Links: []event.Link{{Value: math.MaxInt64}, {Value: math.MinInt64, Name: "\n\"é"}, {Value: -1, Method: math.MaxUint32}}}
	text, want := pack(t, append(records, Record{Body: extremes}))
	if got, err := read(text); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v\nwant %+v", got, err, want)
	}
}

func TestLostTextsLeaveTheOthers(t *testing.T) {
	listing := func(text string) Record { return Record{Body: Listing{Bytecode: []Instruction{{0, "nop"}, {1, text}}}} }
	text, _ := pack(t, []Record{listing("pop"), listing("dup"), {Body: End{}}})
	got, err := read(strings.Join(slices.Delete(strings.Split(text, "\n"), 1, 2), "\n"))
	if err != nil || !slices.Equal(got[1].Body.(Listing).Bytecode, []Instruction{{0, "?"}, {1, "dup"}}) {
		t.Errorf("read %+v, %v", got, err)
	}
}
