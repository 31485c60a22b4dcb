// What a recording sees of the counters.

package profiler

import (
	"maps"
	"testing"
	"time"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

func TestChanges(t *testing.T) {
	const head = 6
	for _, policy := range []Policy{Counters{Default}, Decay{Counters{Default}, 1000 * time.Hour}} {
		p := New(Config{Policy: policy, Events: &event.Stream{Started: time.Now()}, Watched: true})
		m := &class.Method{Member: &classfile.Member{}, Class: &class.Class{}, Record: &meta.Method{}}
		code := &regcode.Code{Instrs: []regcode.Instr{{Op: regcode.Enter}, {Op: regcode.Loop}}, Notes: []regcode.Note{{}, {BCI: head}}}
		m.Code.Store(code)
		p.Arm(m, code)
		p.Start(m)
		expect := func(calls, backEdges int, want map[int]int) {
			t.Helper()
			for range calls {
				p.CountCall(m)
			}
			for range backEdges {
				p.CountBackEdge(&code.Instrs[1])
			}
			got := map[int]int{}
			if p.Changes(func(_ meta.MethodWord, bci, count int) { got[bci] = count }); !maps.Equal(got, want) {
				t.Errorf("%T: the changes are %v, want %v", policy, got, want)
			}
		}
		expect(0, 0, map[int]int{event.NoBCI: 0})
		expect(30, 500, map[int]int{event.NoBCI: 30, head: 500})
		expect(0, 0, nil)
		expect(1, 5000, map[int]int{event.NoBCI: 31, head: 2000})
		p.Compiled(m)
		expect(10, 0, nil)
	}
}
