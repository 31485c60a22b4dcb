// Package routine has the machine code that compiled code runs in place of the library's busiest methods.
//
// A routine is a leaf: it takes its arguments in registers, overwrites only the registers that it names, and is
// no safepoint. It never throws. Given a null, an index out of range or too much to do, it refuses, and
// the method itself is called, to which nothing that it has stored may matter. The interpreter always runs the method itself.
package routine

import (
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

// An Effect says what a routine does to memory.
type Effect uint8

// The effects.
const (
	Pure           Effect = iota // its result depends only on its arguments
	Reads                        // it changes nothing but an object that it has made
	WritesElements               // it changes arrays, but no field
	WritesFields
)

// A Routine says how to call one.
type Routine struct {
	Entry      meta.Offset
	Params     []Param
	Overwrites masm.RegSet
	Effect     Effect
	// Result is the kind of what comes back in ResultRegister. If the routine can refuse,
	// that is a Reference or a Long, and the method's own int is the low half of the Long.
	Result  classfile.Kind
	Refuses bool
	// Allocates says that it refuses as a matter of course: whenever the thread's buffer is full.
	Allocates bool

	callees []any // the Go functions that it calls, which Go must not collect
}

// A Param is an argument that a routine uses.
type Param struct {
	Slot regcode.Slot
	Kind classfile.Kind
	Reg  masm.Reg
}

// ResultRegister returns where the result is.
func (r *Routine) ResultRegister() masm.Reg { return idiom.Result(r.Result) }

// Success returns how the result compares with zero unless the routine has refused.
func (r *Routine) Success() (masm.Cond, masm.Kind) {
	if r.Result == classfile.Reference {
		return regcode.Ne, masm.Int
	}
	return regcode.Ge, masm.Long
}

// Config is what a Library works with.
type Config struct {
	Universe  *class.Universe
	Assembler masm.Assembler
	// Area is where the code goes, which has room for AreaSize bytes, and Write puts it there.
	Area  meta.Offset
	Write func(at meta.Offset, code []byte)
}

// AreaSize is several times what all the routines take.
const AreaSize = 256 << 10

// A Library holds the routines of one VM, and assembles each when a compiler first asks for it.
type Library struct {
	Config
	mu    sync.Mutex
	used  int
	known map[variant]*Routine
	at    map[meta.Offset]*Routine
}

// A variant is a method, and the class of the arrays that it is known to work on, if any.
type variant struct {
	method *class.Method
	array  *class.Class
}

// NewLibrary returns an empty library.
func NewLibrary(config Config) *Library {
	reserved := int(config.Universe.Space.Journal.Reserved(journal.Routines))
	return &Library{Config: config, used: reserved, known: map[variant]*Routine{}, at: map[meta.Offset]*Routine{}}
}

// Warm assembles a copy and a search, and throws them away. Every program needs both, and
// the assembler's first sight of their instructions should not hold up a Java thread.
func (l *Library) Warm() {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := l.blankCoder(Reads)
	_, _ = c.assemble(func(c *coder) {
		a, b, count := c.temp(), c.temp(), c.temp()
		c.checkRange(a, b, count, 0)
		if c.move(a, b, count, c.refusal(), c.done); hasVectors(c) {
			c.sameElements(a, b, bytes)
		}
	})
}

// ForArrays returns the routine of m, or nil if it has none on this processor. Unless array is nil, the array that is
// cloned or copied to is of just that class, and any other is an instance of it. That is an array of primitives or Object[], so there are few variants.
func (l *Library) ForArrays(m *class.Method, array *class.Class) *Routine {
	if m.Class.Loader != l.Universe.Boot {
		return nil
	}
	list := declarationsOf(m.Class.Name)
	if list == nil || m.Has(class.DontInline) {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	v := variant{m, array}
	r, known := l.known[v]
	if !known {
		if d, declared := list()[m.Name+m.Descriptor]; declared {
			c := l.newCoder(v, d.effect)
			if d.needs != nil && !d.needs(c) {
				return nil // and a class that it needs may yet be loaded
			}
			r = l.install(c, d.emit)
		}
		l.known[v] = r
	}
	return r
}

// At returns the routine that has the given entry.
func (l *Library) At(entry meta.Offset) *Routine {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.at[entry]
}

func (l *Library) install(c *coder, emit func(*coder)) *Routine {
	code, err := c.assemble(emit)
	if err != nil {
		panic(c.method.String() + ": " + err.Error()) // the assembler refuses only what no routine should ask for
	}
	if c.failed || !l.place(c, code) {
		return nil
	}
	l.Write(c.Entry, code)
	l.at[c.Entry] = c.Routine
	if events := l.Universe.Events; events.On() {
		events.Emit(event.Assembled{Method: c.method.Event(), Address: uint64(l.Universe.Space.Addr(c.Entry)), Size: len(code)})
	}
	return c.Routine
}

// place moves code to where an earlier run had it, since the code of that run calls it there. Otherwise it stays at the end.
func (l *Library) place(c *coder, code []byte) (fits bool) {
	j, size := l.Universe.Space.Journal, mmap.AlignUp(len(code), meta.Granule)
	key := journal.KeyOf(journal.Routine, c.method.Word, uint32(class.WordOf(c.known)))
	if at, found := j.Place(key, size); found {
		c.Relocate(code, c.Relocations(), c.Entry, l.Area+meta.Offset(at))
		c.Entry = l.Area + meta.Offset(at)
		return true
	}
	if l.used+size > AreaSize {
		return false
	}
	j.NotePlace(key, journal.Routines, uint32(l.used), size)
	l.used += size
	return true
}
