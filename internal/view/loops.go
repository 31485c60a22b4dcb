// Whether the loops of a method were vectorized.

package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// loops returns a sentence for each loop of m, from the latest code that has it: its own, or that of a caller.
func (r *Run) loops(m *Method) (sentences []string) {
	compilations := slices.Clone(m.Compilations)
	for _, call := range m.AsCallee {
		compilations = append(compilations, call.In)
	}
	slices.SortFunc(compilations, func(a, b *Compilation) int { return b.ID - a.ID })
	var remarks []event.Remark
	for _, c := range slices.Compact(compilations) {
		for _, e := range c.Remarks {
			// Code may have several copies of a loop, of which the one that was vectorized is the hot one.
			i := slices.IndexFunc(remarks, func(other event.Remark) bool { return other.BCI == e.BCI })
			switch {
			case e.Pass != "vectorize" || r.Method(e.Method.ID) != m:
			case i < 0:
				remarks = append(remarks, e)
			case e.ID == remarks[i].ID && e.Applied:
				remarks[i] = e
			}
		}
	}
	slices.SortFunc(remarks, func(a, b event.Remark) int { return a.BCI - b.BCI })
	for _, e := range remarks {
		sentences = append(sentences, fmt.Sprintf("Its loop at %s %s.", m.Place(e.BCI), strings.TrimPrefix(string(e.Reason), "it ")))
	}
	return sentences
}
