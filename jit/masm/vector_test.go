// Each vector operation that the processor has, in each shape, against what Go computes lane by lane.

package masm_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/amd64"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/jit/masm/masmtest"
	"github.com/lungo-vm/lungo/mmap"
)

var laneKinds = []masm.Kind{classfile.Byte, classfile.Short, masm.Int, masm.Long, masm.Float, masm.Double}

// A vector is what a register holds.
type vector [64]byte

func (v *vector) lane(size, i int) uint64 {
	var word [8]byte
	copy(word[:], v[i*size:(i+1)*size])
	return binary.LittleEndian.Uint64(word[:])
}

func (v *vector) signed(size, i int) int64 {
	return int64(v.lane(size, i)) << (64 - 8*size) >> (64 - 8*size)
}

func (v *vector) set(size, i int, value uint64) {
	copy(v[i*size:(i+1)*size], binary.LittleEndian.AppendUint64(nil, value))
}

// A vectorRig runs code between loading three vector registers and storing them.
type vectorRig struct {
	*rig
	asm  masm.VectorAssembler
	file *vectorFile
}

type vectorFile struct {
	registers [3]vector
	memory    vector
	_         vector // scratch
	word      uint64
}

const memoryAt, scratchAt, wordAt = 3 * 64, 4 * 64, 5 * 64

// inEachShape runs test at each level of vectors that the processor has.
func inEachShape(t *testing.T, test func(*vectorRig, masm.Shape)) {
	assemblers := []masm.Assembler{masmtest.Host(false)}
	if features := amd64.HostFeatures(); runtime.GOARCH == "amd64" && features.AVX512 {
		assemblers = append(assemblers, amd64.New(features.UpToAVX(2)))
	}
	for _, a := range assemblers {
		r := &vectorRig{asm: a.(masm.VectorAssembler)}
		t.Run(fmt.Sprint(r.asm.VectorBytes(), "bytes"), func(t *testing.T) {
			if r.asm.VectorBytes() == 0 {
				t.Skip("this processor has no vectors to use")
			}
			r.rig = newRig(t, a)
			r.file = mmap.At[vectorFile](r.FP)
			for _, lane := range laneKinds {
				for s := (masm.Shape{Lane: lane, Lanes: max(1, masm.MinVectorBytes/lane.Size())}); s.Bytes() <= r.asm.VectorBytes(); s.Lanes *= 2 {
					for range 8 {
						r.begin(temporaries...)
						test(r, s)
					}
				}
			}
		})
	}
}

func (r *vectorRig) random(lane masm.Kind) (v vector) {
	for i := range len(v) / lane.Size() {
		if v.set(lane.Size(), i, r.value(lane)); i > 0 && r.IntN(4) == 0 {
			v.set(lane.Size(), i, v.lane(lane.Size(), 0))
		}
	}
	return v
}

func (r *vectorRig) randomMask(lane masm.Kind) (v vector) {
	density := r.IntN(5)
	for i := range len(v) / lane.Size() {
		v.set(lane.Size(), i, mask(r.IntN(4) < density))
	}
	return v
}

func mask(holds bool) uint64 {
	if holds {
		return math.MaxUint64
	}
	return 0
}

func (r *vectorRig) register(i int) masm.Reg { return r.pool[3+i] }

// run checks that the code decodes, and changes no vector register but the one at dst.
func (r *vectorRig) run(dst int, emit func()) (listing string) {
	r.t.Helper()
	before, from, to := r.file.registers, 0, 0
	r.Run(r.Install(func() {
		for i := range before {
			r.asm.Load(masm.Plain(masm.Wide), r.register(i), masm.At(masm.FP, int32(64*i)))
		}
		from = r.asm.Size()
		emit()
		to = r.asm.Size()
		for i := range before {
			r.asm.Store(masm.Plain(masm.Wide), masm.At(masm.FP, int32(64*i)), masm.R(r.register(i)))
		}
		r.asm.EndVectors()
		r.EmitRequest(enter.Returned)
	}))
	listing = masmtest.Listing(r.asm, r.Code[from:to], 0)
	for i := range before {
		if strings.Contains(listing, "?") || i != dst && r.file.registers[i] != before[i] {
			r.t.Fatalf("{%s} does not decode, or overwrites a register", listing)
		}
	}
	return listing
}

// memory returns an address of some form for the file's memory, and emits what sets its registers.
func (r *vectorRig) memory() masm.Mem {
	m := masm.Mem{Base: r.pool[0], Index: pick(r.rig, masm.NoReg, r.pool[1]), Disp: pick[int32](r.rig, 0, 16, -128, 127, 1<<20)}
	offset := memoryAt - m.Disp
	if m.Index != masm.NoReg {
		m.Shift = uint8(r.IntN(4))
		r.asm.Move(masm.Long, m.Index, masm.K(-3))
		offset += 3 << m.Shift
	}
	r.asm.LoadAddress(m.Base, masm.At(masm.FP, offset))
	return m
}

