// The deflater's interface, its flushes and the wrapper around its blocks.
//
// The same calls give the same bytes as zlib with a 32 KiB window and memory level 8, which is how
// Java sets it up. Each limit and each tie-break in the deflater's files is part of that promise.

package zlib

import (
	"encoding/binary"
	"errors"
	"hash"
	"hash/adler32"
	"sync"
)

// Level trades speed for size, from 0 for no compression to 9 for the most.
type Level int

const (
	// DefaultLevel stands for level 6.
	DefaultLevel Level = -1
	maxLevel     Level = 9
)

// Strategy suits the search for matches to the data. The values are Java's.
type Strategy int

const (
	// DefaultStrategy is for ordinary data.
	DefaultStrategy Strategy = iota
	// Filtered ignores short matches, from level 4 up.
	Filtered
	// HuffmanOnly looks for no matches.
	HuffmanOnly
)

// Flush says how much of the input so far must become output. The values are Java's, and each
// does all that the lower ones do.
type Flush int

const (
	// NoFlush lets the deflater hold back as much as it likes.
	NoFlush Flush = iota
	// blockFlush ends the block, but may hold back its last few bits.
	blockFlush
	// SyncFlush makes all input so far recoverable from the output so far.
	SyncFlush
	// FullFlush also lets decompression start afresh from this point.
	FullFlush
	// Finish ends the stream.
	Finish

	// Two more values describe the last call, and rank below any flush.
	interrupted Flush = -1 // it ran out of room
	neverCalled Flush = -2
)

var (
	// ErrParams reports a level or a strategy that does not exist.
	ErrParams = errors.New("invalid compression level or strategy")
	// ErrFinishing reports a call other than Finish after the last block has been made.
	ErrFinishing = errors.New("the stream is being finished")
)

// deflateState names the part of the stream that comes next.
type deflateState uint8

const (
	beforeHeader deflateState = iota
	inBlocks
	beforeTrailer
	afterTrailer
)

// Deflater compresses one stream at a time. It is not safe for concurrent use.
type Deflater struct {
	format    Format
	level     Level
	strategy  Strategy
	state     deflateState
	lastFlush Flush
	sum       hash.Hash32 // of the dictionary before the header, and of the input after it

	src, dst []byte // what is left of the current call's input and output

	out    bitWriter
	search search
	block  block
	window window
}

// NewDeflater returns a deflater at the start of a stream. The error is ErrParams.
func NewDeflater(format Format, level Level, strategy Strategy) (*Deflater, error) {
	level, err := checkParams(level, strategy)
	if err != nil {
		return nil, err
	}
	z := spareDeflaters.Get().(*Deflater)
	z.format, z.level, z.strategy = format, level, strategy
	z.Reset()
	return z, nil
}

// A new deflater takes 200 KB, which costs many times more than compressing a short message.
var spareDeflaters = sync.Pool{New: func() any { return &Deflater{sum: adler32.New()} }}

// End gives up the deflater, for NewDeflater to use again.
func (z *Deflater) End() { spareDeflaters.Put(z) }

// checkParams returns the level that level stands for.
func checkParams(level Level, strategy Strategy) (Level, error) {
	switch {
	case level < DefaultLevel || level > maxLevel || strategy < DefaultStrategy || strategy > HuffmanOnly:
		return 0, ErrParams
	case level == DefaultLevel:
		return 6, nil
	}
	return level, nil
}

// Reset starts a new stream with the current format, level and strategy.
func (z *Deflater) Reset() {
	z.state, z.lastFlush = beforeHeader, neverCalled
	z.out, z.search = bitWriter{queue: z.out.queue[:0]}, newSearch()
	z.sum.Reset()
	z.block.reset()
	z.window.forget()
	z.window.staleSlides = 0
}

// Adler returns the Adler-32 of the input so far, or of the dictionary if the stream has not
// begun. It is 1 for a raw stream.
func (z *Deflater) Adler() uint32 { return z.sum.Sum32() }

// SetDictionary supplies data that matches may refer to. A wrapped stream takes it before the
// first output, and a raw one also after a flush. The error is ErrUnexpectedDictionary.
func (z *Deflater) SetDictionary(dictionary []byte) error {
	w := &z.window
	if w.lookahead() > 0 || z.format == Wrapped && z.state != beforeHeader && z.state != afterTrailer {
		return ErrUnexpectedDictionary
	}
	if z.format == Wrapped && z.state == beforeHeader {
		z.sum.Write(dictionary)
	} else if len(dictionary) >= windowSize {
		w.forget()
	}
	for rest, again := lastWindow(dictionary), true; again; again = len(rest) > 0 {
		rest = rest[w.fill(rest):]
		w.indexRange(w.pos, w.end)
		w.pos = max(w.pos, w.end-(minMatch-1))
	}
	w.unindexed, w.pos, w.blockStart = w.lookahead(), w.end, w.end
	z.search = newSearch()
	return nil
}

