// The interpreter's loop.
//
// It is one function that calls nothing, so that Go keeps its state in registers: a single call
// would make it spill at every dispatch. Whatever takes a call goes back to the driver instead,
// and what several instructions share is reached by goto.

package interp

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/order"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	elements = heap.ElementsOffset
	ordered  = regcode.Slot(regcode.Volatile) // the least Access that is not plain
)

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// loop runs register code from in on, in the frame f, until it needs the driver.
// The blank parameters take the registers that x86-64's division and shifts need, so the others can stay put.
func loop(_, _, _ int, c *thread.Context, base address, f frame, in *regcode.Instr) move {
next:
	for ; ; in = skip(in, regcode.InstrSize) {
		var (
			p      address      // an object, or a field or element of one
			index  uint32       // into the array at p
			class  address      // the class word of an object
			key    address      // a type or a method, to look up for that class
			answer address      // what the lookup found
			from   regcode.Slot // the value to store at p
		)
		op := in.Run
		if order.Weak {
			op = acquireOp(in)
		}
		switch op {
		case regcode.Move32:
			*f.u(in.A) = *f.u(in.B)
		case regcode.Move64:
			*f.j(in.A) = *f.j(in.B)
		case regcode.Const32:
			*f.i(in.A) = in.K
		case regcode.Const64:
			*f.j(in.A) = wide(in)
		case regcode.LoadRoot:
			*f.u(in.A) = *base.u32(address(in.K))

		case regcode.AddI:
			*f.i(in.A) = *f.i(in.B) + *f.i(in.C)
		case regcode.SubI:
			*f.i(in.A) = *f.i(in.B) - *f.i(in.C)
		case regcode.MulI:
			*f.i(in.A) = *f.i(in.B) * *f.i(in.C)
		case regcode.DivI:
			if *f.i(in.C) == 0 {
				goto slow
			}
			*f.i(in.A) = *f.i(in.B) / *f.i(in.C)
		case regcode.RemI:
			if *f.i(in.C) == 0 {
				goto slow
			}
			*f.i(in.A) = *f.i(in.B) % *f.i(in.C)
		case regcode.AndI:
			*f.i(in.A) = *f.i(in.B) & *f.i(in.C)
		case regcode.OrI:
			*f.i(in.A) = *f.i(in.B) | *f.i(in.C)
		case regcode.XorI:
			*f.i(in.A) = *f.i(in.B) ^ *f.i(in.C)
		case regcode.ShlI:
			*f.i(in.A) = *f.i(in.B) << (*f.u(in.C) & 31)
		case regcode.ShrI:
			*f.i(in.A) = *f.i(in.B) >> (*f.u(in.C) & 31)
		case regcode.UshrI:
			*f.u(in.A) = *f.u(in.B) >> (*f.u(in.C) & 31)
		case regcode.AddIK:
			*f.i(in.A) = *f.i(in.B) + in.K
		case regcode.MulIK:
			*f.i(in.A) = *f.i(in.B) * in.K
		case regcode.DivIK:
			*f.i(in.A) = *f.i(in.B) / in.K
		case regcode.RemIK:
			*f.i(in.A) = *f.i(in.B) % in.K
		case regcode.AndIK:
			*f.i(in.A) = *f.i(in.B) & in.K
		case regcode.OrIK:
			*f.i(in.A) = *f.i(in.B) | in.K
		case regcode.XorIK:
			*f.i(in.A) = *f.i(in.B) ^ in.K
		case regcode.ShlIK:
			*f.i(in.A) = *f.i(in.B) << (in.K & 31)
		case regcode.ShrIK:
			*f.i(in.A) = *f.i(in.B) >> (in.K & 31)
		case regcode.UshrIK:
			*f.u(in.A) = *f.u(in.B) >> (in.K & 31)
		case regcode.NegI:
			*f.i(in.A) = -*f.i(in.B)

		case regcode.AddJ:
			*f.j(in.A) = *f.j(in.B) + *f.j(in.C)
		case regcode.SubJ:
			*f.j(in.A) = *f.j(in.B) - *f.j(in.C)
		case regcode.MulJ:
			*f.j(in.A) = *f.j(in.B) * *f.j(in.C)
		case regcode.DivJ:
			if *f.j(in.C) == 0 {
				goto slow
			}
			*f.j(in.A) = *f.j(in.B) / *f.j(in.C)
		case regcode.RemJ:
			if *f.j(in.C) == 0 {
				goto slow
			}
			*f.j(in.A) = *f.j(in.B) % *f.j(in.C)
		case regcode.AndJ:
			*f.j(in.A) = *f.j(in.B) & *f.j(in.C)
		case regcode.OrJ:
			*f.j(in.A) = *f.j(in.B) | *f.j(in.C)
		case regcode.XorJ:
			*f.j(in.A) = *f.j(in.B) ^ *f.j(in.C)
		case regcode.ShlJ:
			*f.j(in.A) = *f.j(in.B) << (*f.u(in.C) & 63)
		case regcode.ShrJ:
			*f.j(in.A) = *f.j(in.B) >> (*f.u(in.C) & 63)
		case regcode.UshrJ:
			*f.uj(in.A) = *f.uj(in.B) >> (*f.u(in.C) & 63)
		case regcode.AddJK:
			*f.j(in.A) = *f.j(in.B) + wide(in)
		case regcode.MulJK:
			*f.j(in.A) = *f.j(in.B) * wide(in)
		case regcode.DivJK:
			*f.j(in.A) = *f.j(in.B) / wide(in)
		case regcode.RemJK:
			*f.j(in.A) = *f.j(in.B) % wide(in)
		case regcode.AndJK:
			*f.j(in.A) = *f.j(in.B) & wide(in)
		case regcode.OrJK:
			*f.j(in.A) = *f.j(in.B) | wide(in)
		case regcode.XorJK:
			*f.j(in.A) = *f.j(in.B) ^ wide(in)
		case regcode.ShlJK:
			*f.j(in.A) = *f.j(in.B) << (in.K & 63)
		case regcode.ShrJK:
			*f.j(in.A) = *f.j(in.B) >> (in.K & 63)
		case regcode.UshrJK:
			*f.uj(in.A) = *f.uj(in.B) >> (in.K & 63)
		case regcode.NegJ:
			*f.j(in.A) = -*f.j(in.B)
		case regcode.MinI:
			*f.i(in.A) = min(*f.i(in.B), *f.i(in.C))
		case regcode.MaxI:
			*f.i(in.A) = max(*f.i(in.B), *f.i(in.C))
		case regcode.MulHighJ:
			b, c := *f.j(in.B), *f.j(in.C)
			high, _ := bits.Mul64(uint64(b), uint64(c))
			*f.j(in.A) = int64(high) - b>>63&c - c>>63&b

		case regcode.AddF:
			*f.f(in.A) = *f.f(in.B) + *f.f(in.C)
		case regcode.SubF:
			*f.f(in.A) = *f.f(in.B) - *f.f(in.C)
		case regcode.MulF:
			*f.f(in.A) = *f.f(in.B) * *f.f(in.C)
		case regcode.DivF:
			*f.f(in.A) = *f.f(in.B) / *f.f(in.C)
		case regcode.NegF:
			*f.f(in.A) = -*f.f(in.B)
		case regcode.AddD:
			*f.d(in.A) = *f.d(in.B) + *f.d(in.C)
		case regcode.SubD:
			*f.d(in.A) = *f.d(in.B) - *f.d(in.C)
		case regcode.MulD:
			*f.d(in.A) = *f.d(in.B) * *f.d(in.C)
		case regcode.DivD:
			*f.d(in.A) = *f.d(in.B) / *f.d(in.C)
		case regcode.NegD:
			*f.d(in.A) = -*f.d(in.B)
		case regcode.AbsD:
			*f.j(in.A) = *f.j(in.B) & math.MaxInt64
		case regcode.SqrtD:
			*f.d(in.A) = math.Sqrt(*f.d(in.B))

		case regcode.I2J:
			*f.j(in.A) = int64(*f.i(in.B))
		case regcode.I2F:
			*f.f(in.A) = float32(*f.i(in.B))
		case regcode.I2D:
			*f.d(in.A) = float64(*f.i(in.B))
		case regcode.J2I:
			*f.i(in.A) = int32(*f.j(in.B))
		case regcode.J2F:
			*f.f(in.A) = float32(*f.j(in.B))
		case regcode.J2D:
			*f.d(in.A) = float64(*f.j(in.B))
		case regcode.F2D:
			*f.d(in.A) = float64(*f.f(in.B))
		case regcode.D2F:
			*f.f(in.A) = float32(*f.d(in.B))
		case regcode.I2B:
			*f.i(in.A) = int32(int8(*f.i(in.B)))
		case regcode.I2C:
			*f.i(in.A) = int32(uint16(*f.i(in.B)))
		case regcode.I2S:
			*f.i(in.A) = int32(int16(*f.i(in.B)))
		case regcode.F2I:
			if v := *f.f(in.B); !(v > -1<<31 && v < 1<<31) {
				goto slow
			}
			*f.i(in.A) = int32(*f.f(in.B))
		case regcode.F2J:
			if v := *f.f(in.B); !(v > -1<<63 && v < 1<<63) {
				goto slow
			}
			*f.j(in.A) = int64(*f.f(in.B))
		case regcode.D2I:
			if v := *f.d(in.B); !(v > -1<<31 && v < 1<<31) {
				goto slow
			}
			*f.i(in.A) = int32(*f.d(in.B))
		case regcode.D2J:
			if v := *f.d(in.B); !(v > -1<<63 && v < 1<<63) {
				goto slow
			}
			*f.j(in.A) = int64(*f.d(in.B))
		case regcode.CmpJ:
			*f.i(in.A) = bit(*f.j(in.B) > *f.j(in.C)) + bit(*f.j(in.B) >= *f.j(in.C)) - 1
		case regcode.CmplF:
			*f.i(in.A) = bit(*f.f(in.B) > *f.f(in.C)) + bit(*f.f(in.B) >= *f.f(in.C)) - 1
		case regcode.CmpgF:
			*f.i(in.A) = 1 - bit(*f.f(in.B) <= *f.f(in.C)) - bit(*f.f(in.B) < *f.f(in.C))
		case regcode.CmplD:
			*f.i(in.A) = bit(*f.d(in.B) > *f.d(in.C)) + bit(*f.d(in.B) >= *f.d(in.C)) - 1
		case regcode.CmpgD:
			*f.i(in.A) = 1 - bit(*f.d(in.B) <= *f.d(in.C)) - bit(*f.d(in.B) < *f.d(in.C))

		case regcode.IfEqI:
			if *f.i(in.B) == *f.i(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNeI:
			if *f.i(in.B) != *f.i(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLtI:
			if *f.i(in.B) < *f.i(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLeI:
			if *f.i(in.B) <= *f.i(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfEqIK:
			if *f.i(in.B) == in.K {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNeIK:
			if *f.i(in.B) != in.K {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLtIK:
			if *f.i(in.B) < in.K {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLeIK:
			if *f.i(in.B) <= in.K {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfGtIK:
			if *f.i(in.B) > in.K {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfGeIK:
			if *f.i(in.B) >= in.K {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfEqJ:
			if *f.j(in.B) == *f.j(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNeJ:
			if *f.j(in.B) != *f.j(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLtJ:
			if *f.j(in.B) < *f.j(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLeJ:
			if *f.j(in.B) <= *f.j(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfEqJK:
			if *f.j(in.B) == int64(in.K) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNeJK:
			if *f.j(in.B) != int64(in.K) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLtJK:
			if *f.j(in.B) < int64(in.K) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLeJK:
			if *f.j(in.B) <= int64(in.K) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfGtJK:
			if *f.j(in.B) > int64(in.K) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfGeJK:
			if *f.j(in.B) >= int64(in.K) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfEqF:
			if *f.f(in.B) == *f.f(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNeF:
			if *f.f(in.B) != *f.f(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLtF:
			if *f.f(in.B) < *f.f(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLeF:
			if *f.f(in.B) <= *f.f(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNotLtF:
			if !(*f.f(in.B) < *f.f(in.C)) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNotLeF:
			if !(*f.f(in.B) <= *f.f(in.C)) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfEqD:
			if *f.d(in.B) == *f.d(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNeD:
			if *f.d(in.B) != *f.d(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLtD:
			if *f.d(in.B) < *f.d(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfLeD:
			if *f.d(in.B) <= *f.d(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNotLtD:
			if !(*f.d(in.B) < *f.d(in.C)) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.IfNotLeD:
			if !(*f.d(in.B) <= *f.d(in.C)) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.Goto:
			in = skip(in, in.X-regcode.InstrSize)
		case regcode.Loop:
			if in.K <= 0 || c.Limit.Load() == 0 {
				goto slow
			}
			in.K--
			in = skip(in, in.X-regcode.InstrSize)
		case regcode.TableSwitch:
			if index = uint32(*f.i(in.B) - caseAt(in, 1).Key); index >= uint32(caseAt(in, 0).Key) {
				in = skip(in, in.X-regcode.InstrSize)
			} else {
				in = skip(in, caseAt(in, index+1).Jump-regcode.InstrSize)
			}
		case regcode.LookupSwitch:
			for low, high := uint32(1), uint32(caseAt(in, 0).Key); low <= high; {
				switch index = (low + high) / 2; {
				case caseAt(in, index).Key < *f.i(in.B):
					low = index + 1
				case caseAt(in, index).Key > *f.i(in.B):
					high = index - 1
				default:
					in = skip(in, caseAt(in, index).Jump-regcode.InstrSize)
					continue next
				}
			}
			in = skip(in, in.X-regcode.InstrSize)
		case regcode.Return32:
			*f.u(0) = *f.u(in.B)
			goto leave
		case regcode.Return64:
			*f.j(0) = *f.j(in.B)
			goto leave
		case regcode.Return:
			goto leave

		case regcode.LoadByte:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.i(in.A) = int32(*p.i8(elements + address(index)))
		case regcode.LoadChar:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.i(in.A) = int32(*p.u16(elements + address(index)*2))
		case regcode.LoadShort:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.i(in.A) = int32(*p.i16(elements + address(index)*2))
		case regcode.Load32:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.u(in.A) = *p.u32(elements + address(index)*4)
		case regcode.Load64:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.uj(in.A) = *p.u64(elements + address(index)*8)
		case regcode.Store8:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*p.i8(elements + address(index)) = int8(*f.i(in.A)) & int8(base.record(p.class()).ElementMask)
		case regcode.Store16:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*p.i16(elements + address(index)*2) = int16(*f.i(in.A))
		case regcode.Store32:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*p.u32(elements + address(index)*4) = *f.u(in.A)
		case regcode.Store64:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*p.u64(elements + address(index)*8) = *f.uj(in.A)
		case regcode.StoreRef:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			key, p = address(base.record(p.class()).Component), p+elements+address(index)*4
			if *f.a(in.A) == heap.Null {
				goto isSubtype
			}
			class, index = base.object(*f.a(in.A)).class(), base.record(key).DisplayOffset
			goto testSubtype

		case regcode.Length:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.u(in.A) = p.length()
		case regcode.GetField8:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.i(in.A) = int32(*p.i8(address(in.K)))
		case regcode.GetField32:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.u(in.A) = *p.u32(address(in.K))
		case regcode.GetField64:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.uj(in.A) = *p.u64(address(in.K))
		case regcode.GetFieldAny:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			p += address(in.K)
			goto load
		case regcode.PutField32:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*p.u32(address(in.K)) = *f.u(in.A)
		case regcode.PutField64:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*p.u64(address(in.K)) = *f.uj(in.A)
		case regcode.PutFieldRef:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*p.u32(address(in.K)) = *f.u(in.A)
			base.markCard(p + address(in.K))
		case regcode.PutFieldAny:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			p, from = p+address(in.K), in.A
			goto store
		case regcode.GetStatic32:
			*f.u(in.A) = *base.object(*base.ref(address(in.X))).u32(address(in.K))
		case regcode.GetStatic64:
			*f.uj(in.A) = *base.object(*base.ref(address(in.X))).u64(address(in.K))
		case regcode.GetStaticAny:
			p = base.object(*base.ref(address(in.X))) + address(in.K)
			goto load
		case regcode.PutStatic32:
			*base.object(*base.ref(address(in.X))).u32(address(in.K)) = *f.u(in.A)
		case regcode.PutStatic64:
			*base.object(*base.ref(address(in.X))).u64(address(in.K)) = *f.uj(in.A)
		case regcode.PutStaticAny:
			p, from = base.object(*base.ref(address(in.X)))+address(in.K), in.A
			goto store

		case regcode.New:
			top := c.BufferTop
			if top+uint64(in.X) > c.BufferEnd {
				goto slow
			}
			c.BufferTop = top + uint64(in.X)
			*base.object(heap.Ref(top)).u32(heap.ClassOffset) = uint32(in.K)
			*f.a(in.A) = heap.Ref(top)
			if order.Weak { // no other thread may see the object before its header
				fence(&c.Scratch)
			}
		case regcode.NewArray:
			top, length := c.BufferTop, *f.u(in.B) // a negative length is too long
			end := top + (uint64(length)<<(in.X&3)+elements+heap.WordSize-1)/heap.WordSize
			if end > c.BufferEnd {
				goto slow
			}
			c.BufferTop, p = end, base.object(heap.Ref(top))
			*p.u32(heap.ClassOffset), *p.u32(heap.LengthOffset) = uint32(in.K), length
			*f.a(in.A) = heap.Ref(top)
			if order.Weak {
				fence(&c.Scratch)
			}
		case regcode.CheckCast, regcode.InstanceOf:
			if *f.a(in.B) == heap.Null {
				goto isNull
			}
			class, key, index = base.object(*f.a(in.B)).class(), address(in.K), uint32(in.X)
			goto testSubtype
		case regcode.LinkCheckCast, regcode.LinkInstanceOf:
			if *f.a(in.B) == heap.Null {
				goto isNull
			}
			goto slow

		case regcode.MonitorEnter:
			record, top := uint64(*f.a(in.B)), address(c.LockTop)
			if p = base.object(*f.a(in.B)); p == base || c.LockTop == c.LockEnd {
				goto slow
			}
			if mark := *p.u32(heap.MarkOffset) &^ heap.MarkLocked; *(top - thread.LockRecordSize).ref(0) == *f.a(in.B) {
				record |= thread.Reentered
			} else if !atomic.CompareAndSwapUint32(p.u32(heap.MarkOffset), mark, mark|heap.MarkLocked) {
				goto slow
			}
			*top.u64(0) = record
			c.LockTop += thread.LockRecordSize
		case regcode.MonitorExit:
			record := *address(c.LockTop - thread.LockRecordSize).u64(0)
			if p = base.object(*f.a(in.B)); p == base || heap.Ref(record) != *f.a(in.B) {
				goto slow
			}
			mark := *p.u32(heap.MarkOffset) &^ heap.MarkContended
			if record < thread.Reentered && !atomic.CompareAndSwapUint32(p.u32(heap.MarkOffset), mark, mark&^heap.MarkLocked) {
				goto slow
			}
			c.LockTop -= thread.LockRecordSize

		case regcode.Call:
			answer = address(in.K)
			goto call
		case regcode.CallOn:
			if answer = address(in.K); *f.a(in.A) == heap.Null {
				goto slow
			}
			goto call
		case regcode.CallCached:
			goto callCached
		case regcode.CallVirtual:
			if p = base.object(*f.a(in.A)); p == base {
				goto slow
			}
			answer = address(*base.u32(p.class() + address(in.X)))
			goto call
		case regcode.CallInterface:
			key = address(in.X)
			goto dispatch
		case regcode.CallLinked, regcode.CallLinkedOn:
			if in.Op == regcode.CallLinkedOn && *f.a(in.A) == heap.Null {
				goto slow
			}
			*f.u(in.A + in.B), answer = *base.u32(address(in.X)), address(in.K)
			goto call
		case regcode.CallBasic:
			if p = base.object(*f.a(in.A)); p == base {
				goto slow
			}
			form := base.object(*p.ref(address(in.K)))
			answer = address(*base.object(*form.ref(address(in.X))).u32(heap.MemberNameTargetOffset))
			goto call
		case regcode.CallMember, regcode.CallMemberSpecial:
			if in.Op == regcode.CallMemberSpecial && *f.a(in.A) == heap.Null {
				goto slow
			}
			answer = address(*base.object(*f.a(in.A + in.B - 1)).u32(heap.MemberNameTargetOffset))
			goto call
		case regcode.CallMemberOn:
			key = address(*base.object(*f.a(in.A + in.B - 1)).u32(heap.MemberNameTargetOffset))
			goto dispatch

		case regcode.GetClass:
			*f.u(0) = *base.u32(address(base.record(base.object(*f.a(0)).class()).Mirror))
		case regcode.IdentityHash:
			if p = base.object(*f.a(0)); p == base || *p.u32(heap.MarkOffset)>>heap.MarkHashShift == 0 {
				goto slow
			}
			*f.u(0) = *p.u32(heap.MarkOffset) >> heap.MarkHashShift
		case regcode.CurrentThread:
			*f.a(0) = c.Self
		case regcode.RegisterFinalizer:
			if base.record(base.object(*f.a(0)).class()).HasFinalizer {
				goto slow
			}
		case regcode.Fence:
			fence(&c.Scratch)
		case regcode.UnsafeGet, regcode.UnsafePut, regcode.UnsafeCompareAndSet, regcode.UnsafeCompareAndExchange:
			if p, from = address(*f.j(regcode.UnsafeOffset)), regcode.UnsafeValue; *f.a(regcode.UnsafeBase) != heap.Null {
				p += base.object(*f.a(regcode.UnsafeBase))
			} else if classfile.Kind(in.C) != classfile.Reference {
				goto slow // it may fault
			}
			switch in.Op {
			case regcode.UnsafeGet:
				goto load
			case regcode.UnsafePut:
				goto store
			}
			goto compareAndSwap

		case regcode.Move32Move32:
			*f.u(in.A) = *f.u(in.B)
			in = skip(in, regcode.InstrSize)
			*f.u(in.A) = *f.u(in.B)
		case regcode.Move32Call:
			*f.u(in.A) = *f.u(in.B)
			in = skip(in, regcode.InstrSize)
			answer = address(in.K)
			goto call
		case regcode.Move32CallOn:
			*f.u(in.A) = *f.u(in.B)
			in = skip(in, regcode.InstrSize)
			if answer = address(in.K); *f.a(in.A) == heap.Null {
				goto slow
			}
			goto call
		case regcode.Move32CallCached:
			*f.u(in.A) = *f.u(in.B)
			in = skip(in, regcode.InstrSize)
			goto callCached
		case regcode.Move32AddIK:
			*f.u(in.A) = *f.u(in.B)
			in = skip(in, regcode.InstrSize)
			*f.i(in.A) = *f.i(in.B) + in.K
		case regcode.AddIKCall:
			*f.i(in.A) = *f.i(in.B) + in.K
			in = skip(in, regcode.InstrSize)
			answer = address(in.K)
			goto call
		case regcode.AddIKLoad32:
			*f.i(in.A) = *f.i(in.B) + in.K
			in = skip(in, regcode.InstrSize)
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.u(in.A) = *p.u32(elements + address(index)*4)
		case regcode.AddIKLoad64:
			*f.i(in.A) = *f.i(in.B) + in.K
			in = skip(in, regcode.InstrSize)
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.uj(in.A) = *p.u64(elements + address(index)*8)
		case regcode.AddIAddI:
			*f.i(in.A) = *f.i(in.B) + *f.i(in.C)
			in = skip(in, regcode.InstrSize)
			*f.i(in.A) = *f.i(in.B) + *f.i(in.C)
		case regcode.AddIReturn32:
			*f.i(in.A) = *f.i(in.B) + *f.i(in.C)
			in = skip(in, regcode.InstrSize)
			*f.u(0) = *f.u(in.B)
			goto leave
		case regcode.MulJKAddJK:
			*f.j(in.A) = *f.j(in.B) * wide(in)
			in = skip(in, regcode.InstrSize)
			*f.j(in.A) = *f.j(in.B) + wide(in)
		case regcode.Const64MulD:
			*f.j(in.A) = wide(in)
			in = skip(in, regcode.InstrSize)
			*f.d(in.A) = *f.d(in.B) * *f.d(in.C)
		case regcode.MulDMulD:
			*f.d(in.A) = *f.d(in.B) * *f.d(in.C)
			in = skip(in, regcode.InstrSize)
			*f.d(in.A) = *f.d(in.B) * *f.d(in.C)
		case regcode.MulDAddD:
			*f.d(in.A) = *f.d(in.B) * *f.d(in.C)
			in = skip(in, regcode.InstrSize)
			*f.d(in.A) = *f.d(in.B) + *f.d(in.C)
		case regcode.MulDSubD:
			*f.d(in.A) = *f.d(in.B) * *f.d(in.C)
			in = skip(in, regcode.InstrSize)
			*f.d(in.A) = *f.d(in.B) - *f.d(in.C)
		case regcode.GetField32GetField32:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.u(in.A) = *p.u32(address(in.K))
			in = skip(in, regcode.InstrSize)
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.u(in.A) = *p.u32(address(in.K))
		case regcode.GetField32Load32:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.u(in.A) = *p.u32(address(in.K))
			in = skip(in, regcode.InstrSize)
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.u(in.A) = *p.u32(elements + address(index)*4)
		case regcode.GetField32Return32:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.u(in.A) = *p.u32(address(in.K))
			in = skip(in, regcode.InstrSize)
			*f.u(0) = *f.u(in.B)
			goto leave
		case regcode.GetField64MulD:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.uj(in.A) = *p.u64(address(in.K))
			in = skip(in, regcode.InstrSize)
			*f.d(in.A) = *f.d(in.B) * *f.d(in.C)
		case regcode.Load32Load32:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.u(in.A) = *p.u32(elements + address(index)*4)
			in = skip(in, regcode.InstrSize)
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.u(in.A) = *p.u32(elements + address(index)*4)
		case regcode.Load32Load64:
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.u(in.A) = *p.u32(elements + address(index)*4)
			in = skip(in, regcode.InstrSize)
			if p, index = base.object(*f.a(in.B)), *f.u(in.C); index >= p.length() {
				goto slow
			}
			*f.uj(in.A) = *p.u64(elements + address(index)*8)
		case regcode.LengthIfLeI:
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.u(in.A) = p.length()
			in = skip(in, regcode.InstrSize)
			if *f.i(in.B) <= *f.i(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.AddIKLoop:
			*f.i(in.A) = *f.i(in.B) + in.K
			in = skip(in, regcode.InstrSize)
			if in.K <= 0 || c.Limit.Load() == 0 {
				goto slow
			}
			in.K--
			in = skip(in, in.X-regcode.InstrSize)
		case regcode.AddIKLoopIfLeI:
			*f.i(in.A) = *f.i(in.B) + in.K
			in = skip(in, regcode.InstrSize)
			if in.K <= 0 || c.Limit.Load() == 0 {
				goto slow
			}
			in.K--
			in = skip(in, in.X)
			if *f.i(in.B) <= *f.i(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.AddIKLoopIfGeIK:
			*f.i(in.A) = *f.i(in.B) + in.K
			in = skip(in, regcode.InstrSize)
			if in.K <= 0 || c.Limit.Load() == 0 {
				goto slow
			}
			in.K--
			in = skip(in, in.X)
			if *f.i(in.B) >= in.K {
				in = skip(in, in.X-regcode.InstrSize)
			}
		case regcode.AddIKLoopLengthIfLeI:
			*f.i(in.A) = *f.i(in.B) + in.K
			in = skip(in, regcode.InstrSize)
			if in.K <= 0 || c.Limit.Load() == 0 {
				goto slow
			}
			in.K--
			in = skip(in, in.X)
			if p = base.object(*f.a(in.B)); p == base {
				goto slow
			}
			*f.u(in.A) = p.length()
			in = skip(in, regcode.InstrSize)
			if *f.i(in.B) <= *f.i(in.C) {
				in = skip(in, in.X-regcode.InstrSize)
			}

		case regcode.Enter, math.MaxUint8: // with both ends of the range named, Go checks no bounds
			goto slow
		default:
			goto slow
		}
		continue

	callCached:
		if p = base.object(*f.a(in.A)); p == base {
			goto slow
		}
		for entry := range address(meta.CacheSize) {
			if pair := *(base + address(in.K)).u64(entry * 8); address(uint32(pair)) == p.class() {
				answer = address(pair >> 32)
				goto call
			}
		}
		goto slow
	dispatch:
		if p = base.object(*f.a(in.A)); p == base {
			goto slow
		}
		class = p.class()
		goto lookUp
	testSubtype: // whether class is a subtype of key, whose display offset is index
		if class == key || index != 0 && address(*base.u32(class + address(index))) == key {
			goto isSubtype
		}
		if index != 0 {
			goto notSubtype
		}
	lookUp:
		for table, i := *(base + class).u64(address(meta.ClassTable)), uint32(key)*meta.HashMultiplier>>meta.HashShift; ; i++ {
			pair := *(base + address(uint32(table))).u64(address(i&uint32(table>>32)) * 8)
			if answer = address(pair >> 32); address(uint32(pair)) == key {
				break
			} else if pair == 0 {
				goto slow
			}
		}
		if answer == address(meta.IsSubtype) {
			goto isSubtype
		} else if answer == address(meta.NotSubtype) {
			goto notSubtype
		}
	call: // the method in answer
		{
			c.SP -= stack.WordSize
			*address(c.SP).u64(0) = uint64(base.offset(in))
			f += frame(in.A) * thread.SlotSize
			m := base.method(answer)
			budget := m.Budget
			if order.Weak { // a budget vouches for the rest of the record
				budget = atomic.LoadInt32(&m.Budget)
			}
			if budget <= 0 || uintptr(f)+uintptr(m.FrameBytes) >= c.Limit.Load() {
				c.FP = mmap.Addr(f)
				return move{calling, meta.Offset(answer)}
			}
			m.Budget = budget - 1
			in = base.instr(address(m.Code))
			continue
		}
	leave:
		if caller := *address(c.SP).u64(0); caller>>32 == 0 {
			c.SP += stack.WordSize
			in = base.instr(address(caller))
			f -= frame(in.A) * thread.SlotSize
			continue next
		}
		c.FP = mmap.Addr(f)
		return move{kind: returning}

	isSubtype:
		switch in.Op {
		case regcode.InstanceOf:
			*f.i(in.A) = 1
		case regcode.StoreRef:
			*p.u32(0) = *f.u(in.A)
			base.markCard(p)
		}
		continue next
	notSubtype:
		if in.Op != regcode.InstanceOf {
			goto slow
		}
	isNull:
		if in.Op == regcode.InstanceOf || in.Op == regcode.LinkInstanceOf {
			*f.i(in.A) = 0
		}
		continue next

	load:
		if order.Weak && in.C >= ordered { // compiled code leaves it to the load to stay behind a volatile store
			fence(&c.Scratch)
		}
		switch classfile.Kind(in.C) {
		case classfile.Boolean:
			*f.i(in.A) = bit(*p.i8(0) != 0)
		case classfile.Byte:
			*f.i(in.A) = int32(*p.i8(0))
		case classfile.Char:
			*f.i(in.A) = int32(*p.u16(0))
		case classfile.Short:
			*f.i(in.A) = int32(*p.i16(0))
		case classfile.Long, classfile.Double:
			*f.uj(in.A) = *p.u64(0)
		default:
			*f.u(in.A) = *p.u32(0)
		}
		if order.Weak && in.C >= ordered {
			fence(&c.Scratch)
		}
		continue next
	store:
		if order.Weak && in.C >= ordered {
			fence(&c.Scratch)
		}
		switch classfile.Kind(in.C) {
		case classfile.Boolean:
			*p.i8(0) = int8(*f.i(from) & 1)
		case classfile.Byte:
			*p.i8(0) = int8(*f.i(from))
		case classfile.Char, classfile.Short:
			*p.i16(0) = int16(*f.i(from))
		case classfile.Long, classfile.Double:
			*p.u64(0) = *f.uj(from)
		default:
			*p.u32(0) = *f.u(from)
		}
		if regcode.Access(in.C)&regcode.Volatile != 0 {
			fence(&c.Scratch)
		}
		goto stored
	compareAndSwap:
		{
			// Go's atomics do not return what they found, so read first: a swap that fails has lost a race, and starts over.
			long := classfile.Kind(in.C) == classfile.Long
			found, expected := uint64(atomic.LoadUint32(p.u32(0))), uint64(*f.u(from))
			if long {
				found, expected = atomic.LoadUint64(p.u64(0)), *f.uj(from)
			}
			if *f.uj(0) = found; in.Op == regcode.UnsafeCompareAndSet {
				*f.i(0) = bit(found == expected)
			}
			if found == expected && (long && !atomic.CompareAndSwapUint64(p.u64(0), found, *f.uj(from + 2)) ||
				!long && !atomic.CompareAndSwapUint32(p.u32(0), uint32(found), *f.u(from + 1))) {
				goto compareAndSwap
			}
		}
	stored:
		if classfile.Kind(in.C) == classfile.Reference && p-base < meta.HeapStart+meta.MaxHeap {
			base.markCard(p)
		}
		continue next

	slow:
		c.FP = mmap.Addr(f)
		return move{executing, meta.Offset(base.offset(in))}
	}
}
