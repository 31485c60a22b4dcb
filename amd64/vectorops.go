// The instructions of AVX2 and AVX-512 that vector operations are made of.

package amd64

import "github.com/lungo-vm/lungo/jit/masm"

// The forms that most opcodes have.
const (
	ints     = p66 | m0F
	ints38   = p66 | m0F38
	ints3A   = p66 | m0F3A
	longs512 = ints38 | w1 | evexOnly
	floats   = m0F
	doubles  = p66 | m0F | evexW1
)

// several stands for an operation that has no one opcode.
const several vexOp = 1

type byLane = masm.ByLane[vexOp]

var vectorOps = [masm.VectorOpCount]byLane{
	masm.VAdd:         {ints | 0xfc, ints | 0xfd, ints | 0xfe, ints | evexW1 | 0xd4, floats | 0x58, doubles | 0x58},
	masm.VSub:         {ints | 0xf8, ints | 0xf9, ints | 0xfa, ints | evexW1 | 0xfb, floats | 0x5c, doubles | 0x5c},
	masm.VMul:         {1: ints | 0xd5, ints38 | 0x40, longs512 | 0x40, floats | 0x59, doubles | 0x59},
	masm.VDiv:         {4: floats | 0x5e, doubles | 0x5e},
	masm.VAnd:         {ints | 0xdb, ints | 0xdb, ints | 0xdb, ints | 0xdb, floats | 0x54, doubles | 0x54},
	masm.VOr:          {ints | 0xeb, ints | 0xeb, ints | 0xeb, ints | 0xeb, floats | 0x56, doubles | 0x56},
	masm.VXor:         {ints | 0xef, ints | 0xef, ints | 0xef, ints | 0xef, floats | 0x57, doubles | 0x57},
	masm.VAndNot:      {ints | 0xdf, ints | 0xdf, ints | 0xdf, ints | 0xdf, floats | 0x55, doubles | 0x55},
	masm.VMin:         {ints38 | 0x38, ints | 0xea, ints38 | 0x39, longs512 | 0x39},
	masm.VMax:         {ints38 | 0x3c, ints | 0xee, ints38 | 0x3d, longs512 | 0x3d},
	masm.VMinUnsigned: {ints | 0xda, ints38 | 0x3a, ints38 | 0x3b, longs512 | 0x3b},
	masm.VMaxUnsigned: {ints | 0xde, ints38 | 0x3e, ints38 | 0x3f, longs512 | 0x3f},
	masm.VLesser:      {4: floats | 0x5d, doubles | 0x5d},
	masm.VGreater:     {4: floats | 0x5f, doubles | 0x5f},
	masm.VMultiplyAdd: {4: ints38 | 0xb8, ints38 | w1 | 0xb8},
	masm.VAverage:     {ints | 0xe0, ints | 0xe3},

	masm.VMulHighUnsigned:   {1: ints | 0xe4},
	masm.VMulHalves:         {3: ints38 | evexW1 | 0x28},
	masm.VMulHalvesUnsigned: {3: ints | evexW1 | 0xf4},
	masm.VMulPairs:          {2: ints | 0xf5},
	masm.VSumDifferences:    {3: ints | 0xf6},

	masm.VShlEach:  {2: ints38 | 0x47, ints38 | w1 | 0x47},
	masm.VShrEach:  {2: ints38 | 0x46, longs512 | 0x46},
	masm.VUshrEach: {2: ints38 | 0x45, ints38 | w1 | 0x45},
	masm.VShl:      {1: ints | 0x71 | 6<<digitShift, ints | 0x72 | 6<<digitShift, ints | evexW1 | 0x73 | 6<<digitShift},
	masm.VShr:      {1: ints | 0x71 | 4<<digitShift, ints | 0x72 | 4<<digitShift, ints | w1 | evexOnly | 0x72 | 4<<digitShift},
	masm.VUshr:     {1: ints | 0x71 | 2<<digitShift, ints | 0x72 | 2<<digitShift, ints | evexW1 | 0x73 | 2<<digitShift},
	masm.VRotate:   {2: ints | evexOnly | 0x72 | 1<<digitShift, ints | w1 | evexOnly | 0x72 | 1<<digitShift},

	masm.VIsEqual:   {ints | 0x74, ints | 0x75, ints | 0x76, ints38 | evexW1 | 0x29, floats | 0xc2, doubles | 0xc2},
	masm.VIsGreater: {ints | 0x64, ints | 0x65, ints | 0x66, ints38 | evexW1 | 0x37, floats | 0xc2, doubles | 0xc2},
	masm.VIsAtLeast: {4: floats | 0xc2, doubles | 0xc2},

	masm.VShuffle:      {ints38},
	masm.VTruncate:     {pF3 | m0F38 | evexOnly | 0x30, pF3 | m0F38 | evexOnly | 0x33, several},
	masm.VPack:         {ints | 0x63, ints | 0x6b},
	masm.VPackUnsigned: {ints | 0x67, ints38 | 0x2b},
	masm.VJoin:         {several, several, several, several, several, several},
	masm.VLast:         {2: several, several},
	masm.VUpper:        {several, several, several, several, several, several},
	masm.VSlide:        {several, several, several, several, several, several},
	masm.VBlend:        {several, several, several, several, several, several},

	masm.VAbs:   {ints38 | 0x1c, ints38 | 0x1d, ints38 | 0x1e, longs512 | 0x1f},
	masm.VSqrt:  {4: floats | 0x51, doubles | 0x51},
	masm.VFloor: {4: ints3A | 0x08, ints3A | evexW1 | 0x09},
	masm.VRint:  {4: ints3A | 0x08, ints3A | evexW1 | 0x09},
	masm.VCeil:  {4: ints3A | 0x08, ints3A | evexW1 | 0x09},

	masm.VBitCount:     {ints38 | evexOnly | 0x54, 2: ints38 | evexOnly | 0x55, longs512 | 0x55},
	masm.VLeadingZeros: {2: ints38 | evexOnly | 0x44, longs512 | 0x44},

	masm.VWiden:            {1: ints38 | 0x20, ints38 | 0x23, ints38 | 0x25, 0, floats | 0x5a},
	masm.VWidenUnsigned:    {1: ints38 | 0x30, ints38 | 0x33, ints38 | 0x35},
	masm.VWiden4:           {2: ints38 | 0x21, ints38 | 0x24},
	masm.VWiden4Unsigned:   {2: ints38 | 0x31, ints38 | 0x34},
	masm.VFromInt:          {4: floats | 0x5b, pF3 | m0F | 0xe6},
	masm.VFromLong:         {5: pF3 | m0F | w1 | evexOnly | 0xe6},
	masm.VToInteger:        {4: pF3 | m0F | 0x5b, doubles | evexOnly | 0x7a},
	masm.VDoubleToFloat:    {5: doubles | 0x5a},
	masm.VSmallDoubleToInt: {5: doubles | 0xe6},

	masm.VStoreMasked: {several | evexOnly, several | evexOnly, ints38 | 0x8e, ints38 | w1 | 0x8e, ints38 | 0x8e, ints38 | w1 | 0x8e},
}

