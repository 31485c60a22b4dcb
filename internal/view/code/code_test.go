// Disassembly, and the choice among source files.

package code

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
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
		if pieces := NewLister(test.arch).List(code); len(pieces) != 1 || fmt.Sprint(pieces[0].Instructions) != test.want {
			t.Errorf("%s: got %v, want %s", test.arch, pieces, test.want)
		}
	}
}

// Random bytes of few values recur as instructions, jumps and prefixes that are cut off.
func TestMemoChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for arch, alphabet := range map[string]string{"amd64": "\x00\x05\x0f\x48\x66\x74\x84\x8b\x8d\xc3\xe8\xeb", "arm64": "\x00\x10\x14\x36\x54\x58\x90\x91\xb4"} {
		m := NewLister(arch).asm
		for range 20000 {
			code, pc := make([]byte, 1+random.IntN(8)), 1<<46+random.Uint64N(1<<20)*4
			for i := range code {
				code[i] = alphabet[random.IntN(len(alphabet))]
			}
			want, wantLength := m.disassembler.Disassemble(code, pc)
			if got, length := m.Disassemble(code, pc); got != want || length != wantLength {
				t.Fatalf("% x on %s is %q, want %q", code, arch, got, want)
			}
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
