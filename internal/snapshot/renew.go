// Giving a restored VM the state that belongs to its own process.

package snapshot

import (
	"maps"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
)

const systemClass = "java/lang/System"

// A Renewal is what each process has to do again, besides the repeated steps, and what it must have in common with the first.
type Renewal struct {
	Unstarted meta.List[heap.Root]      // threads
	classes   meta.List[meta.ClassWord] // that the boot initialized, and that depend on the process
	assumed   meta.Index                // the properties that the saved state has read
}

// Assumes reports whether the snapshot is wrong for a process whose command line sets a property.
func (l *Loaded) Assumes(property string) bool {
	return l.Space.Find(l.assumed, property) != 0 && !isEdge(property)
}

// isEdge reports whether a property is the first of --add-reads, --add-exports or --add-opens.
func isEdge(property string) bool {
	return among(property, "jdk.module.addreads.0 jdk.module.addexports.0 jdk.module.addopens.0")
}

// Renew does what the second phase of the boot does besides building the graph of modules.
func (l *Loaded) Renew(t *thread.Thread, u *class.Universe, classPath string) error {
	const locales = "java/util/Locale"
	if c := u.Boot.Loaded(locales); c != nil && c.IsInitialized() {
		locale, err := u.CallStatic(t, locales, "initDefault", "()Ljava/util/Locale;")
		if err != nil {
			return err
		}
		u.Set(heap.Null, c.Field("defaultLocale"), locale)
	}
	const keepsEmptyEntries = false
	path, err := u.Construct(t, "jdk/internal/loader/URLClassPath", "(Ljava/lang/String;Z)V", classPath, keepsEmptyEntries)
	if err != nil {
		return err
	}
	if err := setClassPath(t, u, path); err != nil {
		return err
	}
	for _, word := range l.classes.In(l.Space.Base) {
		if err := u.Initialize(t, u.ClassAt(word)); err != nil {
			return err
		}
	}
	return nil
}

// CompleteModules ends the second phase. It adds the edges that the properties ask for, and throws if they are malformed.
func CompleteModules(t *thread.Thread, u *class.Universe, properties map[string]string) error {
	if slices.ContainsFunc(slices.Collect(maps.Keys(properties)), isEdge) {
		for _, name := range []string{"addExtraReads", "addExtraExportsAndOpens"} {
			layer := u.Get(heap.Null, u.Boot.Loaded(systemClass).Field("bootLayer")).Ref()
			if _, err := u.Call(t, u.Boot.Loaded("jdk/internal/module/ModuleBootstrap").MethodNamed(name), layer); err != nil {
				return err
			}
		}
	}
	const modulesAreReady = 2
	_, err := u.CallStatic(t, "jdk/internal/misc/VM", "initLevel", "(I)V", modulesAreReady)
	return err
}

// setClassPath gives the application's loader a URLClassPath, or none for nil.
func setClassPath(t *thread.Thread, u *class.Universe, path any) error {
	loader := u.Get(heap.Null, u.Boot.Loaded("jdk/internal/loader/ClassLoaders").Field("APP_LOADER")).Ref()
	_, err := u.CallVirtual(t, loader, "setClassPath", "(Ljdk/internal/loader/URLClassPath;)V", path)
	return err
}
