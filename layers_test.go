// The order in which the packages of the module may import each other.

package lungo_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up. A package may import only those of lower layers.
// An entry also stands for the packages beneath it that have no entry, and those may import each other.
var layers = [][]string{
	{
		"mmap", "internal/cache", "internal/classfile", "internal/event", "internal/fuzztest", "internal/order", "internal/pattern",
		"internal/radix", "internal/strictmath", "internal/throw", "internal/utf", "internal/zlib",
	},
	{"internal/journal"},
	{"internal/classpath", "internal/eventlog", "internal/meta", "internal/nullmessage", "internal/operand", "internal/recording", "internal/verify"},
	{"internal/classtest", "internal/heap", "internal/options", "internal/regcode"},
	{"internal/elementary", "internal/thread", "jit/masm"},
	{"amd64", "arm64", "internal/class", "internal/enter", "internal/gc"},
	{"internal/callsite", "internal/listing", "internal/stack", "internal/view", "jit/masm/masmtest", "profiler"},
	{"internal/hprof"},
	{"bench", "internal/native", "internal/recorder", "internal/trace"},
	{"internal/slowpath"},
	{"internal/snapshot", "interp", "jit"},
	{"internal/vm"},
	{"."},
	{"cmd", "examples", "packaging", "tests"},
}

const module = "github.com/lungo-vm/lungo"

// place returns the longest entry that covers a package, which is empty if none does, and its layer.
func place(pkg string) (entry string, layer int) {
	for i, entries := range layers {
		for _, e := range entries {
			if strings.HasPrefix(pkg+"/", e+"/") && len(e) > len(entry) {
				entry, layer = e, i
			}
		}
	}
	return entry, layer
}

// It reads the files itself, so that those for other architectures count too.
func TestLayers(t *testing.T) {
	err := filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		if path == "build" || path == ".git" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		entry, layer := place(filepath.Dir(path))
		if entry == "" {
			t.Errorf("%s is in no layer: add its package to the list", path)
			return nil
		}
		for _, spec := range file.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				if other, otherLayer := place(filepath.Join(".", imported)); other != entry && otherLayer >= layer {
					t.Errorf("%s imports %s, which is not in a lower layer", path, imported)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
