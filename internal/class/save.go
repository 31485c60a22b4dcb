// Saving the Go side of a universe in its own metaspace, for revive.go in another process.

package class

import (
	"bytes"
	"fmt"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// Saved is a universe without Go pointers. Classes, loaders and modules go by the numbers of their directories.
type Saved struct {
	classes meta.List[savedClass]
	// owners has the class of each method, or zero for one that is specialized.
	owners      meta.List[uint32]
	specialized meta.List[savedSpecialized]
	names       meta.Index // the classes of the boot loader
	strings     meta.Index
	loaders     meta.List[heap.Root]
	modules     meta.List[savedModule]
	primitives  [classfile.Boolean + 1]uint32
	spares      spares
}

type savedClass struct {
	word, super, nestHost meta.ClassWord
	interfaces            meta.List[meta.ClassWord]
	name                  meta.Text
	// The class file is in the image, or else here. An array class or a primitive type has none.
	extent            classpath.Extent
	data              meta.List[byte]
	firstMethod       meta.MethodWord
	methods           meta.List[savedMethod] // those that there is something to say of
	pool              meta.List[savedResolution]
	module, tableSize uint32
	kind              classfile.Kind
	state             uint8
	hidden            bool
}

type savedMethod struct {
	code       regcode.Saved
	index      uint16
	overridden bool
}

type savedSpecialized struct {
	word, general meta.MethodWord
	descriptor    meta.Text
	code          regcode.Saved
}

type savedResolution struct {
	index  classfile.Index
	class  meta.ClassWord
	member uint32
	object heap.Root
}

// A savedModule is a named module, or the boot loader's unnamed one.
type savedModule struct {
	name, version, location meta.Text
	loader                  uint32 // zero for the boot loader
	object                  heap.Root
	packages                meta.List[meta.Text]
	reads                   meta.List[uint32] // zero stands for all unnamed modules, as it does in exports
	exports                 meta.List[savedExport]
	open                    bool
}

type savedExport struct {
	pkg meta.Text
	to  uint32
}

// A saver numbers modules.
type saver struct {
	*meta.Saver
	u       *Universe
	modules map[*Module]uint32
}

// Save describes a universe in which only the boot loader has classes, and nothing is running or compiled.
// The classes on its appended path stay in memory, but can no longer be found by name.
func (u *Universe) Save(to *meta.Saver) Saved {
	s := &saver{to, u, map[*Module]uint32{nil: 0}}
	for i, m := range u.modules.All() {
		s.modules[m] = uint32(i) + 1
	}
	saved := Saved{spares: u.spares}
	for kind, c := range u.primitives {
		if c != nil {
			saved.primitives[kind] = c.Record.ID
		}
	}
	saved.loaders = saveEach(s, u.loaders.All(), func(l *Loader) heap.Root { return l.Object })
	saved.modules = saveEach(s, u.modules.All(), s.module)
	names := map[string]uint32{}
	for name, c := range u.Boot.classes {
		if c.Module != u.Boot.Unnamed {
			names[name] = c.Record.ID
		}
	}
	saved.names, saved.strings = meta.SaveIndex(to, names), meta.SaveIndex(to, u.strings.roots)
	var specialized []savedSpecialized
	saved.owners = saveEach(s, u.methods.All(), func(m *Method) uint32 {
		if general := &m.Class.Methods[m.Index]; general != m {
			specialized = append(specialized, savedSpecialized{m.Word, general.Word, s.SaveText(m.Descriptor), s.code(m)})
			return 0
		}
		return m.Class.Record.ID
	})
	saved.specialized = meta.Save(to, specialized)
	saved.classes = saveEach(s, u.classes.All(), s.class)
	return saved
}

func saveEach[T, S any](s *saver, values []T, save func(T) S) meta.List[S] {
	saved := make([]S, len(values))
	for i, value := range values {
		saved[i] = save(value)
	}
	return meta.Save(s.Saver, saved)
}

// WordOf returns the word of c, or zero for nil.
func WordOf(c *Class) meta.ClassWord {
	if c == nil {
		return 0
	}
	return c.Word
}

func (s *saver) class(c *Class) savedClass {
	if c.Loader != s.u.Boot || c.init.state.Load() != initialized && c.init.state.Load() != uninitialized {
		s.Err = fmt.Errorf("%s is not the boot loader's, or its initializer has not succeeded", c)
	}
	saved := savedClass{
		word: c.Word, super: WordOf(c.Super), nestHost: WordOf(c.nestHost.Load()), interfaces: saveEach(s, c.Interfaces, WordOf),
		name: s.SaveText(c.Name), module: s.number(c.Module), tableSize: uint32(c.tableSize),
		kind: c.Kind, state: uint8(c.init.state.Load()), hidden: c.Hidden,
	}
	if saved.extent = s.u.Image.ExtentOf(c.data); saved.extent.Size == 0 {
		saved.data = meta.Save(s.Saver, c.data)
	}
	var methods []savedMethod
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Code.Load() != nil || m.IsOverridden() {
			methods = append(methods, savedMethod{s.code(m), uint16(i), m.IsOverridden()})
		}
		saved.firstMethod = c.Methods[0].Word
	}
	var pool []savedResolution
	for i := range len(c.pool) * groupCells {
		// What a class of the JDK fails to resolve, it fails to again.
		if r := c.pool.at(classfile.Index(i)).Load(); r != nil && r.failure == nil && c.File.Pool.Tag(classfile.Index(i)) != classfile.TagString {
			pool = append(pool, savedResolution{classfile.Index(i), WordOf(r.class), r.member, r.object})
		}
	}
	saved.methods, saved.pool = meta.Save(s.Saver, methods), meta.Save(s.Saver, pool)
	return saved
}

