// The deflater's output: a stream of bits, queued until the caller has room for it.

package zlib

import "encoding/binary"

// bitWriter packs bits into bytes, least significant first.
type bitWriter struct {
	queue []byte
	sent  int // how much of queue the caller already has
	bits  uint64
	n     uint // below 32 between calls
}

// write adds a value of n bits, at most 32.
func (w *bitWriter) write(value uint32, n uint) {
	w.bits |= uint64(value) << (w.n & 63)
	if w.n += n; w.n >= 32 {
		w.queue = binary.LittleEndian.AppendUint32(w.queue, uint32(w.bits))
		w.bits, w.n = w.bits>>32, w.n-32
	}
}

// queueWholeBytes leaves fewer than 8 bits outside the queue.
func (w *bitWriter) queueWholeBytes() {
	for ; w.n >= 8; w.bits, w.n = w.bits>>8, w.n-8 {
		w.queue = append(w.queue, byte(w.bits))
	}
}

// align pads to a byte boundary, after which bytes may be appended to the queue directly.
func (w *bitWriter) align() {
	w.n = (w.n + 7) &^ 7
	w.queueWholeBytes()
}

// drain moves as many whole bytes as fit to dst, and returns their number.
func (w *bitWriter) drain(dst []byte) int {
	w.queueWholeBytes()
	n := copy(dst, w.queue[w.sent:])
	if w.sent += n; w.sent == len(w.queue) {
		w.queue, w.sent = w.queue[:0], 0
	}
	return n
}

// waiting reports whether the last drain left bytes behind.
func (w *bitWriter) waiting() bool { return len(w.queue) > 0 }

func (w *bitWriter) writeBlockHeader(kind blockType, last bool) {
	header := uint32(kind) << 1
	if last {
		header |= 1
	}
	w.write(header, 3)
}

// writeStoredHeader starts a stored block of the given length.
func (w *bitWriter) writeStoredHeader(length int, last bool) {
	w.writeBlockHeader(storedBlock, last)
	w.align()
	w.write(uint32(length)|^uint32(length)<<16, 32)
}

// storedHeaderSize returns the number of bytes that writeStoredHeader would add to the queue.
func (w *bitWriter) storedHeaderSize() int { return int(w.n+3+7)/8 + 4 }

func (w *bitWriter) writeStoredBlock(data []byte, last bool) {
	w.writeStoredHeader(len(data), last)
	w.queue = append(w.queue, data...)
}