func TestLanewise(t *testing.T) {
	inEachShape(t, func(r *vectorRig, s masm.Shape) {
		for op := masm.VAdd; op < masm.VStoreMasked; op++ {
			needsBlock := op >= masm.VShuffle && op <= masm.VPackUnsigned
			if r.asm.HasVector(op, s.Lane) && (!needsBlock || s.Bytes() >= masm.BlockBytes) &&
				(op < masm.VJoin || op > masm.VJoin && op != masm.VSlide && op != masm.VUpper || s.Bytes() > masm.MinVectorBytes && s.Lanes > 1) {
				r.tryLanewise(op, s)
			}
		}
	})
}

func (r *vectorRig) tryLanewise(op masm.VectorOp, s masm.Shape) {
	in, size := r.operandsFor(op, s), s.Lane.Size()
	operands, constant := []masm.Operand{masm.R(r.register(0)), masm.R(r.register(1)), masm.R(r.register(2))}, 0
	switch {
	case op == masm.VSlide:
		constant = size << r.IntN(bits.Len(uint(s.Lanes))-1)
		operands[2] = masm.K(constant)
	case op >= masm.VShl && op <= masm.VRotate:
		constant = 1 + r.IntN(8*size-1)
		operands = append(operands[:1], masm.K(constant))
	case op > masm.VMultiplyAdd:
		operands = operands[:1]
	case op < masm.VBlend:
		operands = operands[:2]
	}
	dst, last := r.IntN(3), len(operands)-1
	splat := op.TakesMemory() && s.Bytes() >= masm.BlockBytes && r.IntN(3) == 0
	for i := 1; splat && i < len(in[last])/8; i++ {
		in[last].set(8, i, in[last].lane(8, 0))
	}
	r.file.registers, r.file.memory = in, in[last]
	listing := r.run(dst, func() {
		if splat {
			operands[last] = masm.K(in[last].signed(8, 0))
		} else if (op.TakesMemory() || op.Widening() > 1) && s.Bytes() >= masm.BlockBytes && r.IntN(2) == 0 {
			operands[last] = masm.M(r.memory())
		}
		r.asm.Lanewise(op, s, r.register(dst), operands...)
	})
	result := resultShape(op, s)
	for i := range result.Lanes {
		size := result.Lane.Size()
		got, want := r.file.registers[dst].lane(size, i), expectedLane(op, s, &in, constant, i)<<(64-8*size)>>(64-8*size)
		if got != want && !(masm.IsFloat(result.Lane) && math.IsNaN(toFloat(result.Lane, got)) && math.IsNaN(toFloat(result.Lane, want))) {
			r.t.Fatalf("%v on %v {%s} gives %#x in lane %d, want %#x\n%x", op, s, listing, got, i, want, in)
		}
	}
}

// operandsFor returns vectors that meet what op asks of them.
func (r *vectorRig) operandsFor(op masm.VectorOp, s masm.Shape) [3]vector {
	in, size := [3]vector{r.random(s.Lane), r.random(s.Lane), r.random(s.Lane)}, s.Lane.Size()
	for i := range s.Lanes {
		switch op {
		case masm.VIsEqual, masm.VIsAtLeast:
			in[1].set(size, i, in[r.IntN(2)].lane(size, i))
		case masm.VShlEach, masm.VShrEach, masm.VUshrEach:
			in[1].set(size, i, uint64(r.IntN(8*size)))
		case masm.VMultiplyAdd: // as doubles, these floats have a sum that is exact
			for j := range in {
				in[j].set(size, i, floatBits(s.Lane, 1+r.Float64()))
			}
		case masm.VShuffle:
			in[1][i] = byte(r.IntN(masm.BlockBytes+1) - 1)
		case masm.VPack:
			in[i%2].set(2*size, i/2, uint64(in[2].signed(size, i)))
		case masm.VPackUnsigned:
			in[i%2].set(2*size, i/2, in[2].lane(size, i))
		case masm.VSmallDoubleToInt:
			if !(toFloat(s.Lane, in[0].lane(size, i)) <= math.MaxInt32) {
				in[0].set(size, i, math.Float64bits(math.MaxInt32))
			}
		}
	}
	if op == masm.VBlend {
		in[0] = r.randomMask(s.Lane)
	}
	return in
}

