// The links of a unit as a journal keeps them: the conditions under which its code is right in another run.
// A word means the same class or method in every run, so what is left to compare is how they are linked, and the heap.

package unit

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/mmap"
)

// Conditions are Links without Go pointers.
type Conditions struct {
	instructions []meta.Offset
	operands     []operands // of each of those
	receivers    []receiver
	notes        []note
	assumes      []meta.MethodWord

	rootsEnd heap.Root
	objects  []heap.Ref    // scratch
	seen     map[note]bool // likewise
}

// operands are what linking has made of an instruction, in terms that do not depend on the run.
type operands struct {
	op   regcode.Op
	c    regcode.Slot
	k, x int32
	// at is the root that the instruction reads, or the place where template code counts its receivers.
	at meta.Offset
}

// A receiver is a class that the call at pc has met.
type receiver struct {
	pc    meta.Offset
	class meta.ClassWord
}

func instrAt(u *class.Universe, pc meta.Offset) regcode.Instr {
	return mmap.At[regcode.Instr](u.Space.Addr(pc)).Read()
}

func operandsAt(u *class.Universe, pc meta.Offset) operands {
	in := instrAt(u, pc)
	o := operands{op: in.Op, c: in.C, k: in.K, x: in.X}
	switch op := in.Op; {
	case op == regcode.LoadRoot:
		o.k, o.at = 0, meta.Offset(in.K)
	case op >= regcode.GetField8 && op <= regcode.PutStaticAny:
		if o.x = int32(mirrored(u, u.Heap.Root(heap.Root(in.X)))); op >= regcode.GetStatic32 {
			o.at = meta.Offset(in.X)
		}
	case op == regcode.CallLinked || op == regcode.CallLinkedOn:
		o.x, o.at = 0, meta.Offset(in.X)
	case op.HasCache():
		cache := u.Space.InlineCache(meta.Offset(in.K))
		o.k, o.x, o.at = int32(cache.Resolved), int32(cache.Named), cache.Receivers
	}
	return o
}

// mirrored is Reflected, without reviving the class.
func mirrored(u *class.Universe, mirror heap.Ref) meta.ClassWord {
	return *heap.Field[meta.ClassWord](u.Heap, mirror, heap.MirrorClassOffset)
}

// isTelling reports whether a number that a program has worked out could be a seed, a time, a limit or a secret.
// Those must not be stored, and seldom come again.
func isTelling(n int64) bool { return n != int64(int16(n)) }

// Gather makes c the conditions of l, and reports whether they may be stored. The calling thread must be running.
func (c *Conditions) Gather(l *Links) bool {
	if l.provisional != nil {
		return false
	}
	*c = Conditions{
		instructions: append(c.instructions[:0], l.instructions...), seen: c.seen, operands: c.operands[:0], receivers: c.receivers[:0], notes: c.notes[:0], assumes: c.assumes[:0], objects: c.objects[:0],
	}
	if c.seen == nil {
		c.seen = map[note]bool{}
	}
	defer clear(c.seen)
	slices.Sort(c.instructions)
	c.instructions = slices.Compact(c.instructions)
	for _, m := range l.Assumes {
		c.assumes = append(c.assumes, m.Word)
	}
	for _, pc := range c.instructions {
		if !c.gatherInstruction(l.u, pc) {
			return false
		}
	}
	for _, n := range l.notes {
		if !c.gatherNote(l.u, n) {
			return false
		}
	}
	return true
}

func (c *Conditions) gatherInstruction(u *class.Universe, pc meta.Offset) bool {
	in, o := instrAt(u, pc), operandsAt(u, pc)
	switch c.operands = append(c.operands, o); {
	case in.Op.HasCache():
		for _, pair := range u.Space.InlineCache(meta.Offset(in.K)).Known(new([meta.CacheSize]meta.Pair)) {
			c.receivers = append(c.receivers, receiver{pc, meta.ClassWord(pair.Key())})
		}
	case in.IsFolded() && (in.Op == regcode.Const64 && isTelling(in.Wide()) || isTelling(int64(in.K))):
		m := u.MethodOfCode(pc)
		index := m.Code.Load().Notes[m.Code.Load().Index(pc)].Pool
		return m.Class.File.Pool.Tag(index) == classfile.TagFieldref && m.Class.ResolvedField(index).Class.IsInitializedInSnapshot()
	default:
		c.rootsEnd = max(c.rootsEnd, heap.Root(o.at)+4)
	}
	return true
}

func (c *Conditions) gatherNote(u *class.Universe, n note) bool {
	// What is in the snapshot is always there. A method counts only if it can be unloaded.
	if n.kind == ofClass && u.IsInSnapshot(meta.ClassWord(n.word)) || n.kind == ofMethod && u.MortalOwner(meta.MethodWord(n.word)) == nil || c.seen[n] {
		return true
	}
	if c.seen[n] = true; n.kind == ofObject {
		n.at = c.number(u.Heap.Root(n.holder))
	}
	c.notes = append(c.notes, n)
	if c.rootsEnd = max(c.rootsEnd, n.holder+4); n.isRoot {
		c.rootsEnd = max(c.rootsEnd, heap.Root(n.value)+4)
	}
	return n.isRoot || n.kind != ofField && n.kind != ofStatic || !isTelling(n.value)
}

// number counts the different objects, in the order in which they come. A compiler knows which of its constants are the same.
func (c *Conditions) number(o heap.Ref) int32 {
	i := slices.Index(c.objects, o)
	if i < 0 {
		i, c.objects = len(c.objects), append(c.objects, o)
	}
	return int32(i)
}

// RootsEnd returns the end of the roots that the code reads.
func (c *Conditions) RootsEnd() heap.Root { return c.rootsEnd }

// Encode adds c to a record.
func (c *Conditions) Encode(e *journal.Encoder) {
	journal.PutList(e, c.instructions)
	journal.PutList(e, c.operands)
	journal.PutList(e, c.receivers)
	journal.PutList(e, c.notes)
	journal.PutList(e, c.assumes)
}

// DecodeConditions is the inverse of Encode.
func DecodeConditions(r *journal.Record) Conditions {
	return Conditions{
		instructions: journal.TakeList[meta.Offset](r), operands: journal.TakeList[operands](r), receivers: journal.TakeList[receiver](r),
		notes: journal.TakeList[note](r), assumes: journal.TakeList[meta.MethodWord](r),
	}
}
