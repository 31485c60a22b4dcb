// Type checks, and the search of a class's table that they share with interface calls.

package idiom

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// FirstProbe returns the number from which LookUp starts to search for a key that is a constant.
func FirstProbe(key meta.Offset) uint32 { return meta.Hash(key) - 1 }

// LookUp replaces the class in T0 with the value that its table has for key, which is in no temporary.
func LookUp(a masm.Assembler, key masm.Operand, missing masm.Label) {
	const mask, index, table = masm.T0, masm.T1, masm.T2
	if key.Class == masm.Constant {
		a.Move(masm.Int, index, masm.K(FirstProbe(meta.Offset(key.Bits))))
	} else {
		a.Binary(regcode.Mul, masm.Int, index, key.Reg, masm.K(meta.HashMultiplier))
		a.Binary(regcode.Ushr, masm.Int, index, index, masm.K(meta.HashShift))
		a.Binary(regcode.Add, masm.Int, index, index, masm.K(-1))
	}
	a.Load(Bits64, table, Record(masm.T0, meta.ClassTable))
	a.Binary(regcode.Ushr, masm.Long, mask, table, masm.K(32))
	a.Convert(masm.Long, masm.Int, table, table)
	a.Binary(regcode.Add, masm.Long, table, table, masm.R(masm.Base))

	next, entry := a.NewLabel(), masm.Mem{Base: table, Index: index, Shift: 3}
	a.Bind(next)
	a.Binary(regcode.Add, masm.Int, index, index, masm.K(1))
	a.Binary(regcode.And, masm.Int, index, index, masm.R(mask))
	a.Branch(regcode.Eq, masm.Int, masm.M(entry), masm.K(0), missing)
	a.Branch(regcode.Ne, masm.Int, masm.M(entry), key, next)
	a.Load(Bits64, masm.T0, entry)
	a.Binary(regcode.Ushr, masm.Long, masm.T0, masm.T0, masm.K(32))
}

// NeedsTable reports whether a test for want searches a table, and so overwrites more than T0.
func NeedsTable(want *class.Class) bool {
	return !want.Element().Flags.Is(classfile.Final) && want.Record.DisplayOffset == 0
}

// ClassTested returns the place that holds want, which needs no table, if the object in o is an instance of it. It overwrites T0.
func ClassTested(a masm.Assembler, o masm.Reg, want *class.Class) masm.Mem {
	if want.Element().Flags.Is(classfile.Final) {
		return Within(o, heap.ClassOffset)
	}
	a.Load(Bits32, masm.T0, Within(o, heap.ClassOffset))
	return Record(masm.T0, int32(want.Record.DisplayOffset))
}

// TestSubtype goes on if the object in o is an instance of want. It may also jump to yes.
// It jumps to the label that unknown returns if the class's table has no answer yet.
func TestSubtype(a masm.Assembler, o masm.Reg, want *class.Class, yes, no masm.Label, unknown func() masm.Label) {
	word := masm.K(want.Word)
	if !NeedsTable(want) {
		a.Branch(regcode.Ne, masm.Int, masm.M(ClassTested(a, o, want)), word, no)
		return
	}
	a.Load(Bits32, masm.T0, Within(o, heap.ClassOffset))
	if !want.IsInterface() {
		a.Branch(regcode.Eq, masm.Int, masm.R(masm.T0), word, yes)
	}
	LookUp(a, word, unknown())
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(meta.IsSubtype), no)
}

// CheckStore goes on if value may be stored in array, as anything may in an Object[]. It overwrites component.
func CheckStore(a masm.Assembler, array, value, component masm.Reg, objectArray meta.ClassWord, failed masm.Label) {
	done, inTable := a.NewLabel(), a.NewLabel()
	a.Load(Bits32, component, Within(array, heap.ClassOffset))
	a.Branch(regcode.Eq, masm.Int, masm.R(component), masm.K(objectArray), done)
	a.Branch(regcode.Eq, masm.Int, masm.R(value), masm.K(0), done)
	a.Load(Bits32, component, Record(component, meta.ClassComponent))
	a.Load(Bits32, masm.T0, Within(value, heap.ClassOffset))
	a.Branch(regcode.Eq, masm.Int, masm.R(masm.T0), masm.R(component), done)
	a.Load(Bits32, masm.T1, Record(component, meta.ClassDisplayOffset))
	a.Branch(regcode.Eq, masm.Int, masm.R(masm.T1), masm.K(0), inTable)
	a.Binary(regcode.Add, masm.Int, masm.T1, masm.T1, masm.R(masm.T0))
	a.Branch(regcode.Eq, masm.Int, masm.M(Record(masm.T1, 0)), masm.R(component), done)
	a.Bind(inTable) // a table has no entry for a class with a display offset, so a mismatch fails
	LookUp(a, masm.R(component), failed)
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(meta.IsSubtype), failed)
	a.Bind(done)
}
