// How a dynamic block describes its codes: their lengths, with runs shortened, in a third code.

package zlib

// codeDescription is the part of a dynamic block between its type and its tokens.
type codeDescription struct {
	literals, distances int // how many lengths it lists for each alphabet

	items       [literalSymbols + distanceSymbols]struct{ symbol, run uint8 }
	count       int
	frequencies [codeLengthSymbols]uint16

	lengths [codeLengthSymbols]uint8 // of the third code
	listed  int                      // how many of those it lists, in codeLengthOrder
}

// describe fills an empty description.
func (d *codeDescription) describe(lengths codeLengths) {
	d.literals, d.distances = len(lengths.literals), len(lengths.distances)
	d.addAll(lengths.literals)
	d.addAll(lengths.distances)
	chooseLengths(d.lengths[:], d.frequencies[:], codeLengthRootBits)
	d.listed = codeLengthSymbols
	for d.listed > 4 && d.lengths[codeLengthOrder[d.listed-1]] == 0 {
		d.listed--
	}
}

func (d *codeDescription) addAll(lengths []uint8) {
	for i := 0; i < len(lengths); {
		length, run := lengths[i], 1
		for run < 138 && i+run < len(lengths) && lengths[i+run] == length {
			run++
		}
		symbol := length
		switch {
		case length == 0 && run >= 11:
			symbol = repeatZeroLong
		case length == 0 && run >= 3:
			symbol = repeatZero
		case length != 0 && run >= 3 && i > 0 && lengths[i-1] == length:
			symbol, run = repeatPrevious, min(run, 6)
		default:
			run = 1
		}
		d.items[d.count].symbol, d.items[d.count].run = symbol, uint8(run)
		d.count++
		d.frequencies[symbol]++
		i += run
	}
}

// cost returns the number of bits that writeTo would write.
func (d *codeDescription) cost() int {
	return 5 + 5 + 4 + 3*d.listed + symbolCost(d.frequencies[:], d.lengths[:], repeatSpans[:])
}

func (d *codeDescription) writeTo(w *bitWriter) {
	w.write(uint32(d.literals-firstLengthSymbol), 5)
	w.write(uint32(d.distances-1), 5)
	w.write(uint32(d.listed-4), 4)
	for _, symbol := range codeLengthOrder[:d.listed] {
		w.write(uint32(d.lengths[symbol]), 3)
	}
	var codes [codeLengthSymbols]code
	assignCodes(codes[:], d.lengths[:])
	for _, item := range d.items[:d.count] {
		if c := codes[item.symbol]; item.symbol < repeatPrevious {
			w.write(c.alone())
		} else {
			w.write(c.with(repeatSpans[item.symbol-repeatPrevious], uint16(item.run)))
		}
	}
}
