// The class path that the options give, with copies of what is not on the disk.

package lungo

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func (s *settings) classPathFlags() ([]string, error) {
	var paths []string
	for i, entry := range s.classPath {
		if entry.files != nil {
			copies, err := s.copyOut(entry, strconv.Itoa(i))
			if err != nil {
				return nil, fmt.Errorf("cannot put %s on the class path: %w", entry.name, err)
			}
			paths = append(paths, copies...)
		} else if _, err := os.Stat(withoutWildcard(entry.name)); err != nil {
			return nil, fmt.Errorf("cannot put %s on the class path: %w", entry.name, errors.Unwrap(err))
		} else {
			paths = append(paths, entry.name)
		}
	}
	if i := slices.IndexFunc(paths, func(path string) bool { return strings.Contains(path, ":") }); i >= 0 {
		return nil, fmt.Errorf("cannot put %s on the class path: it has a colon", paths[i])
	}
	if paths == nil {
		return nil, nil
	}
	return []string{"--class-path=" + strings.Join(paths, ":")}, nil
}

func withoutWildcard(path string) string {
	if filepath.Base(path) == "*" {
		return filepath.Dir(path)
	}
	return path
}

// copyOut copies what an entry matches to a folder of that name in the scratch folder, and returns the copies.
func (s *settings) copyOut(entry pathEntry, folder string) (copies []string, err error) {
	names, err := fs.Glob(entry.files, entry.name)
	if len(names) == 0 {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	if s.scratch == "" {
		if s.scratch, err = os.MkdirTemp("", "lungo-"); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		to := filepath.Join(s.scratch, folder, name)
		if err := copyTree(to, entry.files, name); err != nil {
			return nil, err
		}
		copies = append(copies, to)
	}
	return copies, nil
}

func copyTree(to string, files fs.FS, name string) error {
	if info, err := fs.Stat(files, name); err == nil && info.IsDir() {
		tree, err := fs.Sub(files, name)
		if err != nil {
			return err
		}
		return os.CopyFS(to, tree)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	from, err := files.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }() // it was only read
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, from)
	return errors.Join(err, file.Close())
}

func (s *settings) removeScratch() error { return os.RemoveAll(s.scratch) }
