// What deoptimization needs: the interpreter's frames, in terms of values.

package ssa

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/stack"
)

// A State is the frame of one method at one instruction. Points share states.
type State struct {
	Parent *State // of the caller, during the inlined call
	Place  stack.Place
	Base   int      // where its slots start in the outermost frame
	Slots  []*Value // nil where dead
	visit  int32
}

// A Point is a state, with the contents of the removed allocations that it mentions.
type Point struct {
	State   *State
	Objects []Snapshot
}

// A Snapshot is a Virtual at one point: its fields, or the real object if it has been made by then.
type Snapshot struct {
	Virtual *Value
	Real    *Value
	Fields  []Field // those that were ever stored
	Locks   int
}

// A Field is a field or an element of a Virtual.
type Field struct {
	Offset heap.Offset
	Kind   classfile.Kind
	Value  *Value
}

// Identity is the Offset of a last field that some virtuals have: the object itself, unless that is null.
const Identity = stack.Identity

// Copy returns a point that can gain snapshots without changing p.
func (p *Point) Copy() *Point { return &Point{p.State, slices.Clone(p.Objects)} }

// Snapshot returns what p has for a Virtual.
func (p *Point) Snapshot(virtual *Value) *Snapshot {
	for i := range p.Objects {
		if p.Objects[i].Virtual == virtual {
			return &p.Objects[i]
		}
	}
	return nil
}

// A Visit goes over the values of points, and over each shared state only once.
type Visit int32

// NewVisit starts a visit. Only the latest one may be used.
func (g *Graph) NewVisit() Visit {
	g.visits++
	return Visit(g.visits)
}

// Values shows f the place of each value that p mentions. p may be nil.
func (visit Visit) Values(p *Point, f func(**Value)) {
	if p == nil {
		return
	}
	for s := p.State; s != nil && s.visit != int32(visit); s = s.Parent {
		s.visit = int32(visit)
		for i, v := range s.Slots {
			if v != nil {
				f(&s.Slots[i])
			}
		}
	}
	for i := range p.Objects {
		o := &p.Objects[i]
		if o.Real != nil {
			f(&o.Real)
		}
		for j := range o.Fields {
			f(&o.Fields[j].Value)
		}
	}
}

// Mentions reports whether p needs v.
func (p *Point) Mentions(v *Value) bool {
	if p == nil {
		return false
	}
	for s := p.State; s != nil; s = s.Parent {
		if slices.Contains(s.Slots, v) {
			return true
		}
	}
	return slices.ContainsFunc(p.Objects, func(o Snapshot) bool {
		return o.Real == v || slices.ContainsFunc(o.Fields, func(f Field) bool { return f.Value == v })
	})
}
