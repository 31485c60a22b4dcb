// The inflater's steps for the literals and matches of a compressed block: a fast loop for the
// common cases, and careful steps for everything else.

package zlib

import "encoding/binary"

// decodeRun decodes literals and matches while there is plenty of input and room. It stops in
// front of anything that takes care, errors included, and leaves that to decodeSymbol.
func (z *Inflater) decodeRun() {
	t, src, dst, out := z.tables, z.in.src, z.dst, z.out
	pos, bits, n := z.in.pos, z.in.bits, z.in.n
	for pos+8 <= len(src) && out+2 <= len(dst) {
		// One refill covers the widest match, which has 48 bits.
		pos, bits, n = refilled(src, pos, bits, n)
		e := t.literal(bits)
		if e&isLiteral != 0 {
			dst[out] = byte(e.value())
			out, bits, n = out+1, bits>>e.width(), n-e.width()
			if e = t.literal(bits); e&isLiteral != 0 {
				dst[out] = byte(e.value())
				out, bits, n = out+1, bits>>e.width(), n-e.width()
			}
			continue
		}
		rest := bits >> e.width()
		d := t.distance(rest)
		end, distance := out+e.number(bits), d.number(rest)
		if (e|d)&(isEndOfBlock|isInvalid) != 0 || end+8 > len(dst) {
			break
		}
		from, source := out-distance, dst
		if from < 0 {
			from, source = from+len(z.history), z.history
			if from < 0 || from+end-out+8 > len(source) {
				break
			}
		}
		bits, n = rest>>d.width(), n-e.width()-d.width()
		if distance < 8 {
			for ; out < end; out, from = out+1, from+1 {
				dst[out] = source[from]
			}
			continue
		}
		// Copying by words overshoots, and the caller may care about the bytes beyond the output.
		beyond := binary.LittleEndian.Uint64(dst[end : end+8])
		for ; out < end; out, from = out+8, from+8 {
			binary.LittleEndian.PutUint64(dst[out:out+8], binary.LittleEndian.Uint64(source[from:from+8]))
		}
		binary.LittleEndian.PutUint64(dst[end:end+8], beyond)
		out = end
	}
	z.out, z.in.pos, z.in.bits, z.in.n = out, pos, bits, n
}

// decodeSymbol decodes one literal, match or end of block. It needs no room for output, so a
// buffer of exactly the right size is enough to reach the end of the stream.
func (z *Inflater) decodeSymbol() error {
	in := &z.in
	in.fill()
	e := z.tables.literal(in.bits)
	if e.width() > in.n {
		return errStarved
	}
	if e&(isLiteral|isEndOfBlock|isInvalid) != 0 {
		in.take(e.width())
		switch {
		case e&isLiteral != 0:
			z.literal, z.state = byte(e.value()), atLiteral
		case e&isEndOfBlock != 0:
			z.endBlock()
		default:
			return errLiteral
		}
		return nil
	}
	rest := in.bits >> e.width()
	d := z.tables.distance(rest)
	if e.width()+d.width() > in.n {
		return errStarved
	}
	z.remaining, z.distance, z.state = e.number(in.bits), d.number(rest), inMatch
	in.take(e.width() + d.width())
	if d&isInvalid != 0 {
		return errDistance
	}
	return nil
}

func (z *Inflater) writeLiteral() error {
	if z.out == len(z.dst) {
		return errPaused
	}
	z.dst[z.out] = z.literal
	z.out++
	z.state = inSymbols
	return nil
}

func (z *Inflater) writeMatch() error {
	if z.out == len(z.dst) {
		return errPaused
	}
	start, end := z.out, min(z.out+z.remaining, len(z.dst))
	if back := z.distance - z.out; back > len(z.history) {
		return errTooFarBack
	} else if back > 0 {
		z.out += copy(z.dst[z.out:end], z.history[len(z.history)-back:])
	}
	// A match may overlap its own output, in which case each copy doubles the source.
	for from := z.out - z.distance; z.out < end; {
		z.out += copy(z.dst[z.out:end], z.dst[from:z.out])
	}
	if z.remaining -= end - start; z.remaining == 0 {
		z.state = inSymbols
	}
	return nil
}
