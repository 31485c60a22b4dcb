// The heap verifier. It shares no tracing with the collections: it reads every region from end to end.

package gc

import (
	"errors"
	"fmt"
	"iter"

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
		panic(fmt.Sprintf("gc: the heap is corrupt %s collection %d: %v", when, c.young.Count+c.full.Count, err))
	}
}

// A verifier uses the bitmap to mark the start of every object, live or not.
type verifier struct {
	*regionTable
	references *references
	starts     bitmap
}

func (c *Collector) check() (err error) {
	v := verifier{c.regions, &c.references, c.compactor.bitmap}
	defer v.starts.reset()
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

// objects yields the objects of r. The loop must stop at one whose header is bad.
func (v *regionTable) objects(r regionID) iter.Seq[heap.Ref] {
	return func(yield func(heap.Ref) bool) {
		for o, top := r.start(), v.top(r); o < top; {
			if v.kinds[r] == eden && *headerOf(v.heap, o) == 0 {
				o++ // the rest of a buffer
				continue
			}
			if !yield(o) {
				return
			}
			o += heap.Ref(v.heap.Words(o, v.heap.ClassOf(o)))
		}
	}
}

func (v *verifier) findObjects() error {
	var count [kindCount]int
	count[free] = v.total()
	for r, k := range v.inUse() {
		count[k] += v.span(r)
		count[free] -= v.span(r)
		for o := range v.objects(r) {
			word := v.heap.ClassWord(o)
			if word < meta.RecordsStart || word >= meta.CodeStart || word%heap.WordSize != 0 {
				return fmt.Errorf("object %#x has the class word %#x", o, word)
			}
			words := v.heap.Words(o, v.heap.Class(word))
			if words <= 0 || words > int(v.top(r)-o) || k.isLarge() != (words > maxSmallWords) {
				return fmt.Errorf("object %#x of class %d has %d words, which do not suit its region", o, v.heap.Class(word).ID, words)
			}
			v.starts.block(o).live |= bitOf(o)
		}
	}
	if count != v.count {
		return fmt.Errorf("the regions of each kind number %v, not %v", count, v.count)
	}
	return nil
}

func (v *verifier) isObject(o heap.Ref) bool {
	return o == heap.Null || v.kindOf(o) > largeTail && v.starts.isMarked(o)
}

func (v *verifier) checkObject(o heap.Ref, isOld bool) (err error) {
	object, class := v.heap.Address(o, 0), v.heap.ClassOf(o)
	check := func(field *heap.Ref) {
		if fault := v.checkField(field, isOld); fault != nil && err == nil {
			err = fmt.Errorf("offset %d of object %#x of class %d %w", mmap.AddrOf(field)-object, o, class.ID, fault)
		}
	}
	for _, offset := range v.heap.RefMap(class) {
		check(slot(object, offset))
	}
	_, run := v.references.measure(o, class)
	for i := range run {
		check(&run[i])
	}
	return err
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
