// Look-up tables that decode Huffman codes. The next few bits of input index a root table, and
// the rare longer codes continue in subtables stored after it.

package zlib

import (
	"math/bits"
	"sync"
)

// entry is all that the decoder needs to know about a code.
//
//	bits  0-5   the length of the code and its extra bits together
//	bits  8-11  the length of the code; in a link, the number of bits that index the subtable
//	bits 12-15  flags; an entry without any is a span
//	bits 16-31  the literal, the base of the span, or the start of the subtable
type entry uint32

const (
	isLiteral entry = 1 << (12 + iota)
	isLink
	isEndOfBlock
	isInvalid
)

func spanEntry(s span) entry { return entry(s.base)<<16 | entry(s.extra) }

func (e entry) withCodeLength(n uint) entry { return e + entry(n<<8|n) }
func (e entry) width() uint                 { return uint(e & 63) }
func (e entry) codeLength() uint            { return uint(e >> 8 & 15) }
func (e entry) value() int                  { return int(e >> 16) }

// number returns the length or distance at the front of input, whose code has the entry e.
func (e entry) number(input uint64) int {
	return e.value() + int(input&(1<<e.width()-1)>>e.codeLength())
}

// follow returns the subtable index for the link e, given the input after the root's bits.
func (e entry) follow(input uint64) int {
	return e.value() + int(input&(1<<e.codeLength()-1))
}

const (
	literalRootBits    = 10
	distanceRootBits   = 8
	codeLengthRootBits = 7 // as long as the longest code, so there are no subtables
)

// decodeTables decode one block. The sizes are the most that any complete code over the
// alphabet takes with these roots.
type decodeTables struct {
	literals  [1334]entry
	distances [402]entry
}

// literal returns the entry of the literal, length or end-of-block code at the front of input.
func (t *decodeTables) literal(input uint64) entry {
	e := t.literals[input%(1<<literalRootBits)]
	if e&isLink != 0 {
		e = t.literals[e.follow(input>>literalRootBits)]
	}
	return e
}

// distance returns the entry of the distance code at the front of input.
func (t *decodeTables) distance(input uint64) entry {
	e := t.distances[input%(1<<distanceRootBits)]
	if e&isLink != 0 {
		e = t.distances[e.follow(input>>distanceRootBits)]
	}
	return e
}

// build fills the tables from the code lengths of a block.
func (t *decodeTables) build(literals, distances []uint8) error {
	if buildTable(t.literals[:], literalRootBits, literals, literalEntry) == malformedCode {
		return errLiteralCode
	}
	if buildTable(t.distances[:], distanceRootBits, distances, distanceEntry) == malformedCode {
		return errDistanceCode
	}
	return nil
}

var fixedTables = sync.OnceValue(func() *decodeTables {
	t := new(decodeTables)
	literals, distances := fixedLengths()
	buildTable(t.literals[:], literalRootBits, literals, literalEntry)
	buildTable(t.distances[:], distanceRootBits, distances, distanceEntry)
	return t
})

func literalEntry(symbol uint16) entry {
	switch {
	case symbol < endOfBlock:
		return entry(symbol)<<16 | isLiteral
	case symbol == endOfBlock:
		return isEndOfBlock
	case symbol < literalSymbols:
		return spanEntry(lengthSpans[symbol-firstLengthSymbol])
	}
	return isInvalid
}

func distanceEntry(symbol uint16) entry {
	if symbol < distanceSymbols {
		return spanEntry(distanceSpans[symbol])
	}
	return isInvalid
}

// codeLengthEntry has the symbol as its value, and counts the extra bits of a run in its width.
func codeLengthEntry(symbol uint16) entry {
	if symbol < repeatPrevious {
		return entry(symbol) << 16
	}
	return spanEntry(span{symbol, repeatSpans[symbol-repeatPrevious].extra})
}

// codeShape classifies a list of code lengths.
type codeShape uint8

const (
	completeCode  codeShape = iota // every string of bits starts with exactly one code
	emptyCode                      // there are no codes
	singleCode                     // there is one code, of one bit
	malformedCode                  // there are too many codes, or too few in any other way
)

// lengthCounts is the number of codes of each length.
type lengthCounts [maxCodeLength + 1]uint16

func (counts *lengthCounts) shape() codeShape {
	const all = 1 << maxCodeLength
	covered := 0
	for length := 1; length <= maxCodeLength; length++ {
		covered += int(counts[length]) * (all >> length)
	}
	switch {
	case covered == all:
		return completeCode
	case covered == 0:
		return emptyCode
	case covered == all/2 && counts[1] == 1:
		return singleCode
	}
	return malformedCode
}

// subtableBits returns the size of a subtable that starts with a code of the given length: it
// grows until the codes still to be placed, which counts describes, fill it.
func (counts *lengthCounts) subtableBits(rootBits, length uint) uint {
	for free := 1<<(length-rootBits) - int(counts[length]); free > 0; free = 2*free - int(counts[length]) {
		length++
	}
	return length - rootBits
}

// streamOrder returns a code as it appears in the stream, which carries its top bit first.
func streamOrder(code, length uint) uint {
	return uint(bits.Reverse16(uint16(code << ((16 - length) & 15))))
}

// buildTable fills table for the canonical code with the given lengths, unless it is malformed.
func buildTable(table []entry, rootBits uint, lengths []uint8, entryOf func(symbol uint16) entry) codeShape {
	var counts lengthCounts
	for _, length := range lengths {
		if length != 0 {
			counts[length&15]++
		}
	}
	shape := counts.shape()
	if shape == malformedCode {
		return shape
	}

	// Codes are numbered in order of length, then of symbol.
	var starts lengthCounts
	for length := 2; length <= maxCodeLength; length++ {
		starts[length] = starts[length-1] + counts[length-1]
	}
	var sorted [fixedLiteralSymbols]uint16
	for symbol, length := range lengths {
		if length != 0 {
			sorted[starts[length&15]] = uint16(symbol)
			starts[length&15]++
		}
	}

	// Doubling the root after each length repeats the short codes with bulk copies.
	unused := isInvalid.withCodeLength(1)
	table[0], table[1] = unused, unused
	var code, placed uint
	for length := uint(1); length <= rootBits; length, code = length+1, code<<1 {
		for range counts[length] {
			table[streamOrder(code, length)] = entryOf(sorted[placed]).withCodeLength(length)
			code, placed = code+1, placed+1
		}
		if length < rootBits {
			copy(table[1<<length:], table[:1<<length])
		}
	}

	var subtable []entry
	free, root := uint(1)<<rootBits, ^uint(0)
	for length := rootBits + 1; length <= maxCodeLength; length, code = length+1, code<<1 {
		for ; counts[length] > 0; counts[length]-- {
			index := streamOrder(code, length)
			if index%(1<<rootBits) != root {
				root = index % (1 << rootBits)
				size := counts.subtableBits(rootBits, length)
				table[root] = entry(free<<16|size<<8) | isLink
				subtable = table[free : free+1<<size]
				free += 1 << size
			}
			e := entryOf(sorted[placed]).withCodeLength(length)
			for i := int(index >> rootBits); i < len(subtable); i += 1 << (length - rootBits) {
				subtable[i] = e
			}
			code, placed = code+1, placed+1
		}
	}
	return shape
}
