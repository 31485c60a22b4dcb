// Search paths of folders and jars, for the classes that options add to the boot loader.

package classpath

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// A Path is a list of folders and jars, each opened at its first use. The zero Path is empty.
type Path []pathEntry

type pathEntry struct {
	name string
	open func() (fs.FS, error)
	jar  **zip.ReadCloser // nil until it is open
}

// NewPath returns the path whose entries are separated by colons in list.
func NewPath(list string) (p Path) {
	for _, name := range filepath.SplitList(list) {
		var jar *zip.ReadCloser
		p = append(p, pathEntry{name, sync.OnceValues(func() (_ fs.FS, err error) {
			if info, err := os.Stat(name); err == nil && info.IsDir() {
				return os.DirFS(name), nil
			}
			jar, err = zip.OpenReader(name)
			return jar, err
		}), &jar})
	}
	return p
}

// Class returns a class file and the entry that has it, or nil if none has.
// As on a class path, an entry that cannot be opened counts as empty.
func (p Path) Class(internalName string) (data []byte, source string, err error) {
	for _, entry := range p {
		files, err := entry.open()
		if err != nil {
			continue
		}
		name := internalName + ".class"
		if info, err := fs.Stat(files, name); err != nil || info.IsDir() { // also if the name is too long, or a file has that of a package
			continue
		}
		if data, err = fs.ReadFile(files, name); err != nil {
			return nil, "", fmt.Errorf("%s: %w", entry.name, err)
		}
		return data, entry.name, nil
	}
	return nil, "", nil
}

// Close closes the jars.
func (p Path) Close() (err error) {
	for _, entry := range p {
		if jar := *entry.jar; jar != nil {
			err = errors.Join(err, jar.Close())
		}
	}
	return err
}
