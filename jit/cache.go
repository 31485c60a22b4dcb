// The code area: stubs and routines, which stay for good, and after them the cache of compiled methods.

package jit

import (
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/jit/routine"
	"github.com/lungo-vm/lungo/jit/unit"
	"github.com/lungo-vm/lungo/mmap"
)

const (
	routinesStart = meta.CodeStart + chunkSize
	cacheStart    = routinesStart + routine.AreaSize
	// chunkSize is how much of the area gets its pages at a time.
	chunkSize = 64 << 10
)

// A cache is guarded by JIT.mu.
type cache struct {
	memory    *mmap.Executable
	room      space
	all       []*code // that takes up room
	dead      int     // how many bytes of it have been retired since the last sweep
	populated [meta.CodeSize / chunkSize]bool
	committed int
	peak      int
}

// AreaSize returns how much of the code area is used with a cache of the given size.
func AreaSize(cacheSize int) uintptr {
	return uintptr(min(mmap.AlignUp(cacheStart-meta.CodeStart+cacheSize, chunkSize), meta.CodeSize))
}

func (j *JIT) openCache() (err error) {
	newMemory := mmap.NewExecutable
	if j.ForPerf {
		newMemory = mmap.NewAnonymousExecutable
	}
	j.room = newSpace(extentAt(cacheStart, min(j.CacheSize, meta.CodeStart+meta.CodeSize-cacheStart)&^(meta.Granule-1)))
	j.memory, err = newMemory(j.u.Space.Sub(meta.CodeStart, AreaSize(j.CacheSize)))
	return err
}

func (j *JIT) write(at meta.Offset, code []byte) { j.memory.Write(j.u.Space.Addr(at), code) }

// templateOrigin returns the place to assemble a template for: the one that it will get, for as long
// as that is known. Otherwise it is the end, since code can be moved toward the stubs. It needs j.mu.
func (j *JIT) templateOrigin() meta.Offset {
	if len(j.room.holes) == 1 {
		return j.room.holes[0].start
	}
	return j.room.end
}

// place finds room for the code of a unit, and writes it there. It needs j.mu.
func (j *JIT) place(tier event.Tier, result *unit.Unit) (start meta.Offset, fits bool) {
	at, fits := j.room.take(len(result.Code), tier == event.Optimized)
	if !fits {
		return 0, false
	}
	j.populate(at)
	j.peak = max(j.peak, j.room.used)
	j.templates.Assembler.Relocate(result.Code, result.Relocations, result.Origin, at.start)
	j.write(at.start, result.Code)
	return at.start, true
}

// populate gives its pages to each chunk that has part of at. It needs j.mu.
func (j *JIT) populate(at extent) {
	for chunk := (at.start - meta.CodeStart) / chunkSize; meta.CodeStart+chunk*chunkSize < at.end; chunk++ {
		if !j.populated[chunk] {
			j.memory.Populate(j.memory.Sub(uintptr(chunk)*chunkSize, chunkSize))
			j.populated[chunk], j.committed = true, j.committed+chunkSize
		}
	}
}

// CacheUsage measures the code cache, in bytes. With resetPeak, the peak starts over.
func (j *JIT) CacheUsage(resetPeak bool) (used, peak, committed, capacity int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if resetPeak {
		j.peak = j.room.used
	}
	return j.room.used, j.peak, min(j.committed, j.room.size()), j.room.size()
}