func resultShape(op masm.VectorOp, s masm.Shape) masm.Shape {
	switch {
	case op == masm.VUpper:
		s.Lanes /= 2
	case op == masm.VDoubleToFloat:
		s.Lane = masm.Float
	case op == masm.VDoubleToInt || op == masm.VSmallDoubleToInt:
		s.Lane = masm.Int
	case op == masm.VToInteger || op >= masm.VIsEqual && op <= masm.VIsAbove:
		s.Lane = laneKinds[s.Lane.Shift()]
	}
	return s
}

func floatBits(kind masm.Kind, f float64) uint64 {
	if kind == masm.Float {
		return uint64(math.Float32bits(float32(f)))
	}
	return math.Float64bits(f)
}

func saturated(f float64, size int) uint64 {
	switch limit := math.Ldexp(1, 8*size-1); {
	case f >= limit:
		return 1<<(8*size-1) - 1
	case f <= -limit:
		return 1 << (8*size - 1)
	case math.IsNaN(f):
		return 0
	}
	return uint64(int64(f))
}

func expectedLane(op masm.VectorOp, s masm.Shape, in *[3]vector, constant, i int) (sum uint64) {
	size, half := s.Lane.Size(), s.Lanes/2
	a, b, x, y := in[0].lane(size, i), in[1].lane(size, i), in[0].signed(size, i), in[1].signed(size, i)
	switch op {
	case masm.VMulPairs:
		return uint64(in[0].signed(2, 2*i)*in[1].signed(2, 2*i) + in[0].signed(2, 2*i+1)*in[1].signed(2, 2*i+1))
	case masm.VSumDifferences:
		for j := 8 * i; j < 8*i+8; j++ {
			sum += uint64(max(in[0][j], in[1][j]) - min(in[0][j], in[1][j]))
		}
		return sum
	case masm.VShuffle:
		return uint64(in[0][i&^15|int(b&15)]) & mask(y >= 0)
	case masm.VTruncate, masm.VPack, masm.VPackUnsigned:
		return in[i/half].lane(2*size, i%half)
	case masm.VJoin:
		return in[i/half].lane(size, i%half)
	case masm.VLast:
		return in[0].lane(size, s.Lanes-1)
	case masm.VUpper:
		return in[0].lane(size, half+i)
	case masm.VSlide:
		from := s.Lanes - constant/size + i
		return in[from/s.Lanes].lane(size, from%s.Lanes)
	case masm.VMultiplyAdd:
		return floatBits(s.Lane, math.FMA(toFloat(s.Lane, a), toFloat(s.Lane, b), toFloat(s.Lane, in[2].lane(size, i))))
	case masm.VBlend:
		return a&b | ^a&in[2].lane(size, i)
	case masm.VAnd, masm.VOr, masm.VXor, masm.VAndNot:
		return [...]uint64{a & b, a | b, a ^ b, a &^ b}[op-masm.VAnd]
	}
	if masm.IsFloat(s.Lane) {
		return expectedFloat(op, s.Lane, &in[0], toFloat(s.Lane, a), toFloat(s.Lane, b), i)
	}
	narrow := size / op.Widening()
	return map[masm.VectorOp]uint64{
		masm.VAdd: a + b, masm.VSub: a - b, masm.VMul: a * b, masm.VAverage: (a + b + 1) / 2, masm.VMulHighUnsigned: a * b >> (8 * size),
		masm.VMin: uint64(min(x, y)), masm.VMax: uint64(max(x, y)), masm.VMinUnsigned: min(a, b), masm.VMaxUnsigned: max(a, b),
		masm.VMulHalves: uint64(int64(int32(a)) * int64(int32(b))), masm.VMulHalvesUnsigned: uint64(uint32(a)) * uint64(uint32(b)),
		masm.VShlEach: a << b, masm.VShrEach: uint64(x >> b), masm.VUshrEach: a >> b,
		masm.VShl: a << constant, masm.VShr: uint64(x >> constant), masm.VUshr: a >> constant, masm.VRotate: a<<constant | a>>(8*size-constant),
		masm.VIsEqual: mask(a == b), masm.VIsGreater: mask(x > y), masm.VIsAtLeast: mask(x >= y), masm.VIsAbove: mask(a > b),
		masm.VAbs: uint64(max(x, -x)), masm.VBitCount: uint64(bits.OnesCount64(a)),
		masm.VLeadingZeros: uint64(8*size - bits.Len64(a)),
		masm.VWiden:        uint64(in[0].signed(narrow, i)), masm.VWidenUnsigned: in[0].lane(narrow, i),
		masm.VWiden4: uint64(in[0].signed(narrow, i)), masm.VWiden4Unsigned: in[0].lane(narrow, i),
	}[op]
}

