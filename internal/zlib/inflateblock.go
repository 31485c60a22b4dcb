// The inflater's steps for the start of a block, and for stored blocks.

package zlib

func (z *Inflater) readBlockHeader() error {
	if !z.in.has(3) {
		return errStarved
	}
	z.lastBlock = z.in.take(1) == 1
	switch blockType(z.in.take(2)) {
	case storedBlock:
		z.in.align()
		z.state = atStoredLength
	case fixedBlock:
		z.tables, z.state = fixedTables(), inSymbols
	case dynamicBlock:
		z.state = atSymbolCounts
	default:
		return errBlockType
	}
	return nil
}

func (z *Inflater) endBlock() {
	z.state = atBlockHeader
	if z.lastBlock {
		z.state = atTrailer
	}
}

func (z *Inflater) readStoredLength() error {
	if !z.in.has(32) {
		return errStarved
	}
	length, complement := z.in.take(16), z.in.take(16)
	if length != complement^0xffff {
		return errStoredLength
	}
	z.in.unread()
	z.remaining, z.state = int(length), inStoredData
	return nil
}

func (z *Inflater) copyStored() error {
	data := z.in.src[z.in.pos:]
	n := copy(z.dst[z.out:], data[:min(len(data), z.remaining)])
	z.in.pos += n
	z.out += n
	z.remaining -= n
	if z.remaining > 0 {
		return errPaused // No bits are loaded, so it does not matter which side ran out.
	}
	z.endBlock()
	return nil
}

// dynamicHeader is the partly read description of a dynamic block's codes.
type dynamicHeader struct {
	literals, distances, codeLengths int // how many lengths the block lists for each alphabet

	lengths [literalSymbols + distanceSymbols]uint8
	read    int
	table   [1 << codeLengthRootBits]entry
}

func (z *Inflater) readSymbolCounts() error {
	if !z.in.has(14) {
		return errStarved
	}
	h := &z.header
	h.literals = firstLengthSymbol + int(z.in.take(5))
	h.distances = 1 + int(z.in.take(5))
	h.codeLengths = 4 + int(z.in.take(4))
	if h.literals > literalSymbols || h.distances > distanceSymbols {
		return errSymbolCount
	}
	clear(h.lengths[:codeLengthSymbols])
	h.read, z.state = 0, inCodeLengthCode
	return nil
}

func (z *Inflater) readCodeLengthCode() error {
	h := &z.header
	for ; h.read < h.codeLengths; h.read++ {
		if !z.in.has(3) {
			return errStarved
		}
		h.lengths[codeLengthOrder[h.read]] = uint8(z.in.take(3))
	}
	// An empty code reads as a zero length for each bit, and so fails for want of an end of block.
	shape := buildTable(h.table[:], codeLengthRootBits, h.lengths[:codeLengthSymbols], codeLengthEntry)
	if shape != completeCode && shape != emptyCode {
		return errCodeLengthCode
	}
	h.read, z.state = 0, inCodeLengths
	return nil
}

func (z *Inflater) readCodeLengths() error {
	const widest = codeLengthRootBits + 7
	h, in := &z.header, &z.in
	lengths := h.lengths[:h.literals+h.distances]
	for h.read < len(lengths) {
		if in.n < widest {
			in.fill()
		}
		e := h.table[in.bits%(1<<codeLengthRootBits)]
		if e.width() > in.n {
			return errStarved
		}
		symbol, extra := e.value(), in.take(e.width())>>e.codeLength()
		if symbol < repeatPrevious {
			lengths[h.read] = uint8(symbol)
			h.read++
			continue
		}
		end := h.read + int(repeatSpans[symbol-repeatPrevious].base) + int(extra)
		if end > len(lengths) || symbol == repeatPrevious && h.read == 0 {
			return errRepeat
		}
		if symbol == repeatPrevious {
			for i := h.read; i < end; i++ {
				lengths[i] = lengths[h.read-1]
			}
		} else {
			clear(lengths[h.read:end])
		}
		h.read = end
	}
	if lengths[endOfBlock] == 0 {
		return errNoEndOfBlock
	}
	z.tables, z.state = &z.dynamic, inSymbols
	return z.dynamic.build(lengths[:h.literals], lengths[h.literals:])
}
