// The heap verifier. It shares no tracing with the collections: it reads every region from end to end.

package gc

import (
	"errors"
	"fmt"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// verify panics if the heap is corrupt, which is a fault of the VM and never of the program.
func (c *Collector) verify(when string) {
	// After a failed promotion, eden is part objects and part forwarding addresses until the full collection.
	if !c.config.Verify || c.scavenger.failed {
		return
	}
	if err := c.check(); err != nil {
		panic(fmt.Sprintf("gc: the heap is corrupt %s collection %d: %v", when, c.nextID, err))
	}
}

// A verifier uses the bitmap of the full collection to mark the start of every object, live or not.
type verifier struct {
	*regionTable
	references *references
	found      bitmap
}

func (c *Collector) check() (err error) {
	v := verifier{c.regions, &c.references, c.compactor.marks}
	defer v.found.reset()
	if err := v.findObjects(); err != nil {
		return err
	}
	c.visitThreads(func(root *heap.Ref) {
		if err == nil && !v.isObject(*root) {
			err = fmt.Errorf("a thread holds %#x, which is not an object", *root)
		}
	})
	cells := c.heap.Roots()
	for i := range cells {
		if fault := v.checkField(&cells[i], true); fault != nil {
			return fmt.Errorf("root cell %d %w", i, fault)
		}
	}
	for r, k := range v.inUse() {
		for o := range v.objects(r) {
			if fault := v.checkObject(o, !k.isYoung()); fault != nil {
				return fault
			}
		}
	}
	return err
}

func (v *verifier) findObjects() error {
	var count, words [kindCount]int
	count[free] = v.total()
	for r, k := range v.inUse() {
		count[k] += v.span(r)
		count[free] -= v.span(r)
		end := r.start()
		for o := range v.objects(r) {
			if o < end {
				return fmt.Errorf("object %#x lies within the one before it", o)
			}
			word := v.heap.ClassWord(o)
			if word < meta.RecordsStart || word >= meta.CodeStart || word%heap.WordSize != 0 {
				return fmt.Errorf("object %#x has the class word %#x", o, word)
			}
			size := v.heap.Words(o, v.heap.Class(word))
			if size <= 0 || size > int(v.top(r)-o) || k.isLarge() != (size > maxSmallWords) {
				return fmt.Errorf("object %#x of class %d has %d words, which do not suit its region", o, v.heap.Class(word).ID, size)
			}
			v.found.mark(o)
			end, words[k] = o+heap.Ref(size), words[k]+size
		}
	}
	if count != v.count {
		return fmt.Errorf("the regions of each kind number %v, not %v", count, v.count)
	}
	if words[eden] = v.wordsUsed[eden]; words != v.wordsUsed { // eden also has what is left of buffers
		return fmt.Errorf("the objects in each kind of region have %v words, not %v", words, v.wordsUsed)
	}
	return nil
}

func (v *verifier) isObject(o heap.Ref) bool {
	return o == heap.Null || v.kindOf(o) > largeTail && v.found.isMarked(o)
}

func (v *verifier) checkObject(o heap.Ref, isOld bool) error {
	class := v.heap.ClassOf(o)
	for field := range v.references.fields(o, class) {
		if fault := v.checkField(field, isOld); fault != nil {
			return fmt.Errorf("offset %d of object %#x of class %d %w", mmap.AddrOf(field)-v.heap.Address(o, 0), o, class.ID, fault)
		}
	}
	return nil
}

func (v *verifier) checkField(field *heap.Ref, needsCard bool) error {
	switch {
	case !v.isObject(*field):
		return fmt.Errorf("holds %#x, which is not an object", *field)
	case needsCard && v.kindOf(*field).isYoung() && v.heap.Cards(mmap.AddrOf(field), refSize)[0] != heap.DirtyCard:
		return errors.New("refers to a young object, but its card is clean")
	}
	return nil
}
