// All the classes of one VM.

package class

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A Runner runs Java code for Go.
type Runner interface {
	// Run calls m, with one value for each parameter, after the receiver if there is one.
	// It neither selects an override nor initializes the class.
	Run(t *thread.Thread, m *Method, args []heap.Value) (heap.Value, error)
}

// Config is what a Universe is built on.
type Config struct {
	Space   *meta.Space
	Heap    *heap.Heap
	Events  *event.Stream
	JDK     classpath.JDK
	Image   *classpath.Image
	Preview bool // accept classes that use preview features
	// NoVerify trusts the code of every class, and not only that of the boot loader's.
	NoVerify bool
	// BootPaths holds the patches of the boot loader's modules by name, and under "" the path that -Xbootclasspath/a appends.
	BootPaths map[string]classpath.Path
	Retention
}

// A Universe holds the loaders, modules, classes and interned strings of one VM.
type Universe struct {
	Config
	Runner Runner
	// OnOverride, if set, hears of each method that a new class is the first to override.
	OnOverride func(*thread.Thread, *Method)
	// LinkDirectly, if set, gets the first try at each invokedynamic, and reports whether it has taken it on.
	LinkDirectly func(*thread.Thread, *Class, classfile.Index) (Linkage, bool, error)

	// Host, if set, is the caller of the methods that Go calls.
	Host *Class

	Boot     *Loader
	JavaBase *Module
	Known
	unloading
	accounts

	classes meta.Directory[Class]
	methods meta.Directory[Method]
	loaders meta.Directory[Loader]
	modules meta.Directory[Module]

	// These locks are never held across a safepoint.
	mu          sync.Mutex // guards specialized, sites, namesakes and the creation of loaders
	tables      sync.Mutex // guards inserting in any class's table
	moduleGraph sync.RWMutex
	strings     stringTable
	constraints constraintTable

	primitives  [classfile.Boolean + 1]*Class
	boxed       [classfile.Boolean + 1]atomic.Pointer[Field] // the field of each wrapper that Box or Unbox has met
	specialized map[signature]*Method
	sites       map[meta.Offset]*resolutionCell // of instructions that link on their own
	namesakes   map[journal.Key]uint32          // how many classes have been alike
	spares      spares
	ancestry    ancestry
}

// NewUniverse returns a universe without classes. Set its Runner, then call Bootstrap.
func NewUniverse(config Config) *Universe {
	u := &Universe{Config: config, specialized: map[signature]*Method{}, sites: map[meta.Offset]*resolutionCell{}}
	u.namesakes = map[journal.Key]uint32{}
	u.strings.roots = map[string]heap.Root{}
	u.constraints.byKey = map[constraintKey]*constraint{}
	u.Boot = newLoader(0)
	u.inherited, u.threshold = u.Space.Used(), cmp.Or(u.MetaspaceSize, defaultMetaspaceSize)
	u.JavaBase = &Module{Name: "java.base", Loader: u.Boot}
	return u
}

// ClassAt returns the class with the given record.
func (u *Universe) ClassAt(w meta.ClassWord) *Class { return u.class(u.Space.Class(w).ID) }

// ClassOf returns the class of the object o.
func (u *Universe) ClassOf(o heap.Ref) *Class { return u.ClassAt(u.Heap.ClassWord(o)) }

// MethodAt returns the method with the given record.
func (u *Universe) MethodAt(w meta.MethodWord) *Method { return u.method(u.Space.Method(w).ID) }

// MethodOfCode returns the method whose register code covers pc.
func (u *Universe) MethodOfCode(pc meta.Offset) *Method { return u.method(u.Space.Owner(pc)) }

// Methods returns every method so far, in a universe that has not been restored.
func (u *Universe) Methods() []*Method { return u.methods.All() }

// Classes returns every class so far, in a universe that has not been restored.
func (u *Universe) Classes() []*Class { return u.classes.All() }

// Primitive returns the primitive type of the given kind, which may be void.
func (u *Universe) Primitive(kind classfile.Kind) *Class { return u.primitives[kind] }
