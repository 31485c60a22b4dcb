// The cryptographic extensions, and CRC32.

package arm64

import "github.com/lungo-vm/lungo/jit/masm"

const (
	aese, aesmc                neonOp = 0x4e284800, 0x4e286800
	inverse                    neonOp = 1 << 12 // makes those AESD and AESIMC
	pmull, pmull2              neonOp = 0x0ee0e000, 0x4ee0e000
	sha1c, sha1p, sha1m, sha1h neonOp = 0x5e000000, 0x5e001000, 0x5e002000, 0x5e280800
	sha1su0, sha1su1           neonOp = 0x5e003000, 0x5e281800
	sha256h, sha256h2          neonOp = 0x5e004000, 0x5e005000
	sha256su0, sha256su1       neonOp = 0x5e282800, 0x5e006000
	crc32cb, crc32cx           neonOp = 0x1ac05000, 0x9ac05c00
	adcs                       neonOp = 0xba000000
)

// Has implements masm.CryptoAssembler.
func (a *Assembler) Has(e masm.Extension) bool {
	return [...]bool{masm.AES: a.features.AES, masm.SHA: a.features.SHA, masm.CRC32C: a.features.CRC32}[e]
}

// CryptoBytes implements masm.CryptoAssembler.
func (a *Assembler) CryptoBytes() int { return masm.BlockBytes }

// BroadcastBlock implements masm.CryptoAssembler.
func (a *Assembler) BroadcastBlock(s masm.Shape, dst masm.Reg, src masm.Mem) {
	a.VectorLoad(s, dst, src)
}

// TurnBlocks implements masm.CryptoAssembler.
func (a *Assembler) TurnBlocks(_ masm.Shape, dst, src masm.Reg, first int) {
	a.extract(reg(dst), reg(src), reg(src), first*masm.Int.Size())
}

// ApplyRoundKey implements masm.CryptoAssembler. An instruction adds its key first, so the last key is left over.
func (a *Assembler) ApplyRoundKey(s masm.Shape, decrypts bool, which masm.RoundKey, state, key masm.Reg) {
	if which == masm.LastKey {
		a.Lanewise(masm.VXor, s, state, masm.R(state), masm.R(key))
		return
	}
	var direction neonOp
	if decrypts {
		direction = inverse
	}
	if a.neon(aese|direction, reg(state), reg(key), 0); which != masm.NextToLastKey {
		a.neon(aesmc|direction, reg(state), reg(state), 0)
	}
}

// MultiplyPolynomials implements masm.CryptoAssembler.
func (a *Assembler) MultiplyPolynomials(_ masm.Shape, high bool, dst, left, right masm.Reg) {
	op := pmull
	if high {
		op = pmull2
	}
	a.neon(op, reg(dst), reg(left), reg(right))
}

// SHA1Reverses implements masm.CryptoAssembler.
func (a *Assembler) SHA1Reverses() bool { return false }

// SHA1Rounds implements masm.CryptoAssembler.
func (a *Assembler) SHA1Rounds(stage int, abcd, e, words, k, spare masm.Reg) {
	a.Lanewise(masm.VAdd, masm.FourInts, spare, masm.R(words), masm.R(k))
	a.neon(sha1h, reg(masm.FloatTemp), reg(e), 0)
	a.move(masm.Wide, reg(e), reg(abcd))
	a.neon([...]neonOp{sha1c, sha1p, sha1m, sha1p}[stage], reg(abcd), reg(masm.FloatTemp), reg(spare))
}

// SHA1Schedule implements masm.CryptoAssembler.
func (a *Assembler) SHA1Schedule(w [4]masm.Reg) {
	a.neon(sha1su0, reg(w[0]), reg(w[1]), reg(w[2]))
	a.neon(sha1su1, reg(w[0]), reg(w[3]), 0)
}

// SHA256Arrange implements masm.CryptoAssembler.
func (a *Assembler) SHA256Arrange(bool, masm.Reg, masm.Reg) {}

// SHA256Rounds implements masm.CryptoAssembler.
func (a *Assembler) SHA256Rounds(first, second, sums masm.Reg) {
	a.move(masm.Wide, reg(masm.FloatTemp), reg(first))
	a.neon(sha256h, reg(first), reg(second), reg(sums))
	a.neon(sha256h2, reg(second), reg(masm.FloatTemp), reg(sums))
}

// SHA256Schedule implements masm.CryptoAssembler.
func (a *Assembler) SHA256Schedule(w [4]masm.Reg) {
	a.neon(sha256su0, reg(w[0]), reg(w[1]), 0)
	a.neon(sha256su1, reg(w[0]), reg(w[2]), reg(w[3]))
}

// UpdateCRC32C implements masm.CryptoAssembler.
func (a *Assembler) UpdateCRC32C(kind masm.Kind, sum, data masm.Reg) {
	op := crc32cb
	if masm.Has64Bits(kind) {
		op = crc32cx
	}
	a.neon(op, reg(sum), reg(sum), reg(data))
}

// Accumulate implements masm.CryptoAssembler.
func (a *Assembler) Accumulate(sum [3]masm.Reg, left, right masm.Operand) {
	low, high := a.source(masm.Long, left, reg(masm.T0)), zero
	if right.Class != masm.Absent {
		factor := a.source(masm.Long, right, valueScratch)
		high = reg(masm.T2)
		a.emit(umulh, fields(high, low, factor))
		a.emit(mul, sf(masm.Long)|fields(valueScratch, low, factor))
		low = valueScratch
	}
	a.emit(adds, sf(masm.Long)|fields(reg(sum[0]), reg(sum[0]), low))
	a.neon(adcs, reg(sum[1]), reg(sum[1]), high)
	a.neon(adcs, reg(sum[2]), reg(sum[2]), zero)
}
