// Loaders, and finding a class by name (JVMS 5.3).

package class

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A Loader is the VM's side of a class loader.
type Loader struct {
	Object  heap.Root // none for the boot loader
	Unnamed *Module
	heir    *Universe // nil unless it has classes from a snapshot

	cohort *cohort

	mu       sync.RWMutex
	classes  map[string]*Class  // all that it has initiated
	packages map[string]*Module // guarded by Universe.moduleGraph
}

func newLoader(object heap.Root) *Loader {
	l := &Loader{Object: object, classes: map[string]*Class{}, packages: map[string]*Module{}}
	l.Unnamed = &Module{Loader: l}
	return l
}

// LoaderOf returns the loader behind a java.lang.ClassLoader, or the boot loader for null.
func (u *Universe) LoaderOf(o heap.Ref) (*Loader, error) {
	if o == heap.Null {
		return u.Boot, nil
	}
	id := heap.Field[uint32](u.Heap, o, u.loaderID)
	if atomic.LoadUint32(id) == 0 {
		u.mu.Lock()
		defer u.mu.Unlock()
		if *id == 0 {
			root, err := u.Heap.NewRoot(o)
			if err != nil {
				return nil, err
			}
			atomic.StoreUint32(id, u.addLoader(newLoader(root)))
		}
	}
	return u.loaders.Get(*id), nil
}

// Loaded returns the class that l has been recorded as initiating under name, or nil.
func (l *Loader) Loaded(name string) *Class {
	if c := l.inherited(name); c != nil {
		return c
	}
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.classes[name]
}

// record notes that l initiated c, unless it has a class of that name already. It returns the one that counts.
func (l *Loader) record(c *Class) *Class {
	if first := l.inherited(c.Name); first != nil {
		return first
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if first := l.classes[c.Name]; first != nil {
		return first
	}
	l.classes[c.Name] = c
	return c
}

// Load returns the class or array class that name means to l. If there is none, that is a NoClassDefFoundError.
func (u *Universe) Load(t *thread.Thread, l *Loader, name string) (*Class, error) {
	c, err := u.Find(t, l, name)
	switch {
	case c == nil && err == nil:
		return nil, throw.New(throw.NoClassDefFoundError, name)
	case errors.Is(err, throw.ErrPending) && u.Is(t, err, throw.ClassNotFoundException):
		return nil, throw.Wrap(throw.NoClassDefFoundError, name, err)
	}
	return c, err
}

// LoadType is Load for a field descriptor, which may name a primitive type or void.
func (u *Universe) LoadType(t *thread.Thread, l *Loader, descriptor string) (*Class, error) {
	if kind := classfile.KindOf(descriptor); kind != classfile.Reference {
		return u.Primitive(kind), nil
	}
	return u.Load(t, l, className(descriptor))
}

func className(descriptor string) string {
	if descriptor[0] == 'L' {
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// Find is like Load, but passes on whatever the loader throws, and returns nil if it finds nothing.
func (u *Universe) Find(t *thread.Thread, l *Loader, name string) (*Class, error) {
	if c := l.Loaded(name); c != nil {
		return c, nil
	}
	switch {
	case strings.HasPrefix(name, "["):
		return u.findArray(t, l, name)
	case l == u.Boot:
		return u.findInBoot(t, name)
	case t.Tentative:
		return nil, ErrTooEarly
	}
	return u.askLoader(t, l, name)
}

func (u *Universe) findArray(t *thread.Thread, l *Loader, name string) (*Class, error) {
	if !classfile.ValidFieldDescriptor(name) {
		return nil, nil
	}
	if kind := classfile.KindOf(name[1:]); kind != classfile.Reference {
		return u.ArrayOf(t, u.Primitive(kind))
	}
	component, err := u.Find(t, l, className(name[1:]))
	if component == nil {
		return nil, err
	}
	return u.ArrayOf(t, component)
}

// findInBoot looks on the path of the package's module, and then in the image,
// of which it sees only the modules that have been defined to the boot loader.
func (u *Universe) findInBoot(t *thread.Thread, name string) (*Class, error) {
	d, expected := &Definition{Loader: u.Boot, Name: name}, u.moduleOf(u.Boot, packageOf(name)).Name
	var err error
	d.Data, d.Source, err = u.BootPaths[expected].Class(name)
	if d.External = d.Data != nil; !d.External && err == nil {
		var module string
		if d.Data, module, err = u.Image.Class(name); module != u.JavaBase.Name && module != expected {
			d.Data = nil
		}
		d.Source = "jrt:/" + module
	}
	if err != nil {
		return nil, throw.New(throw.InternalError, err.Error())
	}
	if d.Data == nil {
		return nil, nil
	}
	c, err := u.derive(t, d)
	if err != nil {
		return nil, err
	}
	return u.record(u.Boot, c) // another thread may have been quicker
}

func (u *Universe) askLoader(t *thread.Thread, l *Loader, name string) (c *Class, err error) {
	// A loader that is not parallel capable expects to be locked, even if it overrides loadClass.
	if object := u.Heap.Root(l.Object); u.Heap.Ref(object, u.ClassLoader.Field("parallelLockMap").Offset) == heap.Null {
		if err := t.Lock(object); err != nil {
			return nil, err
		}
		defer func() {
			if unlockErr := t.Unlock(u.Heap.Root(l.Object)); err == nil {
				err = unlockErr
			}
		}()
		if c := l.Loaded(name); c != nil {
			return c, nil
		}
	}
	mirror, err := u.CallVirtual(t, u.Heap.Root(l.Object), "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", Symbol(dotted(name)))
	if err != nil || mirror.Ref() == heap.Null {
		return nil, err
	}
	if c = u.Reflected(mirror.Ref()); c.Name != name {
		return nil, nil
	}
	if err := u.depend(t, l.cohort, c); err != nil {
		return nil, err
	}
	return u.record(l, c)
}

// DescribeLoader names l as HotSpot's messages do.
func (u *Universe) DescribeLoader(l *Loader) string {
	return u.describeLoaderObject(u.Heap.Root(l.Object))
}

func (u *Universe) describeLoaderObject(o heap.Ref) string {
	if o == heap.Null {
		return "'bootstrap'"
	}
	return u.GoString(u.Heap.Ref(o, u.ClassLoader.Field("nameAndId").Offset))
}

// builtinLoaders starts the class names of the platform and application loaders.
const builtinLoaders = "jdk/internal/loader/ClassLoaders$"

// builtinName returns the class name of l if the boot loader defined that class, and otherwise "".
func (u *Universe) builtinName(l *Loader) string {
	if c := u.ClassOf(u.Heap.Root(l.Object)); c.Loader == u.Boot {
		return c.Name
	}
	return ""
}

// isBuiltin reports whether l is the boot, the platform or the application loader.
func (u *Universe) isBuiltin(l *Loader) bool {
	return l == u.Boot || strings.HasPrefix(u.builtinName(l), builtinLoaders)
}

// isPrivileged reports whether l is the boot or the platform loader, which share the JDK's own classes.
func (u *Universe) isPrivileged(l *Loader) bool {
	return l == u.Boot || u.builtinName(l) == builtinLoaders+"PlatformClassLoader"
}
