// The three ways in which the deflater turns input into literals and matches.

package zlib

// method is how a level treats its input.
type method uint8

const (
	storing method = iota // no compression
	greedy                // take each match as it is found
	lazy                  // give up a match if the next position has a longer one
)

// effort is how hard a level looks for matches.
type effort struct {
	method method
	good   int // with a match this long to beat, make a quarter of the tries
	short  int // lazy: try to beat only a shorter match; greedy: index within no longer match
	enough int // stop looking at a match this long
	tries  int // candidates to look at
}

var efforts = [maxLevel + 1]effort{
	{method: storing},
	{greedy, 4, 4, 8, 4},
	{greedy, 4, 5, 16, 8},
	{greedy, 4, 6, 32, 32},
	{lazy, 4, 4, 16, 16},
	{lazy, 8, 16, 32, 32},
	{lazy, 8, 16, 128, 128},
	{lazy, 8, 32, 128, 256},
	{lazy, 32, 128, 258, 1024},
	{lazy, 32, 258, 258, 4096},
}

// search is what the methods carry from one position to the next.
//
// Both lengths are usually minMatch-1 when there is no match, but the methods leave zero in them
// after writing one. A method that takes over through SetParams starts from that, and a length
// of zero makes longestMatch pass over some candidates, so the difference shows in the output.
type search struct {
	found    match // at the last position
	toBeat   int
	deferred bool // the byte before pos is not in the block yet
}

func newSearch() search {
	return search{found: match{length: minMatch - 1}, toBeat: minMatch - 1}
}

// outcome is how far a method got.
type outcome uint8

const (
	suspended outcome = iota // it needs more input or more room
	flushed                  // all input is in complete blocks
	ending                   // the last block is made, and a later call is to end the stream
	ended                    // the last block is in the output
)

// canAdvance tops up a lookahead below the wanted size, and reports whether to go on. Only a
// flush justifies going on with less.
func (z *Deflater) canAdvance(wanted int, flush Flush) bool {
	return z.window.lookahead() >= wanted || z.topUp(wanted, flush)
}

func (z *Deflater) topUp(wanted int, flush Flush) bool {
	w := &z.window
	for again := true; again; again = w.lookahead() < minLookahead && len(z.src) > 0 {
		z.consume(w.fill(z.src))
	}
	return w.lookahead() >= wanted || flush != NoFlush && w.lookahead() > 0
}

func (z *Deflater) deflateGreedily(flush Flush) outcome {
	w, s, effort := &z.window, &z.search, &efforts[z.level]
	for z.canAdvance(minLookahead, flush) {
		if candidate := w.firstCandidate(); candidate != 0 {
			s.found = w.longestMatch(candidate, s.toBeat, effort)
		}
		if length := s.found.length; length >= minMatch {
			z.block.addMatch(length, s.found.distance)
			if length <= effort.short && w.lookahead()-length >= minMatch {
				w.indexRange(w.pos+1, w.pos+length)
			}
			w.pos += length
			s.found = match{}
		} else {
			z.block.addLiteral(w.data[w.pos])
			w.pos++
		}
		if z.block.full() && !z.endBlock(false) {
			return suspended
		}
	}
	return z.endInput(flush, minMatch-1)
}

func (z *Deflater) deflateLazily(flush Flush) outcome {
	w, s, effort := &z.window, &z.search, &efforts[z.level]
	for z.canAdvance(minLookahead, flush) {
		previous := s.found
		s.found, s.toBeat = match{length: minMatch - 1}, previous.length
		if candidate := w.firstCandidate(); candidate != 0 && previous.length < effort.short {
			if m := w.longestMatch(candidate, s.toBeat, effort); z.worthwhile(m) {
				s.found = m
			}
		}
		switch {
		case previous.length >= minMatch && previous.length >= s.found.length:
			z.block.addMatch(previous.length, previous.distance)
			next := w.pos - 1 + previous.length
			w.indexRange(w.pos+1, next)
			w.pos = next
			*s = search{found: match{length: minMatch - 1}}
			if z.block.full() && !z.endBlock(false) {
				return suspended
			}
		case s.deferred:
			z.block.addLiteral(w.data[w.pos-1])
			if z.block.full() {
				z.endBlock(false)
			}
			if w.pos++; len(z.dst) == 0 {
				return suspended
			}
		default:
			s.deferred = true
			w.pos++
		}
	}
	if flush != NoFlush && s.deferred {
		z.block.addLiteral(w.data[w.pos-1])
		s.deferred = false
	}
	return z.endInput(flush, minMatch-1)
}

// worthwhile rejects the short matches that are likely to cost more than their literals.
func (z *Deflater) worthwhile(m match) bool {
	if z.strategy == Filtered {
		return m.length > 5
	}
	return m.length != minMatch || m.distance <= 4096
}

func (z *Deflater) deflateLiterals(flush Flush) outcome {
	w := &z.window
	for z.canAdvance(1, flush) {
		z.search.found = match{}
		z.block.addLiteral(w.data[w.pos])
		w.pos++
		if z.block.full() && !z.endBlock(false) {
			return suspended
		}
	}
	return z.endInput(flush, 0)
}

// endInput completes the block if a flush asks for it. The given number of final positions
// lacked the bytes for a hash.
func (z *Deflater) endInput(flush Flush, unindexed int) outcome {
	if flush == NoFlush {
		return suspended
	}
	z.window.unindexed = min(unindexed, z.window.pos)
	if flush == Finish {
		if !z.endBlock(true) {
			return ending
		}
		return ended
	}
	if len(z.block.tokens) > 0 && !z.endBlock(false) {
		return suspended
	}
	return flushed
}

// endBlock writes the current block, and reports whether there is room for more output.
func (z *Deflater) endBlock(last bool) bool {
	w := &z.window
	var data []byte
	if w.blockStart >= 0 {
		data = w.data[w.blockStart:w.pos]
	}
	z.block.writeTo(&z.out, data, last)
	z.block.reset()
	w.blockStart = w.pos
	return z.drain()
}
