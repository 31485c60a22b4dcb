// The inflater's interface, and the state machine that lets it stop at any byte of input or output.

package zlib

import (
	"errors"
	"hash"
	"hash/adler32"
	"math/bits"
	"sync"
)

// FormatError reports corrupt input. Its text is the message of Java's DataFormatException.
type FormatError string

func (e FormatError) Error() string { return string(e) }

const (
	errHeaderCheck    FormatError = "incorrect header check"
	errMethod         FormatError = "unknown compression method"
	errWindowSize     FormatError = "invalid window size"
	errBlockType      FormatError = "invalid block type"
	errStoredLength   FormatError = "invalid stored block lengths"
	errSymbolCount    FormatError = "too many length or distance symbols"
	errCodeLengthCode FormatError = "invalid code lengths set"
	errRepeat         FormatError = "invalid bit length repeat"
	errNoEndOfBlock   FormatError = "invalid code -- missing end-of-block"
	errLiteralCode    FormatError = "invalid literal/lengths set"
	errDistanceCode   FormatError = "invalid distances set"
	errLiteral        FormatError = "invalid literal/length code"
	errDistance       FormatError = "invalid distance code"
	errTooFarBack     FormatError = "invalid distance too far back"
	errDataCheck      FormatError = "incorrect data check"
)

// ErrWrongDictionary reports a dictionary whose checksum is not the one that the stream names.
var ErrWrongDictionary = errors.New("the dictionary is not the one that the stream needs")

// Why a step could not go on, other than corrupt input. Neither leaves the package.
var (
	errStarved = errors.New("the step needs more input")
	errPaused  = errors.New("the step needs room for output or a dictionary, or the stream is over")
)

// inflateState names the step that comes next.
type inflateState uint8

const (
	atHeader inflateState = iota
	atDictionaryID
	atDictionary
	atBlockHeader
	atStoredLength
	inStoredData
	atSymbolCounts
	inCodeLengthCode
	inCodeLengths
	inSymbols
	atLiteral // decoded, but not yet written
	inMatch   // decoded, but not yet written in full
	atTrailer
	atEnd
)

// Inflater decompresses one stream at a time. It is not safe for concurrent use.
type Inflater struct {
	format Format
	state  inflateState
	err    error // the FormatError that ended the stream

	in  bitReader
	dst []byte // the output of the current call, written up to out
	out int

	// history is the dictionary and the output of earlier calls, or at least their last window.
	// Matches within one call copy from dst, so a stream inflated at once never needs it.
	history []byte

	sum            hash.Hash32 // of the output so far, apart from dst[summed:]
	summed         int
	dictionaryID   uint32
	haveDictionary bool

	lastBlock bool
	literal   byte
	remaining int // bytes of the match or the stored block
	distance  int

	header  dynamicHeader
	tables  *decodeTables // the fixed tables, or &dynamic
	dynamic decodeTables
}

// NewInflater returns an inflater at the start of a stream.
func NewInflater(format Format) *Inflater {
	z := spareInflaters.Get().(*Inflater)
	z.format = format
	z.Reset()
	return z
}

var spareInflaters = sync.Pool{New: func() any { return &Inflater{sum: adler32.New()} }}

// End gives up the inflater, for NewInflater to use again.
func (z *Inflater) End() { spareInflaters.Put(z) }

// Reset starts a new stream of the same format.
func (z *Inflater) Reset() {
	z.state, z.err, z.in = atBlockHeader, nil, bitReader{}
	z.history, z.haveDictionary = z.history[:0], false
	if z.format == Wrapped {
		z.state = atHeader
		z.sum.Reset()
	}
}

// Inflate decompresses src into dst until it needs more of either, needs a dictionary or reaches
// the end of the stream. It consumes no byte that follows the stream, and keeps neither slice.
//
// The error is a FormatError, which later calls repeat. The counts are valid along with it.
func (z *Inflater) Inflate(dst, src []byte) (Progress, error) {
	if z.err != nil {
		return Progress{}, z.err
	}
	z.in.src, z.in.pos = src, 0
	z.dst, z.out, z.summed = dst, 0, 0
	var stop error
	for stop == nil {
		stop = z.step()
	}
	if stop != errStarved {
		z.in.unread()
		if stop != errPaused {
			z.err = stop
		}
	}
	z.sumOutput()
	if z.state != atEnd {
		z.remember(dst[:z.out])
	}
	z.in.src, z.dst = nil, nil
	return Progress{Consumed: z.in.pos, Produced: z.out, Finished: z.state == atEnd}, z.err
}

