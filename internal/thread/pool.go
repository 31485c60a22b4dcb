// Where the mappings of threads come from, and where they go.

package thread

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/lungo-vm/lungo/mmap"
)

const (
	// maxBatch is the most mappings that one reservation holds.
	maxBatch = 256
	// So many free mappings of a size keep their pages. The rest do for warmTime, since giving them up takes longer than the rest of a thread's life.
	maxWarm  = 64
	warmTime = time.Second
)

// A stackPool carves mappings from shared reservations, and reuses those of threads that have ended.
type stackPool struct {
	mu           sync.Mutex
	bySize       map[uintptr]*freeMappings
	reservations []mmap.Range
}

type freeMappings struct {
	warm, cold []mmap.Range // a cold one has no pages
	made       uintptr
	isCooling  bool
}

func (p *stackPool) take(size uintptr) (mmap.Range, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bySize == nil {
		p.bySize = map[uintptr]*freeMappings{}
	}
	free := p.bySize[size]
	if free == nil {
		free = &freeMappings{}
		p.bySize[size] = free
	}
	if len(free.warm) > 0 {
		return pop(&free.warm), nil
	}
	if len(free.cold) == 0 {
		batch := min(1+free.made/4, maxBatch)
		reservation, err := mmap.Allocate(batch * size)
		if err != nil { // the address space may be limited
			batch = 1
			reservation, err = mmap.Allocate(size)
		}
		if err != nil {
			return mmap.Range{}, err
		}
		reservation.AvoidHugePages()
		p.reservations = append(p.reservations, reservation)
		for i := range batch {
			free.cold = append(free.cold, reservation.Sub(i*size, size))
		}
		free.made += batch
	}
	return pop(&free.cold), nil
}

func (p *stackPool) give(mapping mmap.Range) {
	p.mu.Lock()
	defer p.mu.Unlock()
	free := p.bySize[mapping.Size]
	if free.warm = append(free.warm, mapping); len(free.warm) > maxWarm && !free.isCooling {
		free.isCooling = true
		time.AfterFunc(warmTime, func() {
			for p.cool(free) {
			}
		})
	}
}

// cool takes the pages from a batch of mappings, and reports whether more are to follow. Neighbours go in one system call.
func (p *stackPool) cool(free *freeMappings) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	n := min(len(free.warm)-maxWarm, maxBatch)
	if free.isCooling = n > 0 && p.reservations != nil; !free.isCooling {
		return false
	}
	batch := free.warm[:n]
	free.warm, free.cold = free.warm[n:], append(free.cold, batch...)
	slices.SortFunc(batch, func(a, b mmap.Range) int { return cmp.Compare(a.Start, b.Start) })
	for len(batch) > 0 {
		run := batch[0]
		for batch = batch[1:]; len(batch) > 0 && batch[0].Start == run.End(); batch = batch[1:] {
			run.Size += batch[0].Size
		}
		_ = run.Discard() // only to save memory
	}
	return true
}

func (p *stackPool) release() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, r := range p.reservations {
		err = errors.Join(err, r.Release())
	}
	p.reservations = nil
	return err
}

func pop(list *[]mmap.Range) mmap.Range {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return last
}
