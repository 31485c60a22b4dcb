// The instructions for ciphers, digests, checksums and long numbers. The first two work on blocks of a vector register.

package masm

// An Extension is a group of those instructions, which a processor has whole or not at all.
type Extension uint8

// The extensions.
const (
	AES Extension = iota // with MultiplyPolynomials
	SHA                  // both SHA-1 and SHA-256
	CRC32C
)

// A RoundKey says where a key is among those of AES. Processors differ in which steps of a round go with which key.
type RoundKey uint8

// The places of a key.
const (
	FirstKey RoundKey = iota
	MiddleKey
	NextToLastKey
	LastKey
)

// FourInts is the shape that the instructions of SHA work on.
var FourInts = Shape{Lane: Int, Lanes: 4}

// A CryptoAssembler may overwrite FloatTemp in any operation, and no two operands may be the same unless they are only read.
type CryptoAssembler interface {
	VectorAssembler

	Has(Extension) bool

	// BroadcastBlock loads the same block into each of a vector.
	BroadcastBlock(s Shape, dst Reg, src Mem)
	// TurnBlocks rotates the four Ints of each block, so that the one at first comes first. dst may be src.
	TurnBlocks(s Shape, dst, src Reg, first int)

	// CryptoBytes returns the size of the widest shape for the next two, which treat each of its blocks alike.
	CryptoBytes() int
	// ApplyRoundKey takes state one key further. To decrypt, the keys are those of the equivalent inverse cipher.
	ApplyRoundKey(s Shape, decrypts bool, which RoundKey, state, key Reg)
	// MultiplyPolynomials multiplies the low or the high halves of a and b without carries. Any of them may be dst.
	MultiplyPolynomials(s Shape, high bool, dst, a, b Reg)

	// SHA1Reverses reports whether SHA-1 wants the first of four words in the last lane.
	SHA1Reverses() bool
	// SHA1Rounds does four rounds of one of the four stages, whose constant fills k. It
	// keeps e rotated left by two bits, in the lane that abcd has a in, and overwrites spare.
	SHA1Rounds(stage int, abcd, e, words, k, spare Reg)
	// SHA1Schedule replaces the oldest four of 16 words with the next four.
	SHA1Schedule(words [4]Reg)

	// SHA256Arrange takes the eight words of the state from their own order to the one for SHA256Rounds, or back.
	SHA256Arrange(back bool, first, second Reg)
	// SHA256Rounds does four rounds, given the sums of their words and constants.
	SHA256Rounds(first, second, sums Reg)
	SHA256Schedule(words [4]Reg)

	// UpdateCRC32C adds a Long or a Boolean, which is an unsigned byte, to a sum. Both are in general registers.
	UpdateCRC32C(kind Kind, sum, data Reg)

	// Accumulate adds the unsigned product of two Longs, or just a if b is absent, to a sum of three, the least first.
	// Every processor has it. It overwrites T0 and T2, of which only a may be the first.
	Accumulate(sum [3]Reg, a, b Operand)
}