// NeedsDictionary reports whether the stream waits for SetDictionary.
func (z *Inflater) NeedsDictionary() bool {
	return z.state == atDictionary && !z.haveDictionary
}

// SetDictionary supplies data that matches may refer to. A raw stream takes it at any time, and a
// wrapped one only when it has asked. The errors are ErrUnexpectedDictionary and ErrWrongDictionary.
func (z *Inflater) SetDictionary(dictionary []byte) error {
	if z.format == Wrapped {
		if z.state != atDictionary {
			return ErrUnexpectedDictionary
		}
		if adler32.Checksum(dictionary) != z.dictionaryID {
			return ErrWrongDictionary
		}
	}
	z.remember(dictionary)
	z.haveDictionary = true
	return nil
}

// Adler returns the Adler-32 of the output so far, or of the dictionary that the stream has just
// asked for. It is 0 for a raw stream.
func (z *Inflater) Adler() uint32 {
	switch {
	case z.format == Raw:
		return 0
	case z.state == atDictionary:
		return z.dictionaryID
	}
	return z.sum.Sum32()
}

// step advances the stream a little. A step that starves keeps its bits loaded and runs again in
// the next call.
func (z *Inflater) step() error {
	switch z.state {
	case atHeader:
		return z.readHeader()
	case atDictionaryID:
		return z.readDictionaryID()
	case atDictionary:
		if z.haveDictionary {
			z.state = atBlockHeader
			return nil
		}
	case atBlockHeader:
		return z.readBlockHeader()
	case atStoredLength:
		return z.readStoredLength()
	case inStoredData:
		return z.copyStored()
	case atSymbolCounts:
		return z.readSymbolCounts()
	case inCodeLengthCode:
		return z.readCodeLengthCode()
	case inCodeLengths:
		return z.readCodeLengths()
	case inSymbols:
		z.decodeRun()
		return z.decodeSymbol()
	case atLiteral:
		return z.writeLiteral()
	case inMatch:
		return z.writeMatch()
	case atTrailer:
		return z.readTrailer()
	}
	return errPaused
}

func (z *Inflater) readHeader() error {
	if !z.in.has(16) {
		return errStarved
	}
	header := bits.ReverseBytes16(uint16(z.in.take(16)))
	switch {
	case header%headerDivisor != 0:
		return errHeaderCheck
	case header>>8&15 != methodDeflate:
		return errMethod
	case header>>12 > maxWindowField:
		return errWindowSize
	case header&dictionaryFlag != 0:
		z.state = atDictionaryID
	default:
		z.state = atBlockHeader
	}
	return nil
}

func (z *Inflater) readDictionaryID() error {
	if !z.in.has(32) {
		return errStarved
	}
	z.dictionaryID = bits.ReverseBytes32(z.in.take(32))
	z.state = atDictionary
	return nil
}

func (z *Inflater) readTrailer() error {
	if z.format == Wrapped {
		z.in.align()
		if !z.in.has(32) {
			return errStarved
		}
		z.sumOutput()
		if bits.ReverseBytes32(z.in.take(32)) != z.sum.Sum32() {
			return errDataCheck
		}
	}
	z.state = atEnd
	return nil
}

// sumOutput brings the checksum up to date.
func (z *Inflater) sumOutput() {
	if z.format == Wrapped {
		z.sum.Write(z.dst[z.summed:z.out])
		z.summed = z.out
	}
}

// remember adds data to the history, which may grow to two windows so that it is seldom moved.
func (z *Inflater) remember(data []byte) {
	data = lastWindow(data)
	if len(z.history)+len(data) > 2*windowSize {
		z.history = append(z.history[:0], lastWindow(z.history)[len(data):]...)
	}
	z.history = append(z.history, data...)
}
