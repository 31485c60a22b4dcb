// Package snapshot saves a VM that has booted and warmed the JDK, so that other processes can map it and go on from there.
//
// The file is four areas of the address range, as they were: metaspace, the owners of its granules, the roots and
// the heap. All else is in metaspace, under a Manifest. docs/startup.md says what is kept, and why that is safe.
package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io"
	"os"
	"runtime"
	"sync"
	"syscall"

	"github.com/lungo-vm/lungo/internal/cache"
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/native/threads"
	"github.com/lungo-vm/lungo/mmap"
)

// A Manifest describes a saved VM, from within its metaspace.
type Manifest struct {
	Universe class.Saved
	Threads  threads.Saved
	Regions  meta.List[gc.SavedRegion]
	Renewal
	image    fileStamp
	classSum uint32 // of the class files that the image gave
}

// MinHeap is the smallest heap that starts from a snapshot. What that holds must be a small part of it.
const MinHeap = 16 << 20

// A Key says for which processes a snapshot will do.
type Key struct {
	jdk   classpath.JDK
	image fileStamp
	hash  uint64
}

// A fileStamp changes whenever its file does, and also when the file is copied.
type fileStamp struct {
	device, inode uint64
	size, changed int64
}

// NewKey returns the key for this build of lungo on a JDK, when it reports that number of processors.
func NewKey(jdk classpath.JDK, processors int32) (Key, error) {
	var image syscall.Stat_t
	if err := syscall.Stat(jdk.ImagePath(), &image); err != nil {
		return Key{}, err
	}
	self, err := os.Open("/proc/self/exe")
	if err != nil {
		return Key{}, err
	}
	defer func() { _ = self.Close() }() // it was only read
	// Go's linker puts the build ID, a hash of the whole program, in the first page.
	var start [4096]byte
	if _, err := io.ReadFull(self, start[:]); err != nil {
		return Key{}, err
	}
	hash := fnv.New64a()
	_, err = fmt.Fprintln(hash, crc32.ChecksumIEEE(start[:]), runtime.GOARCH, os.Getpagesize(), processors, jdk.Home, jdk.Version, image.Size)
	return Key{jdk, fileStamp{image.Dev, image.Ino, image.Size, image.Ctim.Nano()}, hash.Sum64()}, err
}

// Name returns the name of the snapshot in the cache.
func (k Key) Name() string { return fmt.Sprintf("jdk-%d-%016x.snapshot", k.jdk.Feature, k.hash) }

// The areas, in the order of the file. Each starts on a page, after the header's.
const (
	records = iota
	owners
	roots
	objects
	areaCount
)

func areaStart(area int) uintptr {
	return [areaCount]uintptr{meta.RecordsStart, meta.OwnersStart, meta.RootsStart, meta.HeapStart}[area]
}

type header struct {
	key      uint64
	sizes    [areaCount]uint32
	manifest meta.Offset
	halves   [2]uint32 // the checksums of the areas
	sum      uint32    // of the rest of the header
}

func (h *header) bytes() []byte { return mmap.BytesOf(h) }

func (h *header) area(space *meta.Space, area int) mmap.Range {
	return space.Sub(areaStart(area), mmap.AlignUp(uintptr(h.sizes[area]), uintptr(os.Getpagesize())))
}

func (h *header) holdsManifest() bool {
	return h.manifest >= meta.RecordsStart && uintptr(h.manifest-meta.RecordsStart)+mmap.SizeOf[Manifest]() <= uintptr(h.sizes[records])
}

func (h header) ownSum() uint32 {
	h.sum = 0
	return crc32.ChecksumIEEE(h.bytes())
}

// sumHalves returns the checksums of the areas in a file of size bytes, on two cores. It
// reads the file, where going through the mapping would make all of it count as the process's memory.
func sumHalves(file io.ReaderAt, size int64) (sums [2]uint32) {
	const bufferSize = 64 << 10 // it stays in the cache
	start := int64(os.Getpagesize())
	half := (size - start) / 2
	sum := func(i int) {
		hash := crc32.NewIEEE()
		_, _ = io.CopyBuffer(hash, io.NewSectionReader(file, start+int64(i)*half, half), make([]byte, bufferSize)) // an error spoils the sum
		sums[i] = hash.Sum32()
	}
	var other sync.WaitGroup
	other.Go(func() { sum(1) })
	sum(0)
	other.Wait()
	return sums
}

