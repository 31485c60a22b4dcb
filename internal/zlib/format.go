// Package zlib compresses and decompresses DEFLATE streams (RFC 1951), raw or in the zlib
// wrapper (RFC 1950), for java.util.zip.Inflater and Deflater.
//
// Package compress/flate does not fit those classes. Java pushes input in arbitrary fragments
// and asks exactly how much was used, and builds compare the checksums of archives, so the
// compressed bytes must be those of the zlib library.
package zlib

// This file holds what both directions share: the results of a call and the facts of the format.

import "errors"

// Format says what surrounds the compressed blocks.
type Format uint8

const (
	// Wrapped streams have a two-byte header and end with the Adler-32 of the data.
	Wrapped Format = iota
	// Raw streams are bare blocks, as in ZIP and gzip files. Java calls this nowrap.
	Raw
)

// Progress is what one call achieved.
type Progress struct {
	Consumed int  // bytes taken from the input; offer the rest again
	Produced int  // bytes written to the output, whose other bytes keep their values
	Finished bool // the stream is complete
}

// ErrUnexpectedDictionary reports a dictionary set at a point where the stream cannot take one.
var ErrUnexpectedDictionary = errors.New("the stream cannot take a dictionary at this point")

const (
	windowSize    = 1 << 15 // the farthest that a match can reach back
	minMatch      = 3
	maxMatch      = 258
	maxCodeLength = 15

	endOfBlock        = 256
	firstLengthSymbol = 257
	literalSymbols    = 286 // literals, the end of block and match lengths share an alphabet
	distanceSymbols   = 30

	// The fixed codes each have two symbols more, which no valid stream uses.
	fixedLiteralSymbols  = 288
	fixedDistanceSymbols = 32
	fixedDistanceLength  = 5
)

// The fields of the wrapper's header, read as a big-endian 16-bit number.
const (
	methodDeflate  = 8
	maxWindowField = 7
	dictionaryFlag = 1 << 5
	headerDivisor  = 31
)

// blockType is the two-bit field that says how a block is coded.
type blockType uint8

const (
	storedBlock blockType = iota
	fixedBlock
	dynamicBlock
)

// A dynamic block describes its two codes by their code lengths, in an alphabet of its own:
// 0 to 15 are lengths, and the rest stand for runs.
const (
	repeatPrevious    = 16
	repeatZero        = 17
	repeatZeroLong    = 18
	codeLengthSymbols = 19
)

// codeLengthOrder is the order in which a block lists the code lengths of that alphabet.
var codeLengthOrder = [codeLengthSymbols]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// span is the range of numbers that a symbol stands for: base, plus the extra bits that follow it.
type span struct {
	base  uint16
	extra uint8
}

// repeatSpans are the run lengths of the symbols from repeatPrevious.
var repeatSpans = [...]span{{3, 2}, {3, 3}, {11, 7}}

// lengthSpans are the match lengths of the symbols from firstLengthSymbol.
var lengthSpans = [literalSymbols - firstLengthSymbol]span{
	{3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}, {8, 0}, {9, 0}, {10, 0},
	{11, 1}, {13, 1}, {15, 1}, {17, 1}, {19, 2}, {23, 2}, {27, 2}, {31, 2},
	{35, 3}, {43, 3}, {51, 3}, {59, 3}, {67, 4}, {83, 4}, {99, 4}, {115, 4},
	{131, 5}, {163, 5}, {195, 5}, {227, 5}, {258, 0},
}

// distanceSpans are the distances of the distance symbols.
var distanceSpans = [distanceSymbols]span{
	{1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 1}, {7, 1}, {9, 2}, {13, 2}, {17, 3}, {25, 3},
	{33, 4}, {49, 4}, {65, 5}, {97, 5}, {129, 6}, {193, 6}, {257, 7}, {385, 7}, {513, 8}, {769, 8},
	{1025, 9}, {1537, 9}, {2049, 10}, {3073, 10}, {4097, 11}, {6145, 11},
	{8193, 12}, {12289, 12}, {16385, 13}, {24577, 13},
}

// fixedLengths returns the code lengths of the two codes of a fixed block.
func fixedLengths() (literals, distances []uint8) {
	literals = make([]uint8, fixedLiteralSymbols)
	for symbol := range literals {
		switch {
		case 144 <= symbol && symbol < 256:
			literals[symbol] = 9
		case 256 <= symbol && symbol < 280:
			literals[symbol] = 7
		default:
			literals[symbol] = 8
		}
	}
	distances = make([]uint8, fixedDistanceSymbols)
	for symbol := range distances {
		distances[symbol] = fixedDistanceLength
	}
	return literals, distances
}

// lastWindow returns as much of the end of data as a match can reach.
func lastWindow(data []byte) []byte {
	return data[max(0, len(data)-windowSize):]
}
