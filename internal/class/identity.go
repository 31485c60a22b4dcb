// Telling that a class is the one that an earlier run had. If it is, it gets the same records at the same offsets.
// So in all the runs of a journal, a class word or a method word stands for one thing, or for nothing yet.

package class

import (
	"encoding/binary"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/mmap"
)

// contentKey returns the key of a class file. A journal is for one image, so a file in that goes by its position.
func (u *Universe) contentKey(data []byte) journal.Key {
	if u.Space.Journal == nil {
		return 0
	}
	if extent := u.Image.ExtentOf(data); extent.Size > 0 {
		return journal.Key(extent.Start).As(journal.WellFormed)
	}
	return journal.Digest(journal.WellFormed, data)
}

// identify returns the key of c, which has its supertypes. That sums up all that its layout, its vtable and
// its register code depend on. Classes that agree in all of it are told apart by the order in which they come.
func (u *Universe) identify(c *Class, content journal.Key) journal.Key {
	if u.Space.Journal == nil {
		return 0
	}
	flags := [...]bool{c.Loader == u.Boot, c.Privileged, c.Hidden, c.IsMortal()}
	facts := binary.LittleEndian.AppendUint64(append(make([]byte, 0, 256), mmap.BytesOf(&flags)...), uint64(content))
	facts = binary.LittleEndian.AppendUint32(facts, uint32(WordOf(c.Super)))
	for _, i := range c.Interfaces {
		facts = binary.LittleEndian.AppendUint32(facts, uint32(i.Word))
	}
	for s := c.Super; s != nil; s = s.Super {
		sharesLoader := s.Loader == c.Loader // and so perhaps a run-time package
		facts = append(facts, mmap.BytesOf(&sharesLoader)...)
	}
	if !c.generated { // or its name may have a serial number
		facts = append(facts, c.Name...)
	}
	key := journal.Digest(journal.Class, facts)
	u.mu.Lock()
	defer u.mu.Unlock()
	earlier := u.namesakes[key]
	if u.Space.Journal.IsRecording() || u.Space.Journal.Has(key) { // otherwise the count would only take up room
		u.namesakes[key]++
	}
	return (key + journal.Key(earlier)).As(journal.Class)
}

// ClassIfLoaded returns the class that a word from a journal stands for, or nil if this run does not have it.
func (u *Universe) ClassIfLoaded(w meta.ClassWord) *Class {
	if u.IsLoaded(w) {
		return u.ClassAt(w)
	}
	return nil
}

// IsLoaded is ClassIfLoaded without reviving the class.
func (u *Universe) IsLoaded(w meta.ClassWord) bool {
	id := atomic.LoadUint32(&u.Space.Class(w).ID)
	return id != 0 && (id <= u.ancestry.classes.Len || u.classes.Get(id).hasMirror.Load())
}

// IsInSnapshot reports whether a class that is loaded comes from the snapshot.
func (u *Universe) IsInSnapshot(w meta.ClassWord) bool {
	return u.Space.Class(w).ID <= u.ancestry.classes.Len
}

// MethodIfLoaded is ClassIfLoaded for a method.
func (u *Universe) MethodIfLoaded(w meta.MethodWord) *Method {
	if id := atomic.LoadUint32(&u.Space.Method(w).ID); id != 0 {
		if m := u.method(id); m.Class.heir != nil || m.Class.hasMirror.Load() {
			return m
		}
	}
	return nil
}

// IsInitializedInSnapshot reports whether the static finals of c are the same in every process.
func (c *Class) IsInitializedInSnapshot() bool {
	return c.heir != nil && c.heir.saved(c.Record.ID).state == initialized
}
