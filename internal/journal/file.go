// The file: records, then a hash table of all the keys, then a trailer. A record has its own checksum, which is
// checked when it is first read, so a run touches only the pages that it uses.

package journal

import (
	"errors"
	"hash/crc32"
	"io/fs"
	"math"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/cache"
	"github.com/lungo-vm/lungo/mmap"
)

type trailer struct {
	identity    uint64
	ends        [areaCount]uint32
	generation  uint32 // how many runs have added to it
	recordBytes uint32
	sum         uint32 // of the index and the rest of the trailer
}

const trailerSize = 32

// An entry of the index is a place, or says where a record is. Later ones with the same key start further on.
type entry struct {
	key         Key
	start, size uint32
}

// A slot is a position in the index, which is probed linearly.
type slot int

const (
	none      slot = -1
	unbounded      = math.MaxUint32
)

func firstSlot(key Key, slots int) slot {
	const golden = 0x9e3779b97f4a7c15
	return slot((uint64(key) * golden >> 32) * uint64(slots) >> 32)
}

func (s slot) next(slots int) slot {
	if int(s)+1 == slots {
		return 0
	}
	return s + 1
}

// A flag is something that this run knows of a slot.
type flag uint32

const (
	spent flag = 1 << iota
	checked
	flagBits     = iota
	slotsPerWord = 32 / flagBits
)

// contents is a mapped file. The zero value is an empty one.
type contents struct {
	trailer
	mapped  mmap.Range
	records []byte
	index   []entry
	flags   []atomic.Uint32
	damaged atomic.Bool
}

var errDamaged = errors.New("the journal is damaged")

func (c *contents) load(folder cache.Folder, name string, identity uint64) error {
	file, size, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // the mapping outlives the descriptor
	if size < trailerSize || size%alignment != 0 {
		return errDamaged
	}
	mapped, err := mmap.ReadOnlyFile(file.Fd(), uintptr(size))
	if err != nil {
		return err
	}
	bytes, t := mapped.Bytes(), *mmap.At[trailer](mapped.End() - trailerSize)
	indexBytes := size - trailerSize - int64(t.recordBytes)
	if t.identity != identity || indexBytes <= 0 || indexBytes%int64(mmap.SizeOf[entry]()) != 0 || t.sum != crc32.ChecksumIEEE(bytes[t.recordBytes:size-sumSize]) {
		return errors.Join(errDamaged, mapped.Release())
	}
	c.mapped, c.trailer, c.records = mapped, t, bytes[:t.recordBytes]
	c.index = mmap.Slice[entry](mapped.Start+mmap.Addr(t.recordBytes), int(uintptr(indexBytes)/mmap.SizeOf[entry]()))
	c.flags = make([]atomic.Uint32, len(c.index)/slotsPerWord+1)
	return nil
}

// Config says which journal to open.
type Config struct {
	Folder cache.Folder
	Name   string
	// Base names the journal to start from if there is none of that name.
	Base string
	// Identity sums up all that the contents take for granted.
	Identity uint64
}

// Open returns a journal that is recording. A file that cannot be used counts as an empty one.
func Open(config Config) *Journal {
	j := &Journal{writer: writer{Config: config}}
	if err := j.old.load(config.Folder, config.Name, config.Identity); err != nil {
		j.isNew = true
		if !errors.Is(err, fs.ErrNotExist) {
			_ = config.Folder.Remove(config.Name) // if it stays, so does the cost of looking at it
		}
		_ = j.old.load(config.Folder, config.Base, config.Identity)
	}
	j.ends, j.flushed = j.old.ends, len(j.old.records)
	j.recording.Store(true)
	return j
}

// Shed gives up the pages of the records. Most are read once, and those that are read again come back from the kernel's cache.
func (j *Journal) Shed() {
	if j != nil && len(j.old.records) > 0 {
		_ = j.old.mapped.Sub(0, uintptr(len(j.old.records))).Discard() // only to save memory
	}
}

// Release unmaps a journal that has been closed.
func (j *Journal) Release() error {
	if j == nil || j.old.mapped.Size == 0 {
		return nil
	}
	return j.old.mapped.Release()
}

// newest returns the slot of key that starts last, but before limit.
func (c *contents) newest(key Key, limit uint32) slot {
	best, slots := none, len(c.index)
	if slots == 0 {
		return none
	}
	for s, left := firstSlot(key, slots), slots; c.index[s].key != 0 && left > 0; s, left = s.next(slots), left-1 {
		if e := &c.index[s]; e.key == key && e.start < limit && (best == none || e.start > c.index[best].start) {
			best = s
		}
	}
	return best
}

func (f flag) at(s slot) uint32 { return uint32(f) << (s % slotsPerWord * flagBits) }

func (c *contents) is(s slot, f flag) bool { return c.flags[s/slotsPerWord].Load()&f.at(s) != 0 }

// set reports whether the flag was set already.
func (c *contents) set(s slot, f flag) bool { return c.flags[s/slotsPerWord].Or(f.at(s))&f.at(s) != 0 }

// record returns the bytes of the record in a slot, or nil if they are damaged.
func (c *contents) record(s slot) []byte {
	e := c.index[s]
	if e.size < sumSize || int(e.start)+int(e.size) > len(c.records) {
		c.damaged.Store(true)
		return nil
	}
	bytes := c.records[e.start:][:e.size]
	if !c.is(s, checked) {
		if *mmap.At[uint32](mmap.AddrOf(&bytes[0])) != crc32.ChecksumIEEE(bytes[sumSize:]) {
			c.damaged.Store(true)
			return nil
		}
		c.set(s, checked)
	}
	return bytes
}

// encodeIndex returns the end of a file that has the entries of all the lists.
func encodeIndex(t trailer, lists ...[]entry) []byte {
	count := 0
	each := func(visit func(entry)) {
		for _, list := range lists {
			for _, e := range list {
				if e.key != 0 {
					visit(e)
				}
			}
		}
	}
	each(func(entry) { count++ })
	slots := count + count/3 + 1
	index := make([]entry, slots+trailerSize/int(mmap.SizeOf[entry]()))
	each(func(e entry) {
		s := firstSlot(e.key, slots)
		for index[s].key != 0 {
			s = s.next(slots)
		}
		index[s] = e
	})
	bytes := mmap.BytesOfAll(index)
	copy(bytes[len(bytes)-trailerSize:], mmap.BytesOf(&t))
	t.sum = crc32.ChecksumIEEE(bytes[:len(bytes)-sumSize])
	copy(bytes[len(bytes)-trailerSize:], mmap.BytesOf(&t))
	return bytes
}
