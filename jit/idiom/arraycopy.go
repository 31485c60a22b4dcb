// The routine for System.arraycopy.

package idiom

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// maxStubCopy is the size in bytes past which Go's wider moves make up for the cost of calling it.
const maxStubCopy = 2048

// emitArrayCopy copies between arrays of one class, or into an Object[].
func emitArrayCopy(a masm.Assembler, copied, refuse masm.Label) {
	compatible := a.NewLabel()
	for i, r := range []masm.Reg{source, sourceIndex, destination, destinationIndex, count} {
		a.Load(Bits32, r, argument(i))
	}
	a.Load(Bits32, class0, Within(source, heap.ClassOffset))
	a.Load(Bits8, shape, Record(class0, meta.ClassShape)) // that of null's class is zero
	a.Branch(regcode.Lt, masm.Int, masm.R(shape), masm.K(int(meta.PrimitiveArray)), refuse)
	a.Load(Bits32, masm.T0, Within(destination, heap.ClassOffset))
	a.Branch(regcode.Eq, masm.Int, masm.R(masm.T0), masm.R(class0), compatible)
	a.Branch(regcode.Ne, masm.Int, masm.R(shape), masm.K(int(meta.ReferenceArray)), refuse)
	a.Load(Bits32, masm.T0, Record(masm.T0, meta.ClassComponent)) // only Object is first in its own display
	a.Branch(regcode.Ne, masm.Int, masm.M(Record(masm.T0, meta.ClassDisplayOffset)), masm.K(meta.ClassDisplay), refuse)
	a.Bind(compatible)

	a.Load(Bits8, class0, Record(class0, meta.ClassElementShift))
	for _, side := range [][2]masm.Reg{{source, sourceIndex}, {destination, destinationIndex}} {
		array, index := side[0], side[1]
		add(a, masm.T0, index, masm.R(count)) // both are unsigned here, so a negative one is too large
		a.Load(Bits32, masm.T1, Within(array, heap.LengthOffset))
		a.Branch(masm.Above, masm.Long, masm.R(masm.T0), masm.R(masm.T1), refuse)
		a.Binary(regcode.Shl, masm.Long, index, index, masm.R(class0))
		a.LoadAddress(array, Within(array, heap.ElementsOffset))
		add(a, array, array, masm.R(index))
	}
	a.Binary(regcode.Shl, masm.Long, count, count, masm.R(class0))
	a.Branch(masm.Above, masm.Long, masm.R(count), masm.K(maxStubCopy), refuse)

	// No collection can come between the card marks and the stores, so the marks may go first.
	move, nextCard := a.NewLabel(), a.NewLabel()
	a.Branch(regcode.Ne, masm.Int, masm.R(shape), masm.K(int(meta.ReferenceArray)), move)
	a.Binary(regcode.Sub, masm.Long, masm.T0, destination, masm.R(masm.Base))
	add(a, masm.T1, masm.T0, masm.R(count))
	add(a, masm.T1, masm.T1, masm.K(-1))
	a.Binary(regcode.Ushr, masm.Long, masm.T0, masm.T0, masm.K(heap.CardShift))
	a.Binary(regcode.Ushr, masm.Long, masm.T1, masm.T1, masm.K(heap.CardShift))
	a.Bind(nextCard)
	a.Store(Bits8, Record(masm.T0, meta.CardsStart), masm.K(heap.DirtyCard))
	add(a, masm.T0, masm.T0, masm.K(1))
	a.Branch(masm.BelowOrEqual, masm.Long, masm.R(masm.T0), masm.R(masm.T1), nextCard)

	a.Bind(move)
	emitMove(a, copied)
}

const vectorSize = 16

// emitMove copies count bytes from source to destination, which may overlap. It copies the two ends as
// whole pieces that may themselves overlap, and always loads them before anything is stored.
func emitMove(a masm.Assembler, done masm.Label) {
	long := a.NewLabel()
	a.Branch(masm.Above, masm.Long, masm.R(count), masm.K(2*vectorSize), long)
	for _, piece := range []struct {
		kind masm.Kind
		size int32
	}{{masm.Vector, vectorSize}, {masm.Long, 8}, {masm.Int, 4}, {classfile.Char, 2}, {classfile.Byte, 1}} {
		smaller := a.NewLabel()
		a.Branch(masm.Below, masm.Long, masm.R(count), masm.K(piece.size), smaller)
		moveEnds(a, piece.kind, piece.size, func() {})
		a.Jump(done)
		a.Bind(smaller)
	}
	a.Jump(done)

	a.Bind(long)
	moveEnds(a, masm.Vector, vectorSize, func() {
		const offset, limit = masm.T0, masm.T1
		forward, backward, finished := a.NewLabel(), a.NewLabel(), a.NewLabel()
		step := func(distance int) {
			a.Load(masm.Plain(masm.Vector), masm.FloatTemp, masm.Mem{Base: source, Index: offset})
			a.Store(masm.Plain(masm.Vector), masm.Mem{Base: destination, Index: offset}, masm.R(masm.FloatTemp))
			add(a, offset, offset, masm.K(distance))
		}
		add(a, offset, count, masm.K(-2*vectorSize))
		a.Binary(regcode.Sub, masm.Long, limit, destination, masm.R(source))
		a.Branch(masm.Below, masm.Long, masm.R(limit), masm.R(count), backward)
		a.Move(masm.Long, offset, masm.K(vectorSize))
		add(a, limit, count, masm.K(-vectorSize))
		a.Bind(forward)
		step(vectorSize)
		a.Branch(regcode.Lt, masm.Long, masm.R(offset), masm.R(limit), forward)
		a.Jump(finished)
		a.Bind(backward)
		step(-vectorSize)
		a.Branch(regcode.Gt, masm.Long, masm.R(offset), masm.K(0), backward)
		a.Bind(finished)
	})
	a.Jump(done)
}

// moveEnds copies the first and the last size bytes, around whatever middle copies.
func moveEnds(a masm.Assembler, kind masm.Kind, size int32, middle func()) {
	head, tail := masm.T0, masm.T1
	if kind == masm.Vector {
		head, tail = masm.FirstFloat, masm.FirstFloat+1
	}
	a.Load(masm.Plain(kind), head, masm.At(source, 0))
	a.Load(masm.Plain(kind), tail, masm.Mem{Base: source, Index: count, Disp: -size})
	middle()
	a.Store(masm.Plain(kind), masm.At(destination, 0), masm.R(head))
	a.Store(masm.Plain(kind), masm.Mem{Base: destination, Index: count, Disp: -size}, masm.R(tail))
}
