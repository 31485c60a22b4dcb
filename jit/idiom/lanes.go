// A store of some lanes of a vector. The others must not even be written back: another thread may own them.

package idiom

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// StoreLanes stores the lanes of src that mask has. It overwrites T0, the three general temps, and a vector's worth of scratch.
func StoreLanes(a masm.VectorAssembler, s masm.Shape, dst masm.Mem, src, mask masm.Reg, scratch masm.Mem, temps [3]masm.Reg) {
	canMask := a.HasVector(masm.VStoreMasked, s.Lane) && s.Bytes() >= masm.BlockBytes
	if canMask && a.HasVector(masm.VStoreMasked, classfile.Byte) { // a processor that can mask bytes is quick at it
		a.VectorStoreMasked(s, dst, src, mask)
		return
	}
	bits, base, offset, some, done := temps[0], temps[1], temps[2], a.NewLabel(), a.NewLabel()
	all := ^uint64(0) >> (64 - s.Bytes()*a.BitsPerMaskByte())
	a.MaskBits(s, bits, mask)
	a.Branch(regcode.Eq, masm.Long, masm.R(bits), masm.K(0), done)
	a.Move(masm.Long, masm.T0, masm.K(int64(all)))
	a.Branch(regcode.Ne, masm.Long, masm.R(bits), masm.R(masm.T0), some)
	a.VectorStore(s, dst, src)
	a.Jump(done)
	if a.Bind(some); canMask {
		a.VectorStoreMasked(s, dst, src, mask)
		a.Bind(done)
		return
	}

	firstOfEach, next := all/(1<<(s.Lane.Size()*a.BitsPerMaskByte())-1), a.NewLabel()
	element := masm.Plain(masm.LaneOf(s.Lane))
	a.Move(masm.Long, masm.T0, masm.K(int64(firstOfEach)))
	a.Binary(regcode.And, masm.Long, bits, bits, masm.R(masm.T0))
	a.VectorStore(s, scratch, src)
	a.LoadAddress(base, dst)
	a.Bind(next)
	if a.Unary(regcode.TrailingZeros, masm.Long, offset, bits); a.BitsPerMaskByte() > 1 {
		a.Binary(regcode.Ushr, masm.Long, offset, offset, masm.K(a.BitsPerMaskByte()/2))
	}
	scratch.Index = offset
	a.Load(element, masm.T0, scratch)
	a.Store(element, masm.Mem{Base: base, Index: offset}, masm.R(masm.T0))
	a.Binary(regcode.Add, masm.Long, masm.T0, bits, masm.K(-1))
	a.Binary(regcode.And, masm.Long, bits, bits, masm.R(masm.T0))
	a.Branch(regcode.Ne, masm.Long, masm.R(bits), masm.K(0), next)
	a.Bind(done)
}
