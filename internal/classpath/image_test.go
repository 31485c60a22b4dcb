// Reading the installed JDK's image, and compressed and damaged copies of it.

package classpath

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
)

func open(t testing.TB, path string) *Image {
	t.Helper()
	img, err := OpenImage(path)
	check(t, err)
	t.Cleanup(func() { check(t, img.Close()) })
	return img
}

func installed(t testing.TB) (JDK, *Image) {
	t.Helper()
	jdk, err := FindJDK()
	check(t, err)
	return jdk, open(t, jdk.ImagePath())
}

func TestLookup(t *testing.T) {
	_, img := installed(t)
	for pkg, want := range map[string]string{"java/lang": "java.base", "java.util.logging": "java.logging", "java": "", "": "", "no/such": ""} {
		if got, ok := img.ModuleOf(pkg); got != want || ok != (want != "") {
			t.Errorf("package %q: got %q, want %q", pkg, got, want)
		}
	}
	for _, name := range []string{"", "Main", "java/lang/", "java/lang/Absent", "java.lang/Object", "java/lang/" + strings.Repeat("x", 999)} {
		if data, module, err := img.Class(name); data != nil || module != "" || err != nil {
			t.Errorf("found %q: %q, %v", name, module, err)
		}
	}
	if data, err := img.Resource("java.base", "module-info.class"); !bytes.Contains(data, []byte("java/lang/invoke")) {
		t.Errorf("no descriptor for java.base: %v", err)
	}
	if n := testing.AllocsPerRun(10, func() { _, _, _ = img.Class("java/lang/Object") }); n != 0 {
		t.Errorf("a lookup allocates %v times", n)
	}
}

// TestEveryClass finds each class by name, checks it as if it were untrusted, and decodes its methods.
func TestEveryClass(t *testing.T) {
	_, img := installed(t)
	count := 0
	for module, file := range img.Resources() {
		name, isClass := strings.CutSuffix(file, ".class")
		if !isClass || name == "module-info" {
			continue
		}
		count++
		data, found, err := img.Class(name)
		check(t, err)
		class, err := classfile.Parse(data, classfile.Options{Name: name, Preview: true})
		check(t, err)
		if class.Name != name || found != module {
			t.Fatalf("%s/%s: got %s/%s", module, name, found, class.Name)
		}
		for _, m := range class.Methods {
			code, _ := m.Code()
			for bci := 0; bci < len(code.Bytes); {
				in, ok := bytecode.Decode(code.Bytes, bci)
				if !ok || in.Target < 0 || in.Target >= len(code.Bytes) {
					t.Fatalf("%s.%s at %d: %+v", name, m.Name, bci, in)
				}
				bci = in.Next
			}
		}
	}
	if count < 5000 {
		t.Errorf("only %d classes", count)
	}
}

func TestCompressed(t *testing.T) {
	jdk, plain := installed(t)
	jlink := filepath.Join(jdk.Home, "bin", "jlink")
	if _, err := os.Stat(jlink); err != nil || testing.Short() {
		t.Skip("needs jlink, and a few seconds")
	}
	for _, level := range []string{"1", "2"} { // compact-cp and zip
		home := filepath.Join(t.TempDir(), "jre")
		cmd := exec.Command(jlink, "-J-XX:TieredStopAtLevel=1", "--add-modules=java.base",
			"--compress="+level+":filter=/java.base/java/util/**", "--output", home)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		img, compressed := open(t, JDK{Home: home}.ImagePath()), 0
		for module, name := range img.Resources() {
			if loc, _ := img.find([]byte("/" + module + "/" + name)); loc[attrCompressedSize] == 0 {
				continue
			}
			compressed++
			got, err := img.Resource(module, name)
			check(t, err)
			if want, _ := plain.Resource(module, name); !bytes.Equal(got, want) {
				t.Fatalf("level %s: %s differs", level, name)
			}
		}
		if compressed < 1000 {
			t.Errorf("level %s: only %d resources are compressed", level, compressed)
		}
	}
}

func TestDamaged(t *testing.T) {
	_, whole := installed(t)
	index := whole.mapped[:len(whole.mapped)-len(whole.data)]
	write := func(data []byte) string {
		path := filepath.Join(t.TempDir(), "modules")
		check(t, os.WriteFile(path, data, 0o644))
		return path
	}
	for _, data := range [][]byte{nil, index[:1000], index[4:100]} {
		if _, err := OpenImage(write(data)); err == nil || !strings.Contains(err.Error(), "is not a run-time image") {
			t.Errorf("%d bytes: %v", len(data), err)
		}
	}

	// Without its data, and with a scrambled index, an image yields nothing and does not panic.
	scrambled, random := slices.Clone(index), rand.New(rand.NewPCG(1, 2))
	for range len(index) / 20 {
		scrambled[imageHeaderSize+random.IntN(len(index)-imageHeaderSize)] = byte(random.Uint32())
	}
	img, errors := open(t, write(scrambled)), 0
	for module, name := range whole.Resources() {
		data, err := img.Resource(module, name)
		if len(data) != 0 {
			t.Fatalf("%s has content", name)
		}
		if err != nil {
			errors++
		}
	}
	if errors == 0 {
		t.Error("no resource was reported as cut off")
	}
}

func BenchmarkLoadString(b *testing.B) {
	_, img := installed(b)
	for b.Loop() {
		data, _, err := img.Class("java/lang/String")
		if err == nil {
			_, err = classfile.Parse(data, classfile.Options{Trusted: true})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
