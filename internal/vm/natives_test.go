// The list of natives is closed: each one that the JDK declares is implemented, or documented as left out.

package vm

import (
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/internal/stack"
)

const compatibilityPage = "../../docs/compatibility.md"

// leftOut returns the patterns, such as jdk.internal.vm.Continuation.*, in the page's table of natives.
func leftOut(t *testing.T) (patterns []string) {
	page, err := os.ReadFile(compatibilityPage)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## Natives left out")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, row := range regexp.MustCompile(`(?m)^\|.*\|(.*)\|$`).FindAllStringSubmatch(section, -1) {
		for _, quoted := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(row[1], -1) {
			patterns = append(patterns, quoted[1])
		}
	}
	return patterns
}

// declaredNatives returns the native methods of some modules.
func declaredNatives(t *testing.T, image *classpath.Image, modules ...string) (methods []*class.Method) {
	for module, name := range image.Resources() {
		if !slices.Contains(modules, module) || path.Ext(name) != ".class" || name == "module-info.class" {
			continue
		}
		data, err := image.Resource(module, name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := classfile.Parse(data, classfile.Options{Trusted: true})
		if err != nil {
			t.Fatal(name, err)
		}
		for i, member := range file.Methods {
			if member.Flags.Is(classfile.Native) {
				methods = append(methods, &class.Method{Member: &file.Methods[i], Class: &class.Class{Name: file.Name}})
			}
		}
	}
	return methods
}

func hasStandIn(u *class.Universe, declared *class.Method) bool {
	loaded := u.Boot.Loaded(declared.Class.Name)
	return loaded != nil && loaded.Method(declared.Name, declared.Descriptor).HasStandIn()
}

func TestEveryNativeIsAccountedFor(t *testing.T) {
	jdk, err := classpath.FindJDK()
	if err != nil {
		t.Fatal(err)
	}
	o, err := options.Parse([]string{"-Xint", "-Xshare:off", "-Xmx32m", "Main"}, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	m := &machine{Config: Config{Options: &o, JDK: jdk, Stdout: io.Discard, Stderr: io.Discard}}
	if err := m.assemble(); err != nil {
		t.Fatal(err)
	}
	if _, err := m.start(); err != nil { // some natives look up the fields that they use
		t.Fatal(err)
	}
	registry := native.NewRegistry(&stack.Walker{Universe: m.u})
	m.register(registry)

	patterns := leftOut(t)
	methods := declaredNatives(t, m.u.Image, "java.base", "java.management", "jdk.management")
	var omitted int
	for _, method := range methods {
		name := method.Class.String() + "." + method.Name
		switch {
		case registry.Lookup(method.Class.Name, method.Name, method.Descriptor) != nil:
		case hasStandIn(m.u, method):
		case slices.ContainsFunc(patterns, func(pattern string) bool { found, _ := path.Match(pattern, name); return found }):
			omitted++
		case !slowpath.IsIntrinsic(method) && !method.IsSignaturePolymorphic():
			t.Errorf("%s%s is neither implemented nor listed in %s", name, method.Descriptor, compatibilityPage)
		}
	}
	t.Logf("JDK %s declares %d natives, of which %d are left out", jdk.Version, len(methods), omitted)
	if len(methods) < 600 {
		t.Error("too few natives were found")
	}
}
