// Executable pages.

package mmap

import (
	"errors"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// Executable is memory mapped twice: once to run, and once, elsewhere, to write.
// No page is ever both, and installing code in fresh pages needs no system call.
type Executable struct {
	Range
	writable Range
	reused   atomic.Bool // code has been erased
	mapped   uintptr     // how much Populate has put in the writable view since that was last emptied
}

// NewExecutable turns the reserved range r into executable memory.
// The file behind it is subject to the limits on descriptors and on the size of files, so past those it does without.
func NewExecutable(r Range) (*Executable, error) {
	x := &Executable{Range: r}
	if fd, err := unix.MemfdCreate("lungo-code", unix.MFD_CLOEXEC); err != nil || errors.Join(x.mapViews(fd), unix.Close(fd)) != nil {
		return NewAnonymousExecutable(r)
	}
	return x, nil
}

func (x *Executable) mapViews(fd int) (err error) {
	if err = unix.Ftruncate(fd, int64(x.Size)); err != nil {
		return err
	}
	if _, err = mapRange(x.Range, unix.PROT_READ|unix.PROT_EXEC, unix.MAP_SHARED|unix.MAP_FIXED, fd); err != nil {
		return err
	}
	x.writable, err = mapRange(Range{Size: x.Size}, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED, fd)
	return err
}

// Write places code at the executable address at, where any earlier code has been erased.
// Another core may still have fetched that, and both architectures ask that it serialize before it runs the new.
func (x *Executable) Write(at Addr, code []byte) {
	copy(x.writable.Bytes()[at-x.Start:], code)
	synchronizeCaches(at, at+Addr(len(code)))
	if x.reused.Load() {
		membarrier(synchronizeCores)
	}
}

// Populate gives part of x its pages in one go, which is several times cheaper than
// a fault for each. A kernel older than 5.14 refuses, and the faults happen after all.
//
// A page that is in both views counts twice in the resident size, so now and then it takes all out of the writable one.
func (x *Executable) Populate(part Range) {
	const mostMapped = 512 << 10
	if x.mapped += part.Size; x.mapped > mostMapped {
		x.mapped, _ = part.Size, x.writable.Discard() // the memory is shared, so it keeps its contents
	}
	x.toWrite(part).Populate()
}

// toWrite returns where part of x is in the writable view.
func (x *Executable) toWrite(part Range) Range {
	return x.writable.Sub(uintptr(part.Start-x.Start), part.Size)
}

// Close unmaps the writable view. The executable one goes with its reservation.
func (x *Executable) Close() error { return x.writable.Release() }
