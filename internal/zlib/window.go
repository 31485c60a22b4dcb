// The deflater's sliding window, and the hash chains that find earlier copies of its strings.

package zlib

import (
	"encoding/binary"
	"math/bits"
)

const (
	// minLookahead is the input needed to be sure of the longest match here and of the next hash.
	minLookahead = maxMatch + minMatch + 1
	maxDistance  = windowSize - minLookahead
	hashSize     = 1 << 15
)

// window holds recent input. Everything before pos has been dealt with, and pos to end is the
// lookahead. When pos nears the end of data, the upper half slides down over the lower.
type window struct {
	pos, end   int
	blockStart int // where the current block's data begins; negative if that has slid out
	unindexed  int // positions just before pos that are to enter the chains when more input comes

	// staleSlides counts slides that the chains have not followed. Level 0 puts that work off,
	// since it is needed only if the level changes.
	staleSlides int

	// A chain links the positions whose next three bytes have one hash, newest first. Zero ends
	// it, so nothing ever matches position zero.
	heads [hashSize]uint16
	links [windowSize]uint16

	data [2*windowSize + 8]byte // the padding lets a word be read at any position
}

func (w *window) lookahead() int { return w.end - w.pos }

// room returns the free part of data.
func (w *window) room() []byte { return w.data[w.end : 2*windowSize] }

// forget empties the window.
func (w *window) forget() {
	w.pos, w.end, w.blockStart, w.unindexed = 0, 0, 0, 0
	clear(w.heads[:])
}

// slideData moves the upper half of the data down, and leaves the chains to the caller.
func (w *window) slideData() {
	copy(w.data[:], w.data[windowSize:w.end])
	w.pos -= windowSize
	w.end -= windowSize
	w.blockStart -= windowSize
	w.unindexed = min(w.unindexed, w.pos)
}

func (w *window) slideChains() {
	for _, positions := range [][]uint16{w.heads[:], w.links[:]} {
		for i, position := range positions {
			// A position in the upper half loses its top bit, and any other becomes zero.
			positions[i] = (position - windowSize) & uint16(int16(position)>>15)
		}
	}
}

// catchUp makes the chains follow the slides that they have missed.
func (w *window) catchUp() {
	if w.staleSlides == 1 {
		w.slideChains()
	} else if w.staleSlides > 1 {
		clear(w.heads[:])
	}
	w.staleSlides = 0
}

// fill adds as much of input as fits to the lookahead, and returns how much that was.
func (w *window) fill(input []byte) int {
	if w.pos >= windowSize+maxDistance {
		w.slideData()
		w.slideChains()
	}
	n := copy(w.room(), input)
	w.end += n
	for ; n > 0 && w.unindexed > 0 && w.pos-w.unindexed+minMatch <= w.end; w.unindexed-- {
		w.index(w.pos - w.unindexed)
	}
	return n
}

// index puts a position at the head of its chain, and returns the one that was there.
func (w *window) index(position int) int {
	next := w.data[position : position+minMatch]
	hash := (uint(next[0])<<10 ^ uint(next[1])<<5 ^ uint(next[2])) % hashSize
	previous := w.heads[hash]
	w.heads[hash], w.links[position&(windowSize-1)] = uint16(position), previous
	return int(previous)
}

// indexRange indexes the positions in [from, to) that have three bytes to hash.
func (w *window) indexRange(from, to int) {
	for to = min(to, w.end-minMatch+1); from < to; from++ {
		w.index(from)
	}
}

// firstCandidate indexes pos, and returns the nearest position that may match it, or zero.
func (w *window) firstCandidate() int {
	if w.lookahead() >= minMatch {
		if candidate := w.index(w.pos); w.pos-candidate <= maxDistance {
			return candidate
		}
	}
	return 0
}

// match is a copy of earlier data. A length below minMatch means that there is none.
type match struct{ length, distance int }

// longestMatch follows the chain from candidate for the longest match at pos that is longer than
// toBeat. If it finds none, the result has that length or the lookahead's, and no distance.
func (w *window) longestMatch(candidate, toBeat int, effort *effort) match {
	longest := min(maxMatch, w.lookahead())
	if toBeat >= longest {
		return match{length: longest}
	}
	tries, enough := effort.tries, min(effort.enough, longest)
	if toBeat >= effort.good {
		tries /= 4
	}
	best, pos, oldest := match{length: toBeat}, w.pos, max(0, w.pos-maxDistance)
	for tail := w.pair(pos + toBeat - 1); ; {
		// Most candidates differ at the point where they would overtake the best so far.
		if w.pair(candidate+best.length-1) == tail {
			if length := w.commonLength(candidate, pos, longest); length > max(best.length, minMatch-1) {
				if best = (match{length, pos - candidate}); length >= enough {
					return best
				}
				tail = w.pair(pos + length - 1)
			}
		}
		candidate = int(w.links[candidate&(windowSize-1)])
		if tries--; candidate <= oldest || tries == 0 {
			return best
		}
	}
}

// pair returns the two bytes at a position. The conversion spares a bounds check.
func (w *window) pair(position int) uint16 {
	return binary.LittleEndian.Uint16(w.data[uint16(position):])
}

func (w *window) word(position int) uint64 {
	return binary.LittleEndian.Uint64(w.data[uint16(position):])
}

// commonLength returns the number of equal bytes at two positions, up to limit.
func (w *window) commonLength(a, b, limit int) int {
	for n := 0; n < limit; n += 8 {
		if difference := w.word(a+n) ^ w.word(b+n); difference != 0 {
			return min(limit, n+bits.TrailingZeros64(difference)/8)
		}
	}
	return limit
}
