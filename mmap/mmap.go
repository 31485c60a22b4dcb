// Package mmap reserves, commits and protects memory outside Go's heap, and
// provides executable pages that are never writable at the same address.
package mmap

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// HugePage is the size of a transparent huge page. Reservations align to it.
const HugePage = 2 << 20

// A Range is a span of address space. The ends of a range that is passed to the
// kernel must lie on page boundaries.
type Range struct {
	Start Addr
	Size  uintptr
}

// End returns the first address past r.
func (r Range) End() Addr { return r.Start + Addr(r.Size) }

// Contains reports whether a lies in r.
func (r Range) Contains(a Addr) bool { return uintptr(a-r.Start) < r.Size }

// Sub returns size bytes of r, starting at offset.
func (r Range) Sub(offset, size uintptr) Range { return Range{r.Start + Addr(offset), size} }

// Bytes returns the memory of r.
func (r Range) Bytes() []byte { return Slice[byte](r.Start, int(r.Size)) }

const anonymous = unix.MAP_PRIVATE | unix.MAP_ANONYMOUS | unix.MAP_NORESERVE

// Reserve claims size bytes of address space, inaccessible until committed.
func Reserve(size uintptr) (Range, error) {
	size = AlignUp(size, HugePage)
	padded, err := mapRange(Range{Size: size + HugePage}, unix.PROT_NONE, anonymous, -1)
	if err != nil {
		return Range{}, fmt.Errorf("cannot reserve %d MiB of address space: %w", size>>20, err)
	}
	r := Range{AlignUp(padded.Start, HugePage), size}
	for _, excess := range []Range{{padded.Start, uintptr(r.Start - padded.Start)}, {r.End(), uintptr(padded.End() - r.End())}} {
		if excess.Size == 0 {
			continue
		}
		if err := excess.Release(); err != nil {
			return Range{}, err
		}
	}
	return r, nil
}

// Allocate returns size bytes of zeroed memory. A page costs nothing until it is touched.
func Allocate(size uintptr) (r Range, err error) {
	if err = unix.ENOMEM; Room()-Spare >= int64(size) {
		r, err = mapRange(Range{Size: size}, unix.PROT_READ|unix.PROT_WRITE, anonymous, -1)
	}
	if err != nil {
		return Range{}, fmt.Errorf("cannot map %d KiB: %w", size>>10, err)
	}
	return r, nil
}

// Commit makes r readable and writable.
func (r Range) Commit() error { return r.protect(unix.PROT_READ | unix.PROT_WRITE) }

// CommitReadOnly makes r readable only.
func (r Range) CommitReadOnly() error { return r.protect(unix.PROT_READ) }

func (r Range) protect(protection int) error {
	if err := unix.Mprotect(r.Bytes(), protection); err != nil {
		return fmt.Errorf("cannot commit %d KiB: %w", r.Size>>10, err)
	}
	return nil
}

// Discard gives the pages of r back to the kernel. They read as zero afterwards.
func (r Range) Discard() error { return unix.Madvise(r.Bytes(), unix.MADV_DONTNEED) }

// Populate makes the pages of r resident, and leaves what they hold. A kernel before 5.14 ignores it.
func (r Range) Populate() { _ = unix.Madvise(r.Bytes(), unix.MADV_POPULATE_WRITE) }

// PreferHugePages asks for r to be backed by huge pages, which are ten times
// cheaper to touch but round the footprint up. A kernel without them ignores it.
func (r Range) PreferHugePages() { _ = unix.Madvise(r.Bytes(), unix.MADV_HUGEPAGE) }

// AvoidHugePages is the opposite, for a range of which little is touched.
func (r Range) AvoidHugePages() { _ = unix.Madvise(r.Bytes(), unix.MADV_NOHUGEPAGE) }

// Release returns r to the kernel.
func (r Range) Release() error { return unix.MunmapPtr(r.Start.pointer(), r.Size) }

// MapFile makes r a private, writable view of a file from offset on.
func (r Range) MapFile(fd uintptr, offset int64) error {
	_, err := unix.MmapPtr(int(fd), offset, r.Start.pointer(), r.Size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_FIXED)
	return err
}

// ReadOnlyFile maps the first size bytes of a file.
func ReadOnlyFile(fd, size uintptr) (Range, error) {
	return mapRange(Range{Size: size}, unix.PROT_READ, unix.MAP_SHARED, int(fd))
}

func mapRange(at Range, protection, flags, fd int) (Range, error) {
	p, err := unix.MmapPtr(fd, 0, at.Start.pointer(), at.Size, protection, flags)
	return Range{Addr(uintptr(p)), at.Size}, err
}

// AlignUp rounds n up to a multiple of alignment, which is a power of two.
func AlignUp[T ~int | ~uint32 | ~uint64 | ~uintptr](n, alignment T) T {
	return (n + alignment - 1) &^ (alignment - 1)
}
