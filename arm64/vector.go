// Vector operations, with NEON. golang-asm lacks most of its instructions, so their bits are here.

package arm64

import (
	"encoding/binary"

	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
)

// A neonOp is an instruction on all 16 bytes, with lanes of the least size and register 0 for each operand. Zero is none.
type neonOp uint32

const (
	vbsl, vbit, vbif      neonOp = 0x6e601c00, 0x6ea01c00, 0x6ee01c00
	vorr, vneg, vaddp     neonOp = 0x4ea01c00, 0x6e20b800, 0x4e20bc00
	vzip1, vext           neonOp = 0x4e003800, 0x6e000000
	vsshll, vushll, vshrn neonOp = 0x0f00a400, 0x2f00a400, 0x0f008400
	vxtn, vsqxtn          neonOp = 0x0e212800, 0x0e214800
	vsmull, vsmull2       neonOp = 0x0e20c000, 0x4e20c000
	vuabd, vuaddlp        neonOp = 0x6e207400, 0x6e202800
	vscvtf, vfcvtzs       neonOp = 0x4e21d800, 0x4ea1b800
	vfcvtl, vfcvtn        neonOp = 0x0e617800, 0x0e616800
	vdupGeneral, vdupLane neonOp = 0x4e000c00, 0x4e000400
	vzero                 neonOp = 0x6f00e400

	// several stands for an operation that has no one instruction.
	several neonOp = 1
)

// The kinds of lanes, as a set.
const (
	bytes, shorts, ints, longs = 1, 2, 4, 8
	belowLongs, integers       = bytes | shorts | ints, bytes | shorts | ints | longs
)

// vectorOps has the instruction for integers, the sizes of them that it takes, and the instruction for floats.
var vectorOps = [masm.VectorOpCount]struct {
	integer neonOp
	sizes   int
	float   neonOp
}{
	masm.VAdd: {0x4e208400, integers, 0x4e20d400}, masm.VSub: {0x6e208400, integers, 0x4ea0d400},
	masm.VMul: {0x4e209c00, belowLongs, 0x6e20dc00}, masm.VDiv: {float: 0x6e20fc00},
	masm.VAnd: {0x4e201c00, integers, several}, masm.VOr: {vorr, integers, several},
	masm.VXor: {0x6e201c00, integers, several}, masm.VAndNot: {0x4e601c00, integers, several},
	masm.VMin: {0x4e206c00, belowLongs, 0x4ea0f400}, masm.VMax: {0x4e206400, belowLongs, 0x4e20f400},
	masm.VMinUnsigned: {0x6e206c00, belowLongs, 0}, masm.VMaxUnsigned: {0x6e206400, belowLongs, 0},
	masm.VAverage: {0x6e201400, belowLongs, 0},

	masm.VMulHalves: {vsmull, longs, 0}, masm.VMulHalvesUnsigned: {0x2e20c000, longs, 0},
	masm.VMulPairs: {several, ints, 0}, masm.VSumDifferences: {several, longs, 0},

	masm.VShlEach: {0x6e204400, integers, 0}, masm.VShrEach: {0x4e204400, integers, 0}, masm.VUshrEach: {0x6e204400, integers, 0},
	masm.VShl: {0x4f005400, integers, 0}, masm.VShr: {0x4f000400, integers, 0}, masm.VUshr: {0x6f000400, integers, 0},

	masm.VIsEqual: {0x6e208c00, integers, 0x4e20e400}, masm.VIsGreater: {0x4e203400, integers, 0x6ea0e400},
	masm.VIsAtLeast: {0x4e203c00, integers, 0x6e20e400}, masm.VIsAbove: {0x6e203400, integers, 0},

	masm.VShuffle: {0x4e000000, bytes, 0}, masm.VTruncate: {0x4e001800, belowLongs, 0},
	masm.VJoin: {several, integers, several}, masm.VUpper: {several, integers, several},
	masm.VSlide: {several, integers, several}, masm.VBlend: {several, integers, several},

	masm.VAbs: {0x4e20b800, integers, 0x4ea0f800}, masm.VBitCount: {0x4e205800, bytes, 0}, masm.VLast: {vdupLane, ints | longs, 0},
	masm.VSqrt: {float: 0x6ea1f800}, masm.VFloor: {float: 0x4e219800}, masm.VCeil: {float: 0x4ea18800},
	masm.VRint: {float: 0x4e218800}, masm.VMultiplyAdd: {float: 0x4e20cc00},

	masm.VWiden: {vsshll, integers &^ bytes, vfcvtl}, masm.VWidenUnsigned: {vushll, integers &^ bytes, 0},
	masm.VWiden4: {vsshll, ints | longs, 0}, masm.VWiden4Unsigned: {vushll, ints | longs, 0},
	masm.VFromInt: {float: vscvtf}, masm.VFromLong: {float: vscvtf}, masm.VToInteger: {float: vfcvtzs},
	masm.VDoubleToFloat: {float: vfcvtn}, masm.VDoubleToInt: {float: several},
}

