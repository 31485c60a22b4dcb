// Level 0. Its blocks are as large as the caller's buffers allow, so their sizes show in the
// output. The window has no lookahead here: it holds the history that a later level may match,
// and from blockStart on, input that waits for a block worth writing.

package zlib

const (
	maxStoredLength = 1<<16 - 1
	minStoredLength = windowSize // short of a flush, smaller blocks are not worth their headers
	maxQueuedBlock  = 1 << 16    // with its header
)

func (z *Deflater) deflateStored(flush Flush) outcome {
	w, offered := &z.window, z.src
	last := z.storeDirectly(flush)
	w.addHistory(offered[:len(offered)-len(z.src)])
	switch {
	case last:
		return ended
	case flush != NoFlush && flush != Finish && len(z.src) == 0 && len(w.waiting()) == 0:
		return flushed
	}

	if len(z.src) > len(w.room()) && w.blockStart >= windowSize {
		w.slideData()
		w.staleSlides++
	}
	z.consume(w.addUnindexed(z.src))

	// What the output had no room for goes through the queue, once it is enough or all there is.
	waiting := w.waiting()
	flushing := len(z.src) == 0 && (flush == Finish || flush != NoFlush && len(waiting) > 0)
	if len(waiting) >= minStoredLength || flushing {
		length := min(len(waiting), maxQueuedBlock-z.out.storedHeaderSize())
		last = flushing && flush == Finish && length == len(waiting)
		z.out.writeStoredBlock(waiting[:length], last)
		w.blockStart += length
		z.drain()
	}
	if last {
		return ending
	}
	return suspended
}

// storeDirectly writes the blocks that fit in the output without passing through the queue. It
// reports whether it wrote the last one.
func (z *Deflater) storeDirectly(flush Flush) (last bool) {
	w := &z.window
	for !last && len(z.dst) >= z.out.storedHeaderSize() {
		available := len(w.waiting()) + len(z.src)
		length := min(available, maxStoredLength, len(z.dst)-z.out.storedHeaderSize())
		last = flush == Finish && length == available
		flushing := flush != NoFlush && length == available && length > 0
		if length < minStoredLength && !flushing && !last {
			break
		}
		z.out.writeStoredHeader(length, last)
		z.drain()
		n := copy(z.dst[:length], w.waiting())
		w.blockStart += n
		z.consume(copy(z.dst[n:length], z.src))
		z.dst = z.dst[length:]
	}
	return last
}

// waiting returns the input that is in no block yet.
func (w *window) waiting() []byte { return w.data[w.blockStart:w.end] }

// addHistory records input that has been written without entering the window.
func (w *window) addHistory(data []byte) {
	switch {
	case len(data) == 0:
		return
	case len(data) >= windowSize:
		w.pos, w.end, w.unindexed = 0, 0, 0
		w.staleSlides += 2
	case len(data) >= len(w.room()):
		w.slideData()
		w.staleSlides++
	}
	w.addUnindexed(lastWindow(data))
	w.blockStart = w.pos
}

// addUnindexed adds as much of data as fits, moves past it, and returns how much that was.
func (w *window) addUnindexed(data []byte) int {
	n := copy(w.room(), data)
	w.pos, w.end = w.pos+n, w.end+n
	w.unindexed = min(w.unindexed+n, windowSize)
	return n
}
