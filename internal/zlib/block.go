// The block that the deflater is collecting, and how it is written: stored, with the fixed codes
// or with codes of its own, whichever is shortest.

package zlib

import (
	"math/bits"
	"sync"
)

// maxTokens is the number of literals and matches at which a block ends.
const maxTokens = 1<<14 - 1

// token is a match, or a literal if its distance is zero.
type token struct {
	distance uint16
	value    uint16 // the length or the literal
}

// block is a list of tokens, and the frequencies of their symbols.
type block struct {
	tokens    []token
	literals  [literalSymbols]uint16
	distances [distanceSymbols]uint16
}

func (b *block) reset() {
	*b = block{tokens: b.tokens[:0]}
	b.literals[endOfBlock] = 1
}

func (b *block) full() bool { return len(b.tokens) == maxTokens }

func (b *block) addLiteral(literal byte) {
	b.tokens = append(b.tokens, token{0, uint16(literal)})
	b.literals[literal]++
}

func (b *block) addMatch(length, distance int) {
	b.tokens = append(b.tokens, token{uint16(distance), uint16(length)})
	b.literals[firstLengthSymbol+lengthSpanOf(uint16(length))]++
	b.distances[distanceSpanOf(uint16(distance))]++
}

// lengthSpanOf returns an index into lengthSpans, which has four spans for each power of two.
func lengthSpanOf(length uint16) int {
	if length == maxMatch {
		return len(lengthSpans) - 1
	}
	extra := bits.Len16((length-minMatch)|4) - 3
	return 4*extra + int((length-minMatch)>>(extra&15))
}

// distanceSpanOf returns an index into distanceSpans, which has two spans for each power of two.
func distanceSpanOf(distance uint16) int {
	extra := bits.Len16((distance-1)|2) - 2
	return 2*extra + int((distance-1)>>(extra&15))
}

// codeLengths describe the two codes of a block.
type codeLengths struct{ literals, distances []uint8 }

var fixedCodeLengths = sync.OnceValue(func() codeLengths {
	literals, distances := fixedLengths()
	return codeLengths{literals, distances}
})

// writeTo writes the block in its shortest form. The tokens stand for data, which is nil if it
// has left the window and so cannot be stored.
func (b *block) writeTo(w *bitWriter, data []byte, last bool) {
	var literals [literalSymbols]uint8
	var distances [distanceSymbols]uint8
	fixed, dynamic := fixedCodeLengths(), codeLengths{
		chooseLengths(literals[:], b.literals[:], maxCodeLength),
		chooseLengths(distances[:], b.distances[:], maxCodeLength),
	}
	var description codeDescription
	description.describe(dynamic)

	inBytes := func(bits int) int { return (3 + bits + 7) / 8 } // with the block's header
	fixedSize, dynamicSize := inBytes(b.cost(fixed)), inBytes(description.cost()+b.cost(dynamic))
	switch {
	case data != nil && len(data)+4 <= min(fixedSize, dynamicSize):
		w.writeStoredBlock(data, last)
	case fixedSize <= dynamicSize:
		w.writeBlockHeader(fixedBlock, last)
		b.writeTokens(w, fixed)
	default:
		w.writeBlockHeader(dynamicBlock, last)
		description.writeTo(w)
		b.writeTokens(w, dynamic)
	}
	if last {
		w.align()
	}
}

// cost returns the number of bits that writeTokens would write.
func (b *block) cost(lengths codeLengths) int {
	return symbolCost(b.literals[:], lengths.literals, lengthSpans[:]) +
		symbolCost(b.distances[:], lengths.distances, distanceSpans[:])
}

// symbolCost returns the bits taken by the symbols of an alphabet whose last ones are spans.
func symbolCost(frequencies []uint16, lengths []uint8, spans []span) int {
	total := 0
	for symbol, frequency := range frequencies[:min(len(frequencies), len(lengths))] {
		total += int(frequency) * int(lengths[symbol])
	}
	for i, frequency := range frequencies[len(frequencies)-len(spans):] {
		total += int(frequency) * int(spans[i].extra)
	}
	return total
}

func (b *block) writeTokens(w *bitWriter, lengths codeLengths) {
	var literals [fixedLiteralSymbols]code
	var distances [fixedDistanceSymbols]code
	assignCodes(literals[:], lengths.literals)
	assignCodes(distances[:], lengths.distances)
	for _, t := range b.tokens {
		if t.distance == 0 {
			w.write(literals[t.value].alone())
			continue
		}
		i, j := lengthSpanOf(t.value), distanceSpanOf(t.distance)
		w.write(literals[firstLengthSymbol+i].with(lengthSpans[i], t.value))
		w.write(distances[j].with(distanceSpans[j], t.distance))
	}
	w.write(literals[endOfBlock].alone())
}

// alone returns the code as arguments for bitWriter.write.
func (c code) alone() (uint32, uint) { return uint32(c.bits), uint(c.length) }

// with is like alone, but adds the extra bits that pick number from the symbol's span.
func (c code) with(s span, number uint16) (uint32, uint) {
	return uint32(c.bits) | uint32(number-s.base)<<(c.length&15), uint(c.length + s.extra)
}