func expectedFloat(op masm.VectorOp, kind masm.Kind, first *vector, x, y float64, i int) uint64 {
	switch op {
	case masm.VIsEqual, masm.VIsGreater, masm.VIsAtLeast:
		return mask([...]bool{x == y, x > y, x >= y}[op-masm.VIsEqual])
	case masm.VLesser, masm.VGreater:
		if op == masm.VLesser && x < y || op == masm.VGreater && x > y {
			y = x
		}
		return floatBits(kind, y)
	case masm.VToInteger:
		return saturated(x, kind.Size())
	case masm.VDoubleToInt, masm.VSmallDoubleToInt:
		return saturated(x, 4)
	case masm.VDoubleToFloat:
		return floatBits(masm.Float, x)
	}
	return floatBits(kind, map[masm.VectorOp]float64{
		masm.VAdd: x + y, masm.VSub: x - y, masm.VMul: x * y, masm.VDiv: x / y, masm.VMin: min(x, y), masm.VMax: max(x, y),
		masm.VAbs: math.Abs(x), masm.VSqrt: math.Sqrt(x), masm.VFloor: math.Floor(x), masm.VCeil: math.Ceil(x), masm.VRint: math.RoundToEven(x),
		masm.VWiden: toFloat(masm.Float, first.lane(4, i)), masm.VFromInt: float64(first.signed(4, i)), masm.VFromLong: float64(first.signed(kind.Size(), i)),
	}[op])
}

func TestVectorLoadsAndStores(t *testing.T) {
	inEachShape(t, func(r *vectorRig, s masm.Shape) {
		r.file.registers, r.file.memory = [3]vector{r.random(s.Lane), r.randomMask(s.Lane)}, r.random(masm.Long)
		old, n, masked := *r.file, s.Bytes(), r.IntN(4) > 0
		listing := r.run(2, func() {
			at := r.memory()
			r.asm.VectorLoad(s, r.register(2), at)
			if temps := slices.DeleteFunc(slices.Clone(r.general[3:]), masm.M(at).Uses); masked {
				idiom.StoreLanes(r.asm, s, at, r.register(0), r.register(1), masm.At(masm.FP, scratchAt), [3]masm.Reg(temps))
			} else {
				r.asm.VectorStore(s, at, r.register(0))
			}
		})
		want := old.memory
		for i := range n {
			if !masked || old.registers[1][i] != 0 {
				want[i] = old.registers[0][i]
			}
		}
		if r.file.memory != want || !slices.Equal(r.file.registers[2][:n], old.memory[:n]) {
			r.t.Fatalf("%v {%s} loads %x, and leaves %x, want %x", s, listing, r.file.registers[2], r.file.memory, want)
		}
	})
}

func TestBroadcastAndFirstLane(t *testing.T) {
	inEachShape(t, func(r *vectorRig, s masm.Shape) {
		r.file.registers[0] = r.random(s.Lane)
		size, word := s.Lane.Size(), masm.At(masm.FP, wordAt)
		want := r.file.registers[0].lane(size, 0)
		listing := r.run(1, func() {
			r.asm.Move(masm.Long, r.pool[0], masm.K(int64(want)))
			r.asm.Broadcast(s, r.register(1), pick(r.rig, masm.R(r.pool[0]), masm.R(r.register(0)), masm.K(int64(want))))
			if first := pick(r.rig, r.pool[1], masm.FloatTemp); size >= 4 {
				r.asm.FirstLane(laneKinds[s.Lane.Shift()], first, r.register(1))
				r.asm.Store(masm.Plain(laneKinds[s.Lane.Shift()]), word, masm.R(first))
			}
		})
		for i := range s.Lanes {
			if got := r.file.registers[1].lane(size, i); got != want || size >= 4 && cut(s.Lane, r.file.word) != want {
				r.t.Fatalf("%v {%s} gives %#x in lane %d, and %#x as the first, want %#x", s, listing, got, i, r.file.word, want)
			}
		}
	})
}

func TestMaskBits(t *testing.T) {
	inEachShape(t, func(r *vectorRig, s masm.Shape) {
		r.file.registers[0] = r.randomMask(s.Lane)
		listing := r.run(-1, func() {
			r.asm.MaskBits(s, r.pool[0], r.register(0))
			r.asm.Store(masm.Plain(masm.Long), masm.At(masm.FP, wordAt), masm.R(r.pool[0]))
		})
		want, each := uint64(0), r.asm.BitsPerMaskByte()
		for i, b := range r.file.registers[0][:s.Bytes()] {
			want |= uint64(b) & (1<<each - 1) << (i * each)
		}
		if r.file.word != want {
			r.t.Fatalf("%v {%s} gives %#x, want %#x", s, listing, r.file.word, want)
		}
	})
}