func (s *saver) code(m *Method) regcode.Saved {
	if code := m.Code.Load(); code != nil {
		return code.Save(s.Saver)
	}
	return regcode.Saved{}
}

func (s *saver) number(m *Module) uint32 {
	number, ok := s.modules[m]
	if !ok {
		s.Err = fmt.Errorf("the unnamed module of loader %s is in use", s.u.DescribeLoader(m.Loader))
	}
	return number
}

func (s *saver) module(m *Module) savedModule {
	saved := savedModule{name: s.SaveText(m.Name), version: s.SaveText(m.Version), location: s.SaveText(m.Location), object: m.object, open: m.Open}
	if m.Loader != s.u.Boot {
		saved.loader = *heap.Field[uint32](s.u.Heap, s.u.Heap.Root(m.Loader.Object), s.u.loaderID)
	}
	var packages []meta.Text
	for pkg, owner := range m.Loader.packages {
		if owner == m {
			packages = append(packages, s.SaveText(pkg))
		}
	}
	var reads []uint32
	for to := range m.reads {
		reads = append(reads, s.number(to))
	}
	var exports []savedExport
	for e := range m.exports {
		exports = append(exports, savedExport{s.SaveText(e.pkg), s.number(e.to)})
	}
	saved.packages, saved.reads, saved.exports = meta.Save(s.Saver, packages), meta.Save(s.Saver, reads), meta.Save(s.Saver, exports)
	return saved
}

// Extents shows visit the parts of the image that the saved classes were made from.
func (s *Saved) Extents(b meta.Base, visit func(classpath.Extent)) {
	for _, c := range s.classes.In(b) {
		visit(c.extent)
	}
}

// Codes shows visit the register code of each saved method that has any. It revives no class.
func (s *Saved) Codes(b meta.Base, visit func(meta.MethodWord, *meta.Method, *regcode.Code)) {
	show := func(word meta.MethodWord, saved *regcode.Saved) {
		if code := saved.Revive(b); code != nil {
			visit(word, b.Method(word), code)
		}
	}
	for _, c := range s.classes.In(b) {
		for _, m := range c.methods.In(b) {
			show(c.firstMethod+meta.MethodWord(int(m.index)*meta.MethodSize), &m.code)
		}
	}
	for _, m := range s.specialized.In(b) {
		show(m.word, &m.code)
	}
}

// Uninitialize makes it as if the initializer of c had not run. No instruction that relies on that may be linked.
func (u *Universe) Uninitialize(c *Class) {
	c.init.state.Store(uninitialized)
	c.Record.FastWords, c.Record.CloneWords = meta.NoFastAllocation, meta.NoFastAllocation
	for i := range c.Fields {
		if f := &c.Fields[i]; f.IsStatic() {
			u.Set(heap.Null, f, 0)
		}
	}
}

// HasFileOf reports whether c and other, which may be of two universes, were made from the same bytes.
func (c *Class) HasFileOf(other *Class) bool { return bytes.Equal(c.data, other.data) }