var (
	vpbroadcast = byLane{ints38 | 0x78, ints38 | 0x79, ints38 | 0x58, ints38 | evexW1 | 0x59, ints38 | 0x58, ints38 | evexW1 | 0x59}
	vpmovm2     = byLane{fromK | 0x28, fromK | w1 | 0x28, fromK | 0x38, fromK | w1 | 0x38, fromK | 0x38, fromK | w1 | 0x38}
)

const (
	fromK = pF3 | m0F38 | evexOnly

	vmovdLoad, vmovdStore     = ints | 0x6e, ints | 0x7e // also from and to a general register, which w1 makes 64 bits
	vmovqLoad, vmovqStore     = pF3 | m0F | 0x7e, ints | 0xd6
	vmovdquLoad, vmovdquStore = pF3 | m0F | 0x6f, pF3 | m0F | 0x7f
	vmovdqu8Store             = pF2 | m0F | 0x7f
	vmovaps                   = floats | 0x28

	vpunpckldq, vpunpcklqdq     = ints | 0x62, ints | 0x6c
	vinserti128, vextracti128   = ints3A | 0x38, ints3A | 0x39
	vinserti64x4, vextracti64x4 = ints3A | w1 | 0x3a, ints3A | w1 | 0x3b
	vpsrldq, vpslldq            = ints | 0x73 | 3<<digitShift, ints | 0x73 | 7<<digitShift
	vpalignr, valignq           = ints3A | 0x0f, ints3A | w1 | 0x03
	vperm2i128, vpermq          = ints3A | 0x46, ints3A | w1
	vpshufd, vshufi32x4         = ints | 0x70, ints3A | 0x43
	vshufps, vpmovqd            = floats | 0xc6, pF3 | m0F38 | evexOnly | 0x35
	vpblendvb, vpternlogd       = ints3A | 0x4c, ints3A | evexOnly | 0x25
	vpmovmskb, vpmovb2m, kmovq  = ints | 0xd7, fromK | 0x29, pF2 | m0F | w1 | 0x93
)
