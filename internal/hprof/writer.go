// The encoding: big-endian records, of which the heap's are segments full of smaller ones.

package hprof

import (
	"encoding/binary"
	"os"
	"time"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
)

// An id names an object, a text or a frame. That of an object is its reference, so an analyzer
// reckons with 4-byte references and 8-byte headers, which is what objects have.
type id = uint32

const idSize = 4

// The tags of records.
const (
	tagText      = 0x01
	tagLoadClass = 0x02
	tagFrame     = 0x04
	tagTrace     = 0x05
	tagSegment   = 0x1c
	tagEnd       = 0x2c
)

const (
	bufferSize = 256 << 10
	// maxSegment is the size at which a segment is ended. One array may be larger.
	maxSegment = 64 << 20
	// maxElements is how many bytes of an array fit a segment, whose length has 32 bits. The rest is left out.
	maxElements = 1<<32 - 1<<10
)

// A writer writes nothing after its first error.
type writer struct {
	file    *os.File
	err     error
	buffer  []byte
	flushed int64
	segment int64 // where the contents of the open segment start, or zero
	texts   map[string]id
}

func (w *writer) size() int64 { return w.flushed + int64(len(w.buffer)) }

func (w *writer) flush() {
	if w.err == nil {
		_, w.err = w.file.Write(w.buffer)
	}
	w.flushed, w.buffer = w.size(), w.buffer[:0]
}

func (w *writer) flushIfFull() {
	if len(w.buffer) >= bufferSize {
		w.flush()
	}
}

func (w *writer) u1(n uint8) { w.buffer = append(w.buffer, n) }
func (w *writer) u2(n int)   { w.buffer = binary.BigEndian.AppendUint16(w.buffer, uint16(n)) }

func (w *writer) u4(numbers ...uint32) {
	for _, n := range numbers {
		w.buffer = binary.BigEndian.AppendUint32(w.buffer, n)
	}
}

func (w *writer) value(kind classfile.Kind, v heap.Value) {
	switch kind.Size() {
	case 1:
		w.u1(uint8(v))
	case 2:
		w.u2(int(v))
	case 4:
		w.u4(uint32(v))
	default:
		w.buffer = binary.BigEndian.AppendUint64(w.buffer, uint64(v))
	}
}

// typeOf returns the format's code for a kind of field or element.
func typeOf(kind classfile.Kind) uint8 {
	return [...]uint8{
		classfile.Reference: 2, classfile.Boolean: 4, classfile.Char: 5, classfile.Float: 6, classfile.Double: 7,
		classfile.Byte: 8, classfile.Short: 9, classfile.Int: 10, classfile.Long: 11,
	}[kind]
}

func (w *writer) header() {
	w.buffer = append(w.buffer, "JAVA PROFILE 1.0.2\x00"...)
	w.u4(idSize)
	w.value(classfile.Long, heap.LongValue(time.Now().UnixMilli()))
}

func (w *writer) startRecord(tag uint8, length int) {
	const microseconds = 0
	w.flushIfFull()
	w.u1(tag)
	w.u4(microseconds, uint32(length))
}

func (w *writer) record(tag uint8, numbers ...uint32) {
	w.startRecord(tag, 4*len(numbers))
	w.u4(numbers...)
}

// text returns the id of s. If that is new it writes a record, so no segment may be open.
func (w *writer) text(s string) id {
	if w.texts[s] == 0 {
		w.texts[s] = id(len(w.texts) + 1)
		w.startRecord(tagText, idSize+len(s))
		w.u4(w.texts[s])
		w.buffer = append(w.buffer, s...)
	}
	return w.texts[s]
}

// entry starts a part of the heap, which will have so many bytes of elements.
func (w *writer) entry(tag uint8, elements int, numbers ...uint32) {
	if w.segment != 0 && w.size()-w.segment+int64(elements) > maxSegment {
		w.endSegment()
	}
	if w.flushIfFull(); w.segment == 0 {
		w.startRecord(tagSegment, 0)
		w.segment = w.size()
	}
	w.u1(tag)
	w.u4(numbers...)
}

// endSegment goes back to fill in its length.
func (w *writer) endSegment() {
	if w.flush(); w.err == nil {
		_, w.err = w.file.WriteAt(binary.BigEndian.AppendUint32(nil, uint32(w.size()-w.segment)), w.segment-4)
	}
	w.segment = 0
}
