// The files of an installation.

package main

import (
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/lungo-vm/lungo/internal/options"
)

const (
	// javaHome serves as JAVA_HOME. Its bin/java is the real file, since scripts find a JDK by following links to that.
	javaHome = "lib/lungo/"
	// defaultJDK is where Debian's default-jdk-headless links to its JDK.
	defaultJDK = "/usr/lib/jvm/default-java"
	manual     = "share/man/man1/"
	documents  = "share/doc/lungo/"
)

//go:embed files
var files embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"options": options.Descriptions,
	"tools":   func() []string { return slices.Sorted(maps.Keys(options.Tools)) },
	"roff":    strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace,
	"quote":   func(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" },
	"colons":  strings.NewReplacer(":", `\:`).Replace,
}).ParseFS(files, "files/*"))

// layOut completes a prefix, such as /usr, whose bin already holds the programs.
func (r release) layOut(prefix string) error {
	t := tree{root: prefix}
	t.check(os.Rename(t.place("bin/lungo"), t.place(javaHome+"bin/java")))
	t.link("bin/lungo", "../"+javaHome+"bin/java")
	for tool := range options.Tools {
		t.link(javaHome+"bin/"+tool, "java")
	}
	t.link(javaHome+"jdk", defaultJDK)
	for _, borrowed := range []string{"conf", "jmods", "lib", "release"} {
		t.link(javaHome+borrowed, "jdk/"+borrowed)
	}

	t.write(manual+"lungo.1.gz", t.compress(t.expand("lungo.1", r)))
	t.link(manual+"lungo-view.1.gz", "lungo.1.gz")
	t.link(manual+"lungo-bench.1.gz", "lungo.1.gz")
	t.write("share/bash-completion/completions/lungo", t.expand("lungo.bash", r))
	t.write("share/zsh/vendor-completions/_lungo", t.expand("lungo.zsh", r))
	t.write(documents+"README.md", t.read("README.md"))
	t.check(os.CopyFS(t.place(documents+"docs"), os.DirFS("docs")))
	t.write(documents+"copyright", r.licenses(&t))
	return t.err
}

// licenses returns lungo's own, and those of all that its programs contain.
func (r release) licenses(t *tree) (text []byte) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	modules, err := run(r.goSettings(), "go", "list", "-deps", "-f", format, "./cmd/...")
	t.check(err)
	goRoot, err := run(nil, "go", "env", "GOROOT")
	t.check(err)
	parts := []string{"lungo .", "uPlot internal/view/page/uplot", "Go " + goRoot}
	for _, part := range append(parts, slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n")))...) {
		if name, dir, ok := strings.Cut(part, " "); ok {
			text = fmt.Appendf(text, "==== %s ====\n\n%s\n", name, t.read(filepath.Join(dir, "LICENSE")))
		}
	}
	return text
}

// writeControl adds what dpkg needs to know of the files under root.
func (r release) writeControl(root string) error {
	t := tree{root: root}
	var sums []byte
	var kibibytes int
	t.check(fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			content := t.read(filepath.Join(root, path))
			sums = fmt.Appendf(sums, "%x  %s\n", md5.Sum(content), path)
			kibibytes += (len(content) + 1023) / 1024
		}
		return err
	}))
	t.write("DEBIAN/md5sums", sums)
	t.write("DEBIAN/control", t.expand("control", struct {
		release
		Kibibytes int
	}{r, kibibytes}))
	return t.err
}

// A tree is a folder that is being filled. It gathers the errors.
type tree struct {
	root string
	err  error
}

func (t *tree) check(err error) { t.err = errors.Join(t.err, err) }

// place returns the full path of a name, and makes the folders that lead to it.
func (t *tree) place(name string) string {
	path := filepath.Join(t.root, name)
	t.check(os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

func (t *tree) link(name, target string) { t.check(os.Symlink(target, t.place(name))) }
func (t *tree) write(name string, content []byte) {
	t.check(os.WriteFile(t.place(name), content, 0o644))
}

func (t *tree) read(path string) []byte {
	content, err := os.ReadFile(path)
	t.check(err)
	return content
}

func (t *tree) expand(name string, data any) []byte {
	var out bytes.Buffer
	t.check(templates.ExecuteTemplate(&out, name, data))
	return out.Bytes()
}

func (t *tree) compress(content []byte) []byte {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, err := packer.Write(content)
	t.check(errors.Join(err, packer.Close()))
	return out.Bytes()
}
