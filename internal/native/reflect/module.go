// The module graph, of which the JDK reports every node and edge, and the boot loader's packages.

package reflect

import (
	"maps"
	"path"
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

func moduleNatives() native.Methods {
	return native.Methods{
		"defineModule0(Ljava/lang/Module;ZLjava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V": defineModule,
		"addReads0(Ljava/lang/Module;Ljava/lang/Module;)V": func(c *native.Call) error {
			return addEdge(c, c.Ref(1), c.U.AddReads)
		},
		"addExports0(Ljava/lang/Module;Ljava/lang/String;Ljava/lang/Module;)V": func(c *native.Call) error { return addExports(c, c.Ref(2)) },
		"addExportsToAll0(Ljava/lang/Module;Ljava/lang/String;)V":              func(c *native.Call) error { return addExports(c, c.Ref(0)) },
		"addExportsToAllUnnamed0(Ljava/lang/Module;Ljava/lang/String;)V":       func(c *native.Call) error { return addExports(c, heap.Null) },
	}
}

func bootLoaderNatives() native.Methods {
	return native.Methods{
		"setBootLoaderUnnamedModule0(Ljava/lang/Module;)V": func(c *native.Call) error {
			return c.U.DefineModule(c.T, c.Ref(0), class.Module{Loader: c.U.Boot}, nil)
		},
		"getSystemPackageNames()[Ljava/lang/String;": func(c *native.Call) error {
			return c.ReturnNew(internAll(c, slices.Sorted(maps.Keys(systemPackages(c.U)))...))
		},
		"getSystemPackageLocation(Ljava/lang/String;)Ljava/lang/String;": func(c *native.Call) error {
			if location := systemPackages(c.U)[c.U.SymbolOf(c.Ref(0))]; location != "" {
				return c.ReturnText(location)
			}
			return c.ReturnRef(heap.Null)
		},
	}
}

// systemPackages returns the location of each package from which the boot loader has
// loaded a class. Those of generated classes, such as proxies, have none and are left out.
func systemPackages(u *class.Universe) map[string]string {
	locations := map[string]string{}
	for name, module := range u.Defined() {
		pkg := path.Dir(name)
		if module.Loader != u.Boot || pkg == "." || locations[pkg] != "" {
			continue
		}
		if module.Location != "" {
			locations[pkg] = module.Location
		} else if _, source, _ := u.BootPaths[""].Class(name); source != "" { // an error leaves it without one
			locations[pkg] = source
		}
	}
	return locations
}

func defineModule(c *native.Call) error {
	loader, err := c.U.LoaderOf(c.U.Get(c.Ref(0), c.Own("loader")).Ref())
	if err != nil {
		return err
	}
	var packages []string
	if c.Ref(4) != heap.Null {
		for _, name := range heap.Elements[heap.Ref](c.Heap, c.Ref(4)) {
			packages = append(packages, internalName(c.U, name))
		}
	}
	name := c.U.GoString(c.U.Get(c.Ref(0), c.Own("name")).Ref())
	return c.U.DefineModule(c.T, c.Ref(0), class.Module{Name: name, Loader: loader, Open: c.Bool(1), Version: c.Text(2), Location: c.Text(3)}, packages)
}

// addEdge calls add with the module in the first argument, and with the module target or nil for null.
func addEdge(c *native.Call, target heap.Ref, add func(from, to *class.Module)) error {
	from, err := c.U.ModuleOf(c.Ref(0))
	if err != nil {
		return err
	}
	var to *class.Module
	if target != heap.Null {
		if to, err = c.U.ModuleOf(target); err != nil {
			return err
		}
	}
	add(from, to)
	return nil
}

func addExports(c *native.Call, target heap.Ref) error {
	return addEdge(c, target, func(from, to *class.Module) { c.U.AddExports(from, internalName(c.U, c.Ref(1)), to) })
}
