// Moves, loads, stores and atomics.
//
// The processor reorders plain accesses freely. A volatile load is a load-acquire and a volatile store a
// store-release: unlike in C++, no load-acquire passes an earlier store-release, so they need no barriers.

package arm64

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// Move implements masm.Assembler.
func (a *Assembler) Move(kind masm.Kind, dst masm.Reg, src masm.Operand) {
	switch src.Class {
	case masm.Memory:
		a.load(kind, reg(dst), src.Mem)
	case masm.Constant:
		a.moveConstant(kind, reg(dst), src.Bits)
	default:
		a.move(kind, reg(dst), reg(src.Reg))
	}
}

func (a *Assembler) move(kind masm.Kind, dst, src register) {
	switch {
	case dst == src:
	case kind == masm.Wide:
		a.neon(vorr, dst, src, src)
	case dst.isFloat() && src.isFloat():
		a.emit(fmov, ftype(kind)|fields(dst, src, 0))
	case dst.isFloat():
		a.emit(fmovToFloat, sf(kind)|ftype(kind)|fields(dst, src, 0))
	case src.isFloat():
		a.emit(fmovFromFloat, sf(kind)|ftype(kind)|fields(dst, src, 0))
	default:
		a.emit(orr, sf(kind)|fields(dst, zero, src))
	}
}

// source returns a register that holds o, which is scratch unless o is in one already.
func (a *Assembler) source(kind masm.Kind, o masm.Operand, scratch register) register {
	switch {
	case o.Class == masm.Register:
		return reg(o.Reg)
	case o.Class == masm.Memory:
		a.load(kind, scratch, o.Mem)
	case !scratch.isFloat():
		return a.constant(kind, scratch, o.Bits)
	default:
		a.moveConstant(kind, scratch, o.Bits)
	}
	return scratch
}

// LoadAddress implements masm.Assembler.
func (a *Assembler) LoadAddress(dst masm.Reg, src masm.Mem) {
	a.move(masm.Long, reg(dst), a.address(src, reg(dst)))
}

// address returns a register that holds the address m, which is scratch unless m is just a register.
func (a *Assembler) address(m masm.Mem, scratch register) register {
	base := reg(m.Base)
	if m.Index != masm.NoReg {
		a.emit(add, sf(masm.Long)|uint32(m.Shift)<<10|fields(scratch, base, reg(m.Index)))
		base = scratch
	}
	switch {
	case base == zero:
		a.moveConstant(masm.Long, scratch, int64(m.Disp))
	case m.Disp == 0:
		return base
	default:
		a.withConstant(add, masm.Long, scratch, base, int64(m.Disp))
	}
	return scratch
}

// The fields of a load or a store that say what it does.
const (
	loads       = 1 << 22
	loadsSigned = 3 << 22 // extending to 32 bits
	inFloat     = 1 << 26
	quadword    = 1 << 23 // in place of a size
)

// size returns the field for the size of an access.
func size(kind masm.Kind) uint32 { return uint32(kind.Shift()) << 30 }

// access emits a plain load or store, with the shortest address that there is for m.
func (a *Assembler) access(direction uint32, kind masm.Kind, r register, m masm.Mem) {
	bits, shift := direction|quadword, uint8(4)
	if kind != masm.Vector && kind != masm.Wide {
		bits, shift = direction|size(kind), kind.Shift()
	}
	if r.isFloat() {
		bits |= inFloat
	}
	if m.Base != masm.NoReg && m.Index != masm.NoReg && m.Disp == 0 && (m.Shift == 0 || m.Shift == shift) {
		a.emit(accessIndexed, bits|uint32(min(m.Shift, 1))<<12|fields(r, reg(m.Base), reg(m.Index)))
		return
	}
	disp := m.Disp
	m.Disp = 0
	base := a.address(m, addressScratch)
	switch aligned := disp&(1<<shift-1) == 0; {
	case aligned && uint32(disp)>>shift < 1<<12:
		a.emit(accessScaled, bits|uint32(disp)>>shift<<10|fields(r, base, 0))
	case disp >= -1<<8 && disp < 1<<8:
		a.emit(accessUnscaled, bits|uint32(disp)&0x1ff<<12|fields(r, base, 0))
	case aligned && uint32(disp) < 1<<24:
		a.withConstant(add, masm.Long, addressScratch, base, int64(disp&^0xfff))
		a.emit(accessScaled, bits|uint32(disp&0xfff)>>shift<<10|fields(r, addressScratch, 0))
	default:
		a.emit(accessIndexed, bits|fields(r, base, a.constant(masm.Long, constantScratch, int64(disp))))
	}
}

