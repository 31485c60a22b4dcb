// Encoding with golang-asm. An instruction is a fixed pattern of bits with fields for its operands and
// their width, so each is assembled once, in its narrowest form and on register 0, and then filled in.

package arm64

import (
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/arm64"
	"github.com/twitchyliquid64/golang-asm/objabi"

	"github.com/lungo-vm/lungo/jit/masm"
)

const instructionSize = 4

// An opcode is an instruction, by its name in the Arm manual. The zero opcode is none.
type opcode uint8

const (
	add opcode = 1 + iota
	adds
	sub
	subs
	and
	ands
	orr
	eor
	addImmediate // each is as far from add as its form with registers
	addsImmediate
	subImmediate
	subsImmediate
	andImmediate
	andsImmediate
	orrImmediate
	eorImmediate
	movz
	movn
	movk
	lslv
	asrv
	lsrv
	sbfm
	ubfm
	mul
	msub
	smull
	umull
	smulh // each is as far from smulh as its form for 32 bits is from smull
	umulh
	sdiv
	udiv
	extr
	csel
	csinc
	csneg
	clz
	rbit
	rev

	fadd
	fsub
	fmul
	fdiv
	fneg
	fabs
	fsqrt
	frintm
	frintp
	frintn
	fmin
	fmax
	fmadd
	fcmp
	fmov
	fmovToFloat
	fmovFromFloat
	fcvtToDouble
	fcvtToSingle
	fcvtzs
	scvtf
	cnt
	uaddlv

	// Loads and stores of every size are a store of a byte with other bits in three fields.
	accessScaled
	accessUnscaled
	accessIndexed
	push
	pop
	ldar
	stlr
	ldaxr
	stlxr
	casal
	dmb

	b
	bl
	bCond
	cbz
	cbnz
	adr
	br
	blr
	ret

	opcodeCount
)

// handMade has the instructions that golang-asm lacks, or takes only with a target that it lays out itself.
var handMade = [opcodeCount]uint32{
	casal: 0x88e0fc00, b: 0x14000000, bl: 0x94000000, bCond: 0x54000000, cbz: 0x34000000, cbnz: 0x35000000, adr: 0x10000000,
}

// samples has the rest. Each letter is an operand, in the order From, Reg, From3, To of an obj.Prog.
var samples = [opcodeCount]struct {
	as       obj.As
	operands string
	holes    uint32 // the fields in which the sample has no zeros
}{
	add: {arm64.AADDW, "rr-r", 0}, addImmediate: {arm64.AADDW, "1r-r", 1 << 10},
	adds: {arm64.AADDSW, "rr-r", 0}, addsImmediate: {arm64.AADDSW, "1r-r", 1 << 10},
	sub: {arm64.ASUBW, "rr-r", 0}, subImmediate: {arm64.ASUBW, "1r-r", 1 << 10},
	subs: {arm64.ASUBSW, "rr-r", 0}, subsImmediate: {arm64.ASUBSW, "1r-r", 1 << 10},
	and: {arm64.AANDW, "rr-r", 0}, andImmediate: {arm64.AANDW, "1r-r", 0},
	ands: {arm64.AANDSW, "rr-r", 0}, andsImmediate: {arm64.AANDSW, "1r-r", 0},
	orr: {arm64.AORRW, "rr-r", 0}, orrImmediate: {arm64.AORRW, "1r-r", 0},
	eor: {arm64.AEORW, "rr-r", 0}, eorImmediate: {arm64.AEORW, "1r-r", 0},

	movz:  {arm64.AMOVZW, "1--r", 1 << 5},
	movn:  {arm64.AMOVNW, "1--r", 1 << 5},
	movk:  {arm64.AMOVKW, "1--r", 1 << 5},
	lslv:  {arm64.ALSLW, "rr-r", 0},
	asrv:  {arm64.AASRW, "rr-r", 0},
	lsrv:  {arm64.ALSRW, "rr-r", 0},
	sbfm:  {arm64.ASBFMW, "1r1r", 1<<16 | 1<<10},
	ubfm:  {arm64.AUBFMW, "1r1r", 1<<16 | 1<<10},
	mul:   {arm64.AMULW, "rr-r", 0},
	msub:  {arm64.AMSUBW, "rrrr", 0},
	smull: {arm64.ASMULL, "rr-r", 0},
	umull: {arm64.AUMULL, "rr-r", 0},
	smulh: {arm64.ASMULH, "rr-r", 0},
	umulh: {arm64.AUMULH, "rr-r", 0},
	sdiv:  {arm64.ASDIVW, "rr-r", 0},
	udiv:  {arm64.AUDIVW, "rr-r", 0},
	extr:  {arm64.AEXTRW, "1rrr", 1 << 10},
	csel:  {arm64.ACSELW, "=rrr", 0},
	csinc: {arm64.ACSINCW, "=rrr", 0},
	csneg: {arm64.ACSNEGW, "=rrr", 0},
	clz:   {arm64.ACLZW, "r--r", 0},
	rev:   {arm64.AREVW, "r--r", 0},
	rbit:  {arm64.ARBITW, "r--r", 0},

	fadd:          {arm64.AFADDS, "ff-f", 0},
	fsub:          {arm64.AFSUBS, "ff-f", 0},
	fmul:          {arm64.AFMULS, "ff-f", 0},
	fdiv:          {arm64.AFDIVS, "ff-f", 0},
	fneg:          {arm64.AFNEGS, "f--f", 0},
	fabs:          {arm64.AFABSS, "f--f", 0},
	fsqrt:         {arm64.AFSQRTS, "f--f", 0},
	frintm:        {arm64.AFRINTMS, "f--f", 0},
	frintp:        {arm64.AFRINTPS, "f--f", 0},
	frintn:        {arm64.AFRINTNS, "f--f", 0},
	fmin:          {arm64.AFMINS, "ff-f", 0},
	fmax:          {arm64.AFMAXS, "ff-f", 0},
	fmadd:         {arm64.AFMADDS, "ffff", 0},
	fcmp:          {arm64.AFCMPS, "ff--", 0},
	fmov:          {arm64.AFMOVS, "f--f", 0},
	fmovToFloat:   {arm64.AFMOVS, "r--f", 0},
	fmovFromFloat: {arm64.AFMOVS, "f--r", 0},
	fcvtToDouble:  {arm64.AFCVTSD, "f--f", 0},
	fcvtToSingle:  {arm64.AFCVTDS, "f--f", 0},
	fcvtzs:        {arm64.AFCVTZSSW, "f--r", 0},
	scvtf:         {arm64.ASCVTFWS, "r--f", 0},
	cnt:           {arm64.AVCNT, "v--v", 0},
	uaddlv:        {arm64.AVUADDLV, "v--V", 0},

	accessScaled:   {arm64.AMOVB, "r--m", 0},
	accessUnscaled: {arm64.AMOVB, "r--<", 0x1ff << 12},
	accessIndexed:  {arm64.AMOVB, "r--x", 0},
	push:           {arm64.AMOVD, "r--<", 1 << 5},
	pop:            {arm64.AMOVD, ">--r", 1 << 5},
	ldar:           {arm64.ALDARB, "m--r", 0},
	stlr:           {arm64.ASTLRB, "r--m", 0},
	ldaxr:          {arm64.ALDAXRB, "m--r", 0},
	stlxr:          {arm64.ASTLXRB, "r--m", 1 << 16},
	dmb:            {arm64.ADMB, "1---", 1 << 8},

	br:  {obj.AJMP, "---m", 0},
	blr: {obj.ACALL, "---m", 0},
	ret: {obj.ARET, "---r", 0},
}