// sized returns op for lanes of 1<<shift bytes.
func (op neonOp) sized(shift uint8) neonOp { return op | neonOp(shift)<<22 }

// with returns op with the immediate of a shift or a DUP.
func (op neonOp) with(immediate int) neonOp { return op | neonOp(immediate)<<16 }

func (a *Assembler) neon(op neonOp, d, n, m register) {
	a.reserve(1)
	a.Code = binary.LittleEndian.AppendUint32(a.Code, uint32(op)|fields(d, n, m))
}

// VectorBytes implements masm.VectorAssembler.
func (a *Assembler) VectorBytes() int { return masm.BlockBytes }

// HasVector implements masm.VectorAssembler.
func (a *Assembler) HasVector(op masm.VectorOp, lane masm.Kind) bool {
	if lane == masm.Float && (op == masm.VWiden || op == masm.VFromLong || op > masm.VToInteger) {
		return false
	} else if masm.IsFloat(lane) {
		return vectorOps[op].float != 0
	}
	return vectorOps[op].sizes&lane.Size() != 0
}

// Lanewise implements masm.VectorAssembler.
func (a *Assembler) Lanewise(op masm.VectorOp, s masm.Shape, dst masm.Reg, operands ...masm.Operand) {
	var sources [3]register
	for i, o := range operands {
		if sources[i] = reg(o.Reg); o.Class == masm.Memory {
			sources[i] = floatScratch
			a.access(loads, transferKind(s.Bytes()/op.Widening()), floatScratch, o.Mem)
		} else if o.Class == masm.Constant && op.TakesMemory() {
			sources[i] = floatScratch
			a.neon(vdupGeneral.with(masm.Long.Size()), floatScratch, a.source(masm.Long, o, valueScratch), 0)
		}
	}
	d, n, m, temp := reg(dst), sources[0], sources[1], reg(masm.FloatTemp)
	code, shift, bits, constant := vectorOps[op].integer, s.Lane.Shift(), 8*s.Lane.Size(), int(operands[len(operands)-1].Bits)
	switch {
	case op >= masm.VAnd && op <= masm.VAndNot:
		a.neon(code, d, n, m)
	case op == masm.VJoin:
		a.neon(vzip1.sized(transferKind(s.Bytes()/2).Shift()), d, n, m)
	case op == masm.VLast:
		a.neon(code.with((2*s.Lanes-1)<<shift), d, n, 0)
	case op == masm.VUpper:
		a.extract(d, n, n, s.Bytes()/2)
	case op == masm.VSlide:
		if s.Bytes() < masm.BlockBytes {
			a.extract(temp, n, n, s.Bytes())
			n = temp
		}
		a.extract(d, n, m, masm.BlockBytes-constant)
	case op == masm.VBlend:
		a.blend(d, n, m, sources[2])
	case op == masm.VMultiplyAdd:
		sum := d
		if d == n || d == m {
			sum = temp
		}
		a.move(masm.Wide, sum, sources[2])
		a.onFloats(op, shift-2, sum, n, m)
		a.move(masm.Wide, d, sum)
	case masm.IsFloat(s.Lane):
		a.onFloats(op, shift-2, d, n, m)
	case op == masm.VMulHalves || op == masm.VMulHalvesUnsigned:
		a.neon(vxtn.sized(2), temp, m, 0)
		a.neon(vxtn.sized(2), d, n, 0)
		a.neon(code.sized(2), d, d, temp)
	case op == masm.VMulPairs:
		a.neon(vsmull2.sized(1), temp, n, m)
		a.neon(vsmull.sized(1), d, n, m)
		a.neon(vaddp.sized(2), d, d, temp)
	case op == masm.VSumDifferences:
		a.neon(vuabd, d, n, m)
		for from := range shift {
			a.neon(vuaddlp.sized(from), d, d, 0)
		}
	case op == masm.VShrEach || op == masm.VUshrEach: // there are only shifts to the left, by counts of either sign
		a.neon(vneg.sized(shift), temp, m, 0)
		a.neon(code.sized(shift), d, n, temp)
	case op == masm.VShl:
		a.neon(code.with(bits+constant), d, n, 0)
	case op == masm.VShr || op == masm.VUshr:
		a.neon(code.with(2*bits-constant), d, n, 0)
	case op.Widening() > 1:
		for from := bits / op.Widening(); from < bits; from, n = 2*from, d {
			a.neon(code.with(from), d, n, 0)
		}
	default:
		a.neon(code.sized(shift), d, n, m)
	}
}