func isSigned(kind masm.Kind) bool { return kind == classfile.Byte || kind == classfile.Short }

func (a *Assembler) load(kind masm.Kind, dst register, src masm.Mem) {
	if isSigned(kind) {
		a.access(loadsSigned, kind, dst, src)
	} else {
		a.access(loads, kind, dst, src)
	}
}

// Load implements masm.Assembler.
func (a *Assembler) Load(access regcode.Access, dst masm.Reg, src masm.Mem) {
	kind, loaded := access.Kind(), reg(dst)
	if access&regcode.Volatile == 0 {
		a.load(kind, loaded, src)
		return
	}
	if dst.IsFloat() {
		loaded = valueScratch
	}
	a.emit(ldar, size(kind)|fields(loaded, a.address(src, addressScratch), 0))
	if isSigned(kind) {
		a.Convert(masm.Int, kind, dst, dst)
	}
	a.move(kind, reg(dst), loaded)
}

// Store implements masm.Assembler.
func (a *Assembler) Store(access regcode.Access, dst masm.Mem, src masm.Operand) {
	kind := access.Kind()
	value := a.source(kind, src, valueScratch)
	if access&(regcode.Volatile|regcode.Release) == 0 {
		a.access(0, kind, value, dst)
		return
	}
	if value.isFloat() {
		a.move(kind, valueScratch, value)
		value = valueScratch
	}
	a.emit(stlr, size(kind)|fields(value, a.address(dst, addressScratch), 0))
}

// Prefetch implements masm.Assembler. PRFM is a form of load, with its hint in place of a register.
func (a *Assembler) Prefetch(at masm.Mem) {
	const prefetches, toStoreInSecondCache = 1 << 23, 0b10010
	a.access(prefetches, masm.Long, toStoreInSecondCache, at)
}

// CompareAndSwap implements masm.Assembler.
func (a *Assembler) CompareAndSwap(kind masm.Kind, at masm.Mem, expected, replacement masm.Reg) {
	found, address := reg(masm.T0), a.address(at, addressScratch)
	if a.features.LSE {
		a.move(kind, found, reg(expected))
		a.emit(casal, size(kind)|fields(reg(replacement), address, found))
		return
	}
	const failed = valueScratch
	retry, done := a.NewLabel(), a.NewLabel()
	a.reserve(5) // the architecture promises progress only to a short loop
	a.Bind(retry)
	a.emit(ldaxr, size(kind)|fields(found, address, 0))
	a.Branch(regcode.Ne, kind, masm.R(masm.T0), masm.R(expected), done)
	a.emit(stlxr, size(kind)|fields(reg(replacement), address, failed))
	a.jumpIf(cbnz, fields(failed, 0, 0), retry)
	a.Fence(true) // a later plain access could otherwise pass the store
	a.Bind(done)
}

// The options of DMB, all for the inner shareable domain, which has every core.
const (
	afterLoads    = 0x9 << 8
	betweenStores = 0xa << 8
	betweenAll    = 0xb << 8
)

// Fence implements masm.Assembler.
func (a *Assembler) Fence(full bool) {
	if full {
		a.emit(dmb, betweenAll)
		return
	}
	a.emit(dmb, afterLoads)
	a.StoreFence()
}

// StoreFence implements masm.Assembler.
func (a *Assembler) StoreFence() { a.emit(dmb, betweenStores) }
