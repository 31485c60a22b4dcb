// Disassembly, and the choice among source files.

package code

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/lungo-vm/lungo/internal/event"
)

func TestDisassemble(t *testing.T) {
	for _, test := range []struct{ arch, bytes, want string }{
		{"amd64", "\xff\xc0\x70\xfc\x06\xc3", "[{0 inc eax} {2 jo →0} {4 .byte 0x06} {5 ret}]"},
		{"arm64", "\x00\x04\x00\x11\xff\xff\xff\x17\x01\x02", "[{0 add w0, w0, #0x1} {4 b →0} {8 .byte 0x01 0x02}]"},
	} {
		code := event.MachineCode{Address: 0x7000, Bytes: []byte(test.bytes), Marks: []event.Mark{{Offset: 0}, {Offset: 999}, {Offset: 1}}}
		if pieces := Disassemble(test.arch, code); len(pieces) != 1 || fmt.Sprint(pieces[0].Instructions) != test.want {
			t.Errorf("%s: got %v, want %s", test.arch, pieces, test.want)
		}
	}
}

func TestSources(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my café")
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	var s Sources
	if err := errors.Join(
		os.CopyFS(dir, fstest.MapFS{
			"Main.java":         {Data: []byte("package elsewhere;\nflat")},
			"src/a/b/Main.java": {Data: []byte("package a.b;\r\nnested")},
			"src/y/Main.java":   {Data: []byte("\uFEFFpackage\tk // of Kotlin\rmarked")},
			"src/x/Main.java":   {Data: []byte("\nunnamed")},
		}),
		zipped.AddFS(fstest.MapFS{"java.base/java/Main.java": {Data: []byte("package java;\nzipped")}}), zipped.Close(),
		os.WriteFile(dir+".zip", archive.Bytes(), 0o666), s.Add(dir), s.Add(dir+".zip"),
	); err != nil {
		t.Fatal(err)
	}
	for class, want := range map[string]string{
		"a.b.Main$1": "[package a.b; nested]", "Main": "[ unnamed]", "elsewhere.Main": "[package elsewhere; flat]", "java.Main": "[package java; zipped]", "c.Main": "[]",
		"k.Main": "[package\tk // of Kotlin marked]",
	} {
		if _, lines := s.Find(class, "Main.java"); fmt.Sprint(lines) != want {
			t.Errorf("%s: got %q, want %s", class, lines, want)
		}
	}
	if err := s.Close(); err != nil {
		t.Error(err)
	}
}
