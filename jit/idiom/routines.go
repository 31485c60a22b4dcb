// Routines: the common cases of natives that the library calls by the million. Each takes in T0 the address of the
// method's arguments, and may overwrite any register. It returns 1 in T0 and its result in the first slot, or else
// returns 0 having changed nothing, and leaves it to the native.

package idiom

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// The registers of the routines.
const (
	source = masm.FirstGeneral + iota
	destination
	sourceIndex
	destinationIndex
	count
	class0
	shape
	arguments
)

// routines emit their code, which ends by jumping to done or to refuse.
var routines = [regcode.RoutineCount]func(a masm.Assembler, done, refuse masm.Label){
	regcode.CopyArray: emitArrayCopy, regcode.Clone: emitClone, regcode.NewArrayOf: emitNewArray, regcode.IsAssignable: emitIsAssignable,
}

func emitRoutine(a masm.Assembler, emit func(a masm.Assembler, done, refuse masm.Label)) {
	refuse, done := a.NewLabel(), a.NewLabel()
	a.Move(masm.Long, arguments, masm.R(masm.T0))
	emit(a, done, refuse)
	for result, label := range []masm.Label{refuse, done} {
		a.Bind(label)
		a.Move(masm.Int, masm.T0, masm.K(result))
		a.Return()
	}
}

func argument(slot int) masm.Mem { return masm.At(arguments, int32(slot)*thread.SlotSize) }

// reflected loads the class that a java.lang.Class argument stands for. That of null is zero, whose record is all zeros.
func reflected(a masm.Assembler, dst masm.Reg, slot int) {
	a.Load(Bits32, dst, argument(slot))
	a.Load(Bits32, dst, Within(dst, heap.MirrorClassOffset))
}

// arrayWords puts in count the size of an array of class0 and of the given length.
func arrayWords(a masm.Assembler, length masm.Reg) {
	a.Load(Bits8, shape, Record(class0, meta.ClassElementShift))
	a.Binary(regcode.Shl, masm.Long, count, length, masm.R(shape))
	add(a, count, count, masm.K(heap.ElementsOffset+heap.WordSize-1))
	a.Binary(regcode.Ushr, masm.Long, count, count, masm.K(heap.WordShift))
}

// allocate makes an object of class0 and count words the result, and leaves it in T0.
func allocate(a masm.Assembler, full masm.Label) {
	Bump(a, masm.R(count), masm.T1, full)
	a.Store(Bits32, Within(masm.T0, heap.ClassOffset), masm.R(class0))
	a.Store(Bits32, argument(0), masm.R(masm.T0))
}

// emitNewArray is Array.newArray, for an array class that exists already.
func emitNewArray(a masm.Assembler, done, refuse masm.Label) {
	reflected(a, class0, 0)
	a.Load(Bits32|regcode.Volatile, class0, Record(class0, meta.ClassArray))
	a.Branch(regcode.Eq, masm.Int, masm.R(class0), masm.K(0), refuse)
	a.Load(Bits32, source, argument(1))
	arrayWords(a, source)
	allocate(a, refuse)
	a.Store(Bits32, Within(masm.T0, heap.LengthOffset), masm.R(source))
	a.StoreFence()
	a.Jump(done)
}

// emitClone is Object.clone. The copy is young, so it needs no card marks.
func emitClone(a masm.Assembler, done, refuse masm.Label) {
	sized, copied := a.NewLabel(), a.NewLabel()
	a.Load(Bits32, source, argument(0))
	a.Load(Bits32, class0, Within(source, heap.ClassOffset))
	a.Load(Bits32, count, Record(class0, meta.ClassCloneWords))
	a.Load(Bits8, shape, Record(class0, meta.ClassShape))
	a.Branch(regcode.Lt, masm.Int, masm.R(shape), masm.K(int(meta.PrimitiveArray)), sized)
	a.Load(Bits32, sourceIndex, Within(source, heap.LengthOffset))
	arrayWords(a, sourceIndex)
	a.Bind(sized)
	a.Branch(masm.Above, masm.Long, masm.R(count), masm.K(maxStubCopy/heap.WordSize), refuse)
	allocate(a, refuse)
	a.LoadAddress(destination, Within(masm.T0, heap.HeaderSize))
	a.LoadAddress(source, Within(source, heap.HeaderSize))
	a.LoadAddress(count, masm.Mem{Index: count, Shift: heap.WordShift, Disp: -heap.HeaderSize})
	emitMove(a, copied)
	a.Bind(copied)
	a.StoreFence()
	a.Jump(done)
}

// emitIsAssignable is Class.isAssignableFrom.
func emitIsAssignable(a masm.Assembler, done, refuse masm.Label) {
	const super, answer = destination, count
	answered, inTable := a.NewLabel(), a.NewLabel()
	reflected(a, super, 0)
	reflected(a, class0, 1)
	a.Move(masm.Int, answer, masm.K(1))
	a.Branch(regcode.Eq, masm.Int, masm.R(class0), masm.R(super), answered)
	a.Branch(regcode.Eq, masm.Int, masm.R(class0), masm.K(0), refuse)
	a.Load(Bits32, source, Record(super, meta.ClassDisplayOffset))
	a.Branch(regcode.Eq, masm.Int, masm.R(source), masm.K(0), inTable)
	add(a, source, source, masm.R(class0))
	a.Select(regcode.Eq, masm.Int, super, masm.M(Record(source, 0)), masm.Int, answer, masm.R(answer), masm.K(0))
	a.Jump(answered)
	a.Bind(inTable)
	a.Move(masm.Int, masm.T0, masm.R(class0))
	LookUp(a, masm.R(super), refuse)
	a.Binary(regcode.And, masm.Int, answer, masm.T0, masm.K(meta.IsSubtype))
	a.Bind(answered)
	a.Store(Bits32, argument(0), masm.R(answer))
	a.Jump(done)
}