func (a *Assembler) onFloats(op masm.VectorOp, isDouble uint8, d, n, m register) {
	switch {
	case op == masm.VDoubleToInt:
		a.neon(vfcvtzs.sized(1), d, n, 0)
		a.neon(vsqxtn.sized(2), d, d, 0)
	case op == masm.VFromInt && isDouble != 0:
		a.neon(vsshll.with(32), d, n, 0)
		a.neon(vscvtf.sized(1), d, d, 0)
	default:
		a.neon(vectorOps[op].float.sized(isDouble), d, n, m)
	}
}

// extract takes 16 bytes of low and high, from the given one on.
func (a *Assembler) extract(d, low, high register, from int) {
	a.neon(vext|neonOp(from)<<11, d, low, high)
}

// blend has an instruction for whichever operand it overwrites.
func (a *Assembler) blend(d, mask, then, otherwise register) {
	switch d {
	case then:
		a.neon(vbif, d, otherwise, mask)
	case otherwise:
		a.neon(vbit, d, then, mask)
	default:
		a.move(masm.Wide, d, mask)
		a.neon(vbsl, d, then, otherwise)
	}
}

// transferKind returns the kind that loads or stores so many bytes.
func transferKind(bytes int) masm.Kind {
	return [...]masm.Kind{masm.Float, masm.Double, masm.Vector}[bytes/8]
}

// VectorLoad implements masm.VectorAssembler.
func (a *Assembler) VectorLoad(s masm.Shape, dst masm.Reg, src masm.Mem) {
	a.access(loads, transferKind(s.Bytes()), reg(dst), src)
}

// VectorStore implements masm.VectorAssembler.
func (a *Assembler) VectorStore(s masm.Shape, dst masm.Mem, src masm.Reg) {
	a.access(0, transferKind(s.Bytes()), reg(src), dst)
}

// VectorStoreMasked implements masm.VectorAssembler.
func (a *Assembler) VectorStoreMasked(masm.Shape, masm.Mem, masm.Reg, masm.Reg) {
	a.link.Diag("NEON has no masked store")
}

// Broadcast implements masm.VectorAssembler.
func (a *Assembler) Broadcast(s masm.Shape, dst masm.Reg, src masm.Operand) {
	switch {
	case src.Class == masm.Constant && src.Bits == 0:
		a.neon(vzero, reg(dst), 0, 0)
	case src.Class == masm.Register && src.Reg.IsFloat():
		a.neon(vdupLane.with(s.Lane.Size()), reg(dst), reg(src.Reg), 0)
	default:
		a.neon(vdupGeneral.with(s.Lane.Size()), reg(dst), a.source(masm.Long, src, valueScratch), 0)
	}
}

// FirstLane implements masm.VectorAssembler.
func (a *Assembler) FirstLane(kind masm.Kind, dst, src masm.Reg) { a.move(kind, reg(dst), reg(src)) }

// MaskBits implements masm.VectorAssembler. It keeps the middle byte of each pair of bytes.
func (a *Assembler) MaskBits(s masm.Shape, dst, mask masm.Reg) {
	a.neon(vshrn.with(16-4), floatScratch, reg(mask), 0)
	if a.move(masm.Long, reg(dst), floatScratch); s.Bytes() < masm.BlockBytes {
		a.Binary(regcode.And, masm.Long, dst, dst, masm.K(int64(1)<<(4*s.Bytes())-1))
	}
}

// BitsPerMaskByte implements masm.VectorAssembler.
func (a *Assembler) BitsPerMaskByte() int { return 4 }

// EndVectors implements masm.VectorAssembler.
func (a *Assembler) EndVectors() {}
