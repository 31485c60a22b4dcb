// Reviving what save.go saved. Running code needs only records, so a class gets its Go side
// when Go first asks for it: its file is parsed again, and bound to the records that exist.

package class

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
)

// An ancestry is what a universe has from a snapshot. The zero value is nothing.
type ancestry struct {
	Saved
	// mu is held while anything is revived. Its holder takes no other lock of a universe, and reaches no safepoint.
	mu sync.Mutex
}

// Restore takes the place of Bootstrap, in a universe whose metaspace, roots and heap are those of the one that was saved.
func (u *Universe) Restore(saved *Saved) error {
	u.ancestry.Saved, u.Boot.heir, u.spares = *saved, u, saved.spares
	u.classes.Reserve(int(saved.classes.Len))
	u.methods.Reserve(int(saved.owners.Len))
	for _, object := range saved.loaders.In(u.Space.Base) {
		u.loaders.Put(newLoader(object))
	}
	u.restoreModules()
	// The layout of every class's statics depends on the size of a mirror.
	u.Class = &Class{Record: u.Space.Class(u.saved(u.Space.Find(saved.names, "java/lang/Class")).word)}
	for _, known := range u.knownClasses() {
		*known.class = u.Boot.Loaded(known.name)
	}
	for kind, id := range saved.primitives {
		if id != 0 {
			u.primitives[kind] = u.class(id)
		}
	}
	u.ByteArray, u.ObjectArray = u.arrayIfMade(u.Primitive(classfile.Byte)), u.arrayIfMade(u.Object)
	return u.findKnownFields()
}

// restoreModules leaves the edges of the graph to another core, since most programs need them late or never.
func (u *Universe) restoreModules() {
	b := u.Space.Base
	saved, modules := u.ancestry.modules.In(b), []*Module{nil}
	for _, s := range saved {
		m := &Module{Name: b.Text(s.name), Version: b.Text(s.version), Location: b.Text(s.location), Loader: u.Boot, Open: s.open, object: s.object}
		if s.loader != 0 {
			m.Loader = u.loaders.Get(s.loader)
		}
		switch m.Name {
		case "":
			u.Boot.Unnamed = m
		case u.JavaBase.Name:
			u.JavaBase = m
		}
		modules = append(modules, m)
		u.modules.Put(m)
	}
	u.moduleGraph.Lock()
	go func() {
		defer u.moduleGraph.Unlock()
		for i, s := range saved {
			m := modules[i+1]
			for _, pkg := range s.packages.In(b) {
				m.Loader.packages[b.Text(pkg)] = m
			}
			m.reads, m.exports = make(map[*Module]bool, s.reads.Len), make(map[export]bool, s.exports.Len)
			for _, to := range s.reads.In(b) {
				m.reads[modules[to]] = true
			}
			for _, e := range s.exports.In(b) {
				m.exports[export{b.Text(e.pkg), modules[e.to]}] = true
			}
		}
	}()
}

// Close waits until nothing reads the snapshot in the background, and closes the jars of the boot loader.
func (u *Universe) Close() (err error) {
	u.moduleGraph.Lock()
	defer u.moduleGraph.Unlock()
	for _, path := range u.BootPaths {
		err = errors.Join(err, path.Close())
	}
	return err
}

func (u *Universe) saved(id uint32) *savedClass { return &u.ancestry.classes.In(u.Space.Base)[id-1] }

// class returns the class with a number.
func (u *Universe) class(id uint32) *Class {
	if c := u.classes.Get(id); c != nil {
		return c
	}
	u.ancestry.mu.Lock()
	defer u.ancestry.mu.Unlock()
	return u.revive(u.saved(id).word)
}

// method returns the method with a number.
func (u *Universe) method(id uint32) *Method {
	if m := u.methods.Get(id); m != nil {
		return m
	}
	b := u.Space.Base
	if owner := u.ancestry.owners.In(b)[id-1]; owner != 0 {
		c := u.class(owner)
		return &c.Methods[id-c.Methods[0].Record.ID]
	}
	all := u.ancestry.specialized.In(b)
	saved := &all[slices.IndexFunc(all, func(s savedSpecialized) bool { return b.Method(s.word).ID == id })]
	m := &u.MethodAt(saved.general).specialize(b.Text(saved.descriptor))[0]
	m.Word, m.Record = saved.word, b.Method(saved.word)
	m.Code.Store(saved.code.Revive(b))
	u.ancestry.mu.Lock()
	defer u.ancestry.mu.Unlock()
	if u.methods.Get(id) == nil {
		u.methods.Fill(id, m)
	}
	return u.methods.Get(id)
}

