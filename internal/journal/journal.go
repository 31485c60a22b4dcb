// Package journal keeps what the runs of one application have worked out, for its next run.
//
// It holds three things under keys: marks, records, and places. A place is the offset that something was given, and is
// given again, so that the offsets in a record mean in a later run what they did in the first. docs/startup.md has the rest.
//
// A nil Journal knows nothing, and forgets what it is told.
package journal

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/mmap"
)

// A Sort says what is kept under a key.
type Sort uint8

// The sorts, by what they belong to.
const (
	_ Sort = iota

	WellFormed // the mark of a class file that has passed format checking

	Class    // the place of its record
	Methods  // the place of their records
	Verified // what the verifier asked on its way to accepting the class

	RegisterCode // of a method
	Profile      // its place
	Counts       // what was in it
	Hot          // the mark of a method that has had machine code
	MachineCode
	Routine // its place

	Receivers // the place of a call's profile
)

// A Key is a Sort, and 60 bits that tell apart the things of that sort.
type Key uint64

const sortShift, indexBits = 60, 30

// KeyOf returns the key for something that belongs to the record at an offset. Both numbers must be under 1 GiB.
func KeyOf[O ~uint32](sort Sort, owner O, index uint32) Key {
	return Key(sort)<<sortShift | Key(owner)<<indexBits | Key(index)
}

// Digest returns the key for something that is known by its content.
func Digest(sort Sort, content []byte) Key {
	sum := sha256.Sum256(content)
	return Key(binary.LittleEndian.Uint64(sum[:])).As(sort)
}

// As returns the key of another sort for the same thing.
func (k Key) As(sort Sort) Key { return Key(sort)<<sortShift | k&(1<<sortShift-1) }

// An Area is a range of offsets, whose start is reserved for places.
type Area int

// The areas.
const (
	Metaspace Area = iota
	Roots
	Routines
	areaCount
)

// A Journal has what earlier runs have left, and gathers what this one adds.
type Journal struct {
	old       contents
	recording atomic.Bool

	mu sync.Mutex
	writer
}

// Reserved returns the end of all the places in an area, or zero. Nothing else may be put below it.
func (j *Journal) Reserved(area Area) uint32 {
	if j == nil {
		return 0
	}
	return j.old.ends[area]
}

// IsRecording reports whether what the journal is told may still be kept.
func (j *Journal) IsRecording() bool { return j != nil && j.recording.Load() }

// Reserve makes later runs keep an area clear up to end.
func (j *Journal) Reserve(area Area, end uint32) {
	j.write(func() { j.ends[area] = max(j.ends[area], end) })
}

// Has reports whether an earlier run has left anything under key.
func (j *Journal) Has(key Key) bool { return j != nil && j.old.newest(key, unbounded) != none }

// Mark sees to it that Has will be true of key.
func (j *Journal) Mark(key Key) {
	if j.IsRecording() && !j.Has(key) {
		j.write(func() { j.entries.add(entry{key: key}) })
	}
}

// Owners yields the offset of each key of a sort that KeyOf has made.
func (j *Journal) Owners(sort Sort) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i := 0; j != nil && i < len(j.old.index); i++ {
			if key := j.old.index[i].key; Sort(key>>sortShift) == sort && !yield(uint32(key.As(0)>>indexBits)) {
				return
			}
		}
	}
}

// Place returns the place of key, if it has one that is large enough, and to only one caller.
func (j *Journal) Place(key Key, size int) (at uint32, found bool) {
	if j == nil {
		return 0, false
	}
	slot := j.old.newest(key, unbounded)
	if slot == none || int(j.old.index[slot].size) < size || j.old.set(slot, spent) {
		return 0, false
	}
	return j.old.index[slot].start, true
}

// NotePlace makes size bytes from at on the place of key in later runs.
func (j *Journal) NotePlace(key Key, area Area, at uint32, size int) {
	j.write(func() {
		j.entries.add(entry{key, at, uint32(size)})
		j.ends[area] = max(j.ends[area], at+uint32(size))
	})
}

// Add keeps under key what encode writes. That must not use the journal.
func (j *Journal) Add(key Key, encode func(*Encoder)) {
	j.write(func() {
		if j.pending.bytes == nil { // growing it would touch several times the pages
			j.pending.bytes = make([]byte, 0, 2*chunkSize)
		}
		start := len(j.pending.bytes)
		j.pending.bytes = append(j.pending.bytes, make([]byte, sumSize)...)
		encode(&j.pending)
		j.pending.align(alignment)
		record := j.pending.bytes[start:]
		binary.LittleEndian.PutUint32(record, crc32.ChecksumIEEE(record[sumSize:]))
		j.entries.add(entry{key, uint32(j.flushed + start), uint32(len(record))})
		j.considerFlush()
	})
}

func (j *Journal) write(change func()) {
	if j.IsRecording() {
		j.mu.Lock()
		defer j.mu.Unlock()
		if j.IsRecording() {
			change()
		}
	}
}

// Records yields the records under key, the newest first, down to one that has been spent.
func (j *Journal) Records(key Key) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		if j == nil {
			return
		}
		for slot := j.old.newest(key, unbounded); slot != none && !j.old.is(slot, spent); slot = j.old.newest(key, j.old.index[slot].start) {
			if bytes := j.old.record(slot); bytes != nil && !yield(Record{&j.old, slot, mmap.AddrOf(&bytes[0]) + sumSize}) {
				return
			}
		}
	}
}

// Record returns the first of Records.
func (j *Journal) Record(key Key) (Record, bool) {
	for r := range j.Records(key) {
		return r, true
	}
	return Record{}, false
}