func sampleOperand(letter byte) obj.Addr {
	inRegister := func(r int16) obj.Addr { return obj.Addr{Type: obj.TYPE_REG, Reg: r} }
	at := obj.Addr{Type: obj.TYPE_MEM, Reg: arm64.REG_R0}
	switch letter {
	case 'r':
		return inRegister(arm64.REG_R0)
	case 'f':
		return inRegister(arm64.REG_F0)
	case 'v': // eight bytes
		return inRegister(arm64.REG_ARNG + arm64.ARNG_8B<<5)
	case 'V':
		return inRegister(arm64.REG_V0)
	case '=':
		return inRegister(arm64.COND_EQ)
	case '1':
		return obj.Addr{Type: obj.TYPE_CONST, Offset: 1}
	case '-':
		return obj.Addr{}
	case '<':
		at.Offset = -8
	case '>':
		at.Offset = 8
	case 'x':
		at.Index = arm64.REG_R0
	}
	return at
}

// An encoder knows the bits of each instruction.
type encoder struct {
	forms [opcodeCount]uint32 // zero until first used
	link  *obj.Link
	err   error
}

// golang-asm keeps its tables of instructions in globals.
var initTables sync.Once

func (e *encoder) init() {
	e.forms, e.link = handMade, obj.Linknew(&arm64.Linkarm64)
	e.link.IsAsm, e.link.Headtype = true, objabi.Hlinux
	e.link.DiagFunc = func(format string, args ...any) { e.err = fmt.Errorf("arm64: "+format, args...) }
	initTables.Do(func() { arm64.Linkarm64.Init(e.link) })
}

func (e *encoder) assemble(op opcode) uint32 {
	sample := samples[op]
	if sample.as == 0 {
		e.link.Diag("no instruction for an operator of that kind")
		return 0
	}
	operand := func(i int) obj.Addr { return sampleOperand(sample.operands[i]) }
	p := &obj.Prog{Ctxt: e.link, As: sample.as, From: operand(0), Reg: operand(1).Reg, To: operand(3)}
	if third := operand(2); third.Type != obj.TYPE_NONE {
		p.RestArgs = []obj.Addr{third}
	}
	switch op { // these write a second register, which must differ from the first
	case push:
		p.Scond, p.To.Reg = arm64.C_XPRE, arm64.REG_R1
	case pop:
		p.Scond, p.From.Reg = arm64.C_XPOST, arm64.REG_R1
	case stlxr:
		p.RegTo2 = arm64.REG_R1
	}
	// It skips the first Prog of a function.
	sym := &obj.LSym{Func: &obj.FuncInfo{Text: &obj.Prog{Ctxt: e.link, As: obj.ANOP, Link: p}}}
	e.link.Arch.Assemble(e.link, sym, e.link.NewProg)
	return binary.LittleEndian.Uint32(sym.P) &^ sample.holes
}

// emit appends an instruction with the given bits in its fields.
func (a *Assembler) emit(op opcode, bits uint32) {
	a.reserve(1)
	if a.forms[op] == 0 {
		a.forms[op] = a.assemble(op)
	}
	a.Code = binary.LittleEndian.AppendUint32(a.Code, a.forms[op]|bits)
}

// fields returns the three register fields that most instructions have: the destination and two sources.
func fields(d, n, m register) uint32 { return uint32(d&31) | uint32(n&31)<<5 | uint32(m&31)<<16 }

// width returns the number of bits in a register of the kind.
func width(kind masm.Kind) uint32 {
	if masm.Has64Bits(kind) {
		return 64
	}
	return 32
}

// sf returns the field that says how wide an instruction's general registers are.
func sf(kind masm.Kind) uint32 { return width(kind) / 64 << 31 }

// ftype is sf for floating-point registers.
func ftype(kind masm.Kind) uint32 { return width(kind) / 64 << 22 }
