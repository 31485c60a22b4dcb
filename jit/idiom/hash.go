// Identity hashes.

package idiom

import (
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/masm"
)

// LoadHash leaves in T0 the identity hash of the object in o, or zero if it has none yet.
func LoadHash(a masm.Assembler, o masm.Reg) {
	a.Load(Bits32, masm.T0, Within(o, heap.MarkOffset))
	a.Binary(regcode.Ushr, masm.Int, masm.T0, masm.T0, masm.K(heap.MarkHashShift))
}

// ChooseHash is Thread.IdentityHash, and leaves that in T0, or zero for null. It overwrites the temporaries.
func ChooseHash(a masm.Assembler, o masm.Reg) {
	const old, state = masm.T1, masm.T2
	mark, again, done := Within(o, heap.MarkOffset), a.NewLabel(), a.NewLabel()
	a.Bind(again)
	a.Load(Bits32, old, mark)
	a.Binary(regcode.Ushr, masm.Int, masm.T0, old, masm.K(heap.MarkHashShift))
	a.Branch(regcode.Ne, masm.Int, masm.R(masm.T0), masm.K(0), done)
	a.Branch(regcode.Eq, masm.Int, masm.R(o), masm.K(0), done)
	a.Load(Bits32, state, Context(thread.ContextHashState))
	mix := func(shift regcode.Operator, count int) {
		a.Binary(shift, masm.Int, masm.T0, state, masm.K(count))
		a.Binary(regcode.Xor, masm.Int, state, state, masm.R(masm.T0))
	}
	mix(regcode.Shl, 13)
	mix(regcode.Ushr, 17)
	mix(regcode.Shl, 5)
	a.Store(Bits32, Context(thread.ContextHashState), masm.R(state))
	a.Binary(regcode.Shl, masm.Int, state, state, masm.K(heap.MarkHashShift))
	a.Binary(regcode.Or, masm.Int, state, state, masm.R(old))
	a.CompareAndSwap(masm.Int, mark, old, state)
	a.Jump(again)
	a.Bind(done)
}
