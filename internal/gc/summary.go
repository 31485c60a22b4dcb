// The summary above the cards, which keeps a young collection from reading those of a large and quiet old generation.
//
// The summary is the kernel's page table, so it costs the write barrier nothing. A page of cards that has been clean for a
// while is given back. The next mark on it maps it again, and /proc/self/pagemap tells which pages are mapped.

package gc

import (
	"encoding/binary"
	"os"
	"slices"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/mmap"
)

const (
	// Below this size it is faster to read all the cards.
	minSummarized = 256 * mebibyte
	// A page is given back when it has been clean at so many young collections in a row.
	quietCollections = 16

	pagemapEntrySize = 8
	pagePresent      = 1 << 63
	pageSwapped      = 1 << 62
)

type summary struct {
	threshold int     // the number of old regions from which it is used
	quiet     []uint8 // for each page, how often it has been found clean
	entries   []byte
}

// visit calls scan for the regions of each page of cards that may have a dirty one. scan reports whether it had.
func (s *summary) visit(t *regionTable, scan func(from, to regionID) bool) {
	pageSize := os.Getpagesize()
	each := regionID(pageSize / regionCards)
	pages := int((t.extent - firstRegion + each - 1) / each)
	table := mmap.Range{Start: mmap.AddrOf(&t.cards(firstRegion, 1)[0]), Size: uintptr(pages * pageSize)}
	if t.oldRegions() < s.threshold || !s.read(table, pageSize) {
		scan(firstRegion, t.extent)
		return
	}
	s.quiet = append(s.quiet, make([]uint8, max(0, pages-len(s.quiet)))...)
	asleep := table.Sub(0, 0) // neighbours are given back together
	for page := range pages {
		if !s.isMapped(1 + page) {
			continue
		}
		from := firstRegion + regionID(page)*each
		if s.quiet[page]++; scan(from, min(from+each, t.extent)) {
			s.quiet[page] = 0
		} else if s.quiet[page] == quietCollections {
			memory := table.Sub(uintptr(page*pageSize), uintptr(pageSize))
			if memory.Start != asleep.End() {
				discard(asleep)
				asleep = memory.Sub(0, 0)
			}
			s.quiet[page], asleep.Size = 0, asleep.Size+memory.Size
		}
	}
	discard(asleep)
}

// discard may fail, and the pages are then read again next time.
func discard(pages mmap.Range) {
	if pages.Size > 0 {
		_ = pages.Discard()
	}
}

// read reads the entries of the page before table, and of those in it. It touches the first,
// to find out whether they tell the truth, which in a sandbox or under an emulator they may not.
// The file is opened each time, since a program can close any descriptor.
func (s *summary) read(table mmap.Range, pageSize int) bool {
	probe := table.Start - mmap.Addr(pageSize)
	atomic.AddUint32(mmap.At[uint32](probe), 0)
	size := (1 + int(table.Size)/pageSize) * pagemapEntrySize
	s.entries = slices.Grow(s.entries[:0], size)[:size]
	file, err := unix.Open("/proc/self/pagemap", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	n, _ := unix.Pread(file, s.entries, int64(probe)/int64(pageSize)*pagemapEntrySize) // n says if it failed
	return unix.Close(file) == nil && n == size && s.isMapped(0)
}

func (s *summary) isMapped(entry int) bool {
	return binary.NativeEndian.Uint64(s.entries[entry*pagemapEntrySize:])&(pagePresent|pageSwapped) != 0
}
