// Profiles in the journal. Optimized code of an earlier run keeps template code from counting,
// so if it has to be compiled again, the counts that it was made from stand in.

package jit

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/unit"
)

// A callCount is one of the receivers of the call at index.
type callCount struct {
	index int32
	meta.Receiver
}

func countsKey(m *class.Method) journal.Key { return journal.KeyOf(journal.Counts, m.Word, 0) }

// receiversAt returns the profile of the call at index, or nil if it has none.
func (j *JIT) receiversAt(code *regcode.Code, index int) *meta.Receivers {
	if in := code.Instrs[index].Read(); in.Op.HasCache() {
		if cache := j.u.Space.InlineCache(meta.Offset(in.K)); cache.Receivers != 0 {
			return j.u.Space.Receivers(cache)
		}
	}
	return nil
}

// recordCounts adds the profile of root, and those of the methods that it inlines unless they have been added. It needs j.mu.
func (j *JIT) recordCounts(root *class.Method, links *unit.Links) {
	delete(j.counted, root.Word)
	for m := range links.Bodies() {
		code := m.Code.Load()
		profile := code.Profile.Load()
		if profile == nil || j.counted[m.Word] {
			continue
		}
		j.counted[m.Word] = true
		var calls []callCount
		for i := range code.Instrs {
			if receivers := j.receiversAt(code, i); receivers != nil {
				for _, r := range receivers {
					calls = append(calls, callCount{int32(i), r})
				}
			}
		}
		j.u.Space.Journal.Add(countsKey(m), func(e *journal.Encoder) {
			journal.PutList(e, profile.Counters)
			journal.PutList(e, slices.DeleteFunc(calls, func(c callCount) bool { return c.Class == 0 }))
		})
	}
}

// recallCounts adds what an earlier run has counted to the profiles of the methods in a piece of code, once each. It needs j.mu.
func (j *JIT) recallCounts(links *unit.Links) {
	for m := range links.Bodies() {
		code := m.Code.Load()
		r, found := j.u.Space.Journal.Record(countsKey(m))
		if !found || code.Profile.Load() == nil || !r.Spend() {
			continue
		}
		code.AddCounts(journal.TakeList[regcode.Counter](&r))
		for _, c := range journal.TakeList[callCount](&r) {
			if receivers := j.receiversAt(code, int(c.index)); receivers != nil && j.u.IsLoaded(c.Class) {
				receivers.Add(c.Receiver)
			}
		}
	}
}