func (m *Manifest) sumOfClasses(space *meta.Space, image *classpath.Image) (sum uint32) {
	m.Universe.Extents(space.Base, func(e classpath.Extent) { sum = crc32.Update(sum, crc32.IEEETable, image.At(e)) })
	return sum
}

// encode returns the file for a VM that has come to rest just after a full collection.
func encode(key Key, u *class.Universe, collector *gc.Collector, manifest Manifest) ([]byte, error) {
	saver := &meta.Saver{Space: u.Space}
	regions, heapSize := collector.Save()
	manifest.Universe, manifest.Regions = u.Save(saver), meta.Save(saver, regions)
	if saver.Err != nil {
		return nil, saver.Err
	}
	if heapSize > MinHeap/4 {
		return nil, fmt.Errorf("its heap would take %d KiB", heapSize>>10)
	}
	manifest.image, manifest.classSum = key.image, manifest.sumOfClasses(u.Space, u.Image)
	h := header{key: key.hash, manifest: meta.Save(saver, []Manifest{manifest}).Start}
	used := uint32(u.Space.Used())
	h.sizes = [...]uint32{records: used, owners: (meta.RecordsStart + used) / meta.Granule * 4, roots: uint32(4 * len(u.Heap.Roots())), objects: uint32(heapSize)}
	clear(h.area(u.Space, objects).Bytes()[heapSize:])
	file := make([]byte, os.Getpagesize())
	for area := range areaCount {
		file = append(file, h.area(u.Space, area).Bytes()...)
	}
	h.halves = sumHalves(bytes.NewReader(file), int64(len(file)))
	h.sum = h.ownSum()
	copy(file, h.bytes())
	return file, saver.Err
}

// Identity returns a hash of the very image, of the very snapshot unless that is nil, and of what else a journal depends on.
func (k Key) Identity(s *Loaded, rest string) uint64 {
	facts := fmt.Append(nil, k.hash, k.image, rest)
	if s != nil {
		facts = fmt.Append(facts, s.sum)
	}
	return uint64(journal.Digest(0, facts))
}

// A Loaded is a snapshot in its place.
type Loaded struct {
	*Manifest
	Space *meta.Space
	Heap  *heap.Heap
	End   meta.Offset // of its metaspace
	sum   uint32
}

var errDamaged = errors.New("the snapshot is damaged")

// Load maps the snapshot for key into a new space with room for maxHeap bytes, and checks it.
func Load(folder cache.Folder, key Key, image *classpath.Image, maxHeap uintptr) (*Loaded, error) {
	file, size, err := folder.Open(key.Name())
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // the mappings outlive the descriptor
	var h header
	if _, err := io.ReadFull(file, h.bytes()); err != nil || h.key != key.hash || h.sum != h.ownSum() || !h.holdsManifest() || h.halves != sumHalves(file, size) {
		return nil, errDamaged
	}
	space, err := meta.NewSpace(maxHeap)
	if err != nil {
		return nil, err
	}
	if err := h.mapAreas(space, file, size); err != nil {
		return nil, errors.Join(err, space.Release())
	}
	l := &Loaded{mmap.At[Manifest](space.Addr(h.manifest)), space, heap.New(space), meta.RecordsStart + meta.Offset(h.sizes[records]), h.sum}
	if l.image != key.image && l.classSum != l.sumOfClasses(space, image) {
		return nil, errors.Join(errors.New("the JDK has changed since the snapshot was made"), space.Release())
	}
	space.SetUsed(int64(h.sizes[records]))
	l.Heap.AdoptRoots(int(h.sizes[roots]) / 4)
	return l, nil
}

func (h *header) mapAreas(space *meta.Space, file *os.File, size int64) error {
	offset := int64(os.Getpagesize())
	for area := range areaCount {
		r := h.area(space, area)
		if offset+int64(r.Size) > size {
			return errDamaged
		}
		if err := r.MapFile(file.Fd(), offset); err != nil {
			return err
		}
		offset += int64(r.Size)
	}
	return nil
}