// revive needs ancestry.mu. It returns nil for zero.
func (u *Universe) revive(word meta.ClassWord) *Class {
	if word == 0 {
		return nil
	}
	b, record := u.Space.Base, u.Space.Class(word)
	if c := u.classes.Get(record.ID); c != nil {
		return c
	}
	saved := u.saved(record.ID)
	c := &Class{
		Name: b.Text(saved.name), Kind: saved.kind, Flags: primitiveFlags, Loader: u.Boot, Module: u.modules.Get(saved.module),
		Super: u.revive(saved.super), Component: u.revive(record.Component), Hidden: saved.hidden,
		Word: word, Record: record, Mirror: heap.Root(record.Mirror), tableSize: int(saved.tableSize),
	}
	c.init.state.Store(uint32(saved.state))
	for _, i := range saved.interfaces.In(b) {
		c.Interfaces = append(c.Interfaces, u.revive(i))
	}
	if c.Super != nil {
		c.inherit()
	}
	if c.IsArray() {
		c.Flags, c.vtable = arrayFlags(c.Component), c.Super.vtable
	} else if !c.IsPrimitive() {
		u.reviveMembers(c, saved)
	}
	u.classes.Fill(record.ID, c)
	return c
}

func (u *Universe) reviveMembers(c *Class, saved *savedClass) {
	b := u.Space.Base
	if c.data = saved.data.In(b); len(c.data) == 0 {
		c.data = u.Image.At(saved.extent)
	}
	file, err := classfile.Parse(c.data, classfile.Options{Preview: true, Trusted: true})
	if err != nil {
		panic(fmt.Sprintf("the class file of %s has changed under the running VM: %v", c, err))
	}
	addStandIns(file)
	if c.Hidden {
		file.Name = c.Name[:len(c.Name)-hiddenSuffixLength]
		if saved.nestHost != c.Word {
			c.nestHost.Store(u.revive(saved.nestHost))
		}
	}
	c.File, c.Flags, c.Privileged, c.heir = file, file.Flags, true, u
	c.pool = newPoolCells(&file.Pool)
	c.layOutFields()
	c.layOutStatics(u.Class)
	c.declareMethods()
	for i := range c.Methods {
		m := &c.Methods[i]
		m.Word = saved.firstMethod + meta.MethodWord(i*meta.MethodSize)
		m.Record = b.Method(m.Word)
	}
	_, _ = c.buildVtable() // it did not fail the first time
	for i := range saved.methods.In(b) {
		s := &saved.methods.In(b)[i]
		m := &c.Methods[s.index]
		if m.Code.Store(s.code.Revive(b)); s.overridden {
			m.set(isOverridden | overrideHandled)
		}
	}
	if len(c.Methods) > 0 {
		u.methods.FillAll(c.Methods[0].Record.ID, c.Methods)
	}
}

// cell returns the cell of an entry of the pool, with the resolution that was saved if there is one.
func (c *Class) cell(index classfile.Index) *resolutionCell {
	cell, u := c.pool.at(index), c.heir
	if u == nil || cell.Load() != nil {
		return cell
	}
	pool := u.saved(c.Record.ID).pool.In(u.Space.Base)
	i, found := slices.BinarySearchFunc(pool, index, func(s savedResolution, index classfile.Index) int { return cmp.Compare(s.index, index) })
	if !found {
		return cell
	}
	r := &resolution{member: pool[i].member, object: pool[i].object}
	if word := pool[i].class; word != 0 {
		r.class = u.ClassAt(word)
	}
	cell.CompareAndSwap(nil, r)
	return cell
}

// inherited returns the class that l had under name when it was saved, or nil.
func (l *Loader) inherited(name string) *Class {
	if u := l.heir; u != nil {
		if id := u.Space.Find(u.ancestry.names, name); id != 0 {
			return u.class(id)
		}
	}
	return nil
}

// Defined yields the name and module of each class and interface that is loaded. It revives none.
func (u *Universe) Defined() iter.Seq2[string, *Module] {
	return func(yield func(string, *Module) bool) {
		for _, s := range u.ancestry.classes.In(u.Space.Base) {
			if s.extent.Size+s.data.Len > 0 && !yield(u.Space.Text(s.name), u.modules.Get(s.module)) {
				return
			}
		}
		for _, c := range u.classes.All()[u.ancestry.classes.Len:] {
			if c != nil && c.File != nil && !yield(c.Name, c.Module) {
				return
			}
		}
	}
}