// SetParams changes the level and the strategy. If that changes the method, src and all earlier
// input are first compressed in the old way, as by Deflate; when dst is too small for that,
// applied is false and the call must be repeated. The errors are ErrParams and ErrFinishing.
func (z *Deflater) SetParams(dst, src []byte, level Level, strategy Strategy) (p Progress, applied bool, err error) {
	if level, err = checkParams(level, strategy); err != nil {
		return p, false, err
	}
	if z.lastFlush != neverCalled && (strategy != z.strategy || efforts[level].method != efforts[z.level].method) {
		p, err = z.Deflate(dst, src, blockFlush)
		if err != nil || p.Consumed < len(src) || z.window.blockStart != z.window.end {
			return p, false, err
		}
	}
	if level != 0 {
		z.window.catchUp()
	}
	z.level, z.strategy = level, strategy
	return p, true, nil
}

// Deflate compresses src into dst until it needs more of either. A call that fills dst must be
// repeated with the same flush. It keeps neither slice. The error is ErrFinishing.
func (z *Deflater) Deflate(dst, src []byte, flush Flush) (Progress, error) {
	if z.state >= beforeTrailer && flush != Finish {
		return Progress{}, ErrFinishing
	}
	if len(dst) == 0 {
		return Progress{}, nil
	}
	z.src, z.dst = src, dst
	finished := z.advance(flush)
	p := Progress{Consumed: len(src) - len(z.src), Produced: len(dst) - len(z.dst), Finished: finished}
	z.src, z.dst = nil, nil
	return p, nil
}

// advance does the work of one call, and reports whether the stream is complete.
func (z *Deflater) advance(flush Flush) bool {
	// A flush with nothing new to flush would only add an empty block.
	redundant := len(z.src) == 0 && flush <= z.lastFlush && flush != Finish && !z.out.waiting()
	z.lastFlush = flush
	if redundant {
		return false
	}
	if !z.drain() {
		return z.suspend()
	}
	if z.state == beforeHeader {
		z.writeHeader()
		z.state = inBlocks
		if z.drain(); z.out.waiting() {
			return z.suspend()
		}
	}
	if z.state == inBlocks {
		if len(z.src) == 0 && z.window.lookahead() == 0 && flush == NoFlush {
			return false
		}
		if !z.writeBlocks(flush) {
			return z.suspend()
		}
	}
	if len(z.src) > 0 { // It came too late to be part of the stream.
		return false
	}
	if z.state == beforeTrailer && z.format == Wrapped {
		z.out.queue = binary.BigEndian.AppendUint32(z.out.queue, z.sum.Sum32())
		z.drain()
	}
	z.state = afterTrailer
	return !z.out.waiting()
}

// suspend ends a call. If the output is full, the next has work to do even without new input.
func (z *Deflater) suspend() (finished bool) {
	if len(z.dst) == 0 {
		z.lastFlush = interrupted
	}
	return false
}

// writeBlocks compresses the input, and reports whether it is time for the trailer.
func (z *Deflater) writeBlocks(flush Flush) bool {
	var result outcome
	switch method := efforts[z.level].method; {
	case method == storing:
		result = z.deflateStored(flush)
	case z.strategy == HuffmanOnly:
		result = z.deflateLiterals(flush)
	case method == greedy:
		result = z.deflateGreedily(flush)
	default:
		result = z.deflateLazily(flush)
	}
	switch {
	case result >= ending:
		z.state = beforeTrailer
	case result == flushed && flush != blockFlush:
		z.out.writeStoredBlock(nil, false)
		z.drain()
		if flush == FullFlush {
			z.window.forget()
		}
	}
	return result == ended
}

func (z *Deflater) writeHeader() {
	if z.format == Raw {
		return
	}
	header := uint16(maxWindowField<<12 | methodDeflate<<8)
	switch { // two bits hint at the level
	case z.level < 2 || z.strategy == HuffmanOnly:
	case z.level < 6:
		header |= 1 << 6
	case z.level == 6:
		header |= 2 << 6
	default:
		header |= 3 << 6
	}
	if z.window.pos > 0 {
		header |= dictionaryFlag
	}
	z.out.queue = binary.BigEndian.AppendUint16(z.out.queue, header+headerDivisor-header%headerDivisor)
	if header&dictionaryFlag != 0 {
		z.out.queue = binary.BigEndian.AppendUint32(z.out.queue, z.sum.Sum32())
	}
	z.sum.Reset()
}

// consume moves past n bytes of input.
func (z *Deflater) consume(n int) {
	if z.format == Wrapped {
		z.sum.Write(z.src[:n])
	}
	z.src = z.src[n:]
}

// drain moves queued bytes to the output, and reports whether it has room for more.
func (z *Deflater) drain() bool {
	z.dst = z.dst[z.out.drain(z.dst):]
	return len(z.dst) > 0
}
