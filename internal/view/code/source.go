// Finding the source of a class.

package code

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Sources finds source files in folders and archives. Several goroutines may use it once it is filled.
type Sources struct {
	byName   map[string][]*sourceFile
	archives []io.Closer
}

type sourceFile struct {
	root, path string
	lines      func() []string
}

// maxEntries ends the search of a folder that turns out to be the whole disk.
const maxEntries = 200_000

var languages = []string{".java", ".kt", ".scala", ".groovy", ".clj"}

// Add makes the source files at any depth of a folder, a zip or a jar available.
func (s *Sources) Add(root string) error {
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	tree := os.DirFS(root)
	if !info.IsDir() {
		archive, err := zip.OpenReader(root)
		if err != nil {
			return &fs.PathError{Op: "open", Path: root, Err: err}
		}
		tree, s.archives = archive, append(s.archives, archive)
	}
	if s.byName == nil {
		s.byName = map[string][]*sourceFile{}
	}
	// Breadth first, so that the nearest of several files with one name is first.
	for queue, seen := []string{"."}, 0; len(queue) > 0 && seen < maxEntries; queue = queue[1:] {
		entries, _ := fs.ReadDir(tree, queue[0]) // a folder that cannot be read has no sources for us
		seen += len(entries)
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			if entry.IsDir() && entry.Name()[0] != '.' {
				queue = append(queue, name)
			} else if slices.Contains(languages, path.Ext(name)) {
				lines := sync.OnceValue(func() []string { return readLines(tree, name) })
				s.byName[entry.Name()] = append(s.byName[entry.Name()], &sourceFile{root, name, lines})
			}
		}
	}
	return nil
}

func readLines(tree fs.FS, name string) []string {
	text, err := fs.ReadFile(tree, name)
	if err != nil {
		return nil
	}
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(text), "\uFEFF")), "\n")
}

// Find returns the path and the lines of the file that declares a class's package, given the name
// that the class file has for it. There are no lines if there is no such file.
func (s *Sources) Find(class, name string) (string, []string) {
	want := class[:max(strings.LastIndexByte(class, '.'), 0)]
	for _, file := range s.byName[name] {
		inPlace := want != "" && strings.HasSuffix("/"+path.Dir(file.path), "/"+strings.ReplaceAll(want, ".", "/"))
		if inPlace || packageOf(file.lines()) == want {
			return path.Join(file.root, file.path), file.lines()
		}
	}
	return "", nil
}

var packageLine = regexp.MustCompile(`^\s*package\s+([^\s;/]+)`)

func packageOf(lines []string) string {
	for _, line := range lines {
		if match := packageLine.FindStringSubmatch(line); match != nil {
			return match[1]
		}
	}
	return ""
}

// Close closes the archives.
func (s *Sources) Close() (err error) {
	for _, archive := range s.archives {
		err = errors.Join(err, archive.Close())
	}
	return err
}
