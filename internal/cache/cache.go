// Package cache manages the folder in which lungo keeps what makes later runs faster.
//
// Nothing in it is needed: any process may replace or remove any entry at any time. An entry
// is never changed in place, so one that a process has opened or mapped stays as it was.
package cache

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	// DefaultLimit is how many bytes the entries may take together.
	DefaultLimit = 512 << 20
	// patience is how long a claim or an unfinished entry is left to its process, which may have died.
	patience = 2 * time.Minute
	// useGrain is how stale an entry's time of use may be. It spares a burst of runs their writes.
	useGrain = 10 * time.Second

	// The names of the files that are not entries start with a dot.
	claimPrefix, scratchPrefix = ".claim-", ".scratch-"
)

// A Folder is a cache. It is made when it is first written to.
type Folder struct {
	Path  string
	Limit int64
}

// User returns the cache of the user.
func User() (Folder, error) {
	base, err := os.UserCacheDir()
	if err == nil && !filepath.IsAbs(base) {
		err = fmt.Errorf("the cache folder %s is relative", base)
	}
	return Folder{filepath.Join(base, "lungo", "vm"), DefaultLimit}, err
}

// checkOwner returns an error unless a file belongs to the user or to root.
func checkOwner(path string, info fs.FileInfo) error {
	if owner := int(info.Sys().(*syscall.Stat_t).Uid); owner != os.Geteuid() && owner != 0 {
		return fmt.Errorf("%s belongs to another user", path)
	}
	return nil
}

// checkPrivate returns an error if anyone but the user and root could have written to a file.
func checkPrivate(path string, info fs.FileInfo) error {
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		return fmt.Errorf("%s is a link", path)
	case info.Mode()&0o022 != 0:
		return fmt.Errorf("%s is writable by other users", path)
	}
	return checkOwner(path, info)
}

// check comes before each use of the folder. Whoever owns the one above it could put
// a link to the user's own files in its place, and eviction would then delete those.
func (f Folder) check() error {
	return cmp.Or(inspect(filepath.Dir(f.Path), checkOwner), inspect(f.Path, checkPrivate))
}

func inspect(path string, check func(string, fs.FileInfo) error) error {
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	return check(path, info)
}

func (f Folder) create() error {
	if err := os.MkdirAll(f.Path, 0o700); err != nil {
		return err
	}
	return f.check()
}

// Open returns an entry to read, and its size.
func (f Folder) Open(name string) (*os.File, int64, error) {
	if err := f.check(); err != nil {
		return nil, 0, err
	}
	path := filepath.Join(f.Path, name)
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0) // a pipe must not hold it up
	if err != nil {
		return nil, 0, &os.PathError{Op: "open", Path: path, Err: err}
	}
	file := os.NewFile(uintptr(fd), path)
	info, err := file.Stat()
	if err == nil {
		err = checkPrivate(path, info)
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	if now := time.Now(); now.Sub(info.ModTime()) > useGrain {
		_ = os.Chtimes(path, now, now) // on a read-only disk nothing is evicted either
	}
	return file, info.Size(), nil
}

// Claim reports whether the caller should make an entry. Of many processes that ask, one is told so. The
// claim lasts until the entry is written, or else for a while, so an attempt that fails is not repeated at once.
func (f Folder) Claim(name string) bool {
	if f.create() != nil {
		return false
	}
	path := filepath.Join(f.Path, claimPrefix+name)
	if info, err := os.Lstat(path); err == nil && isAbandoned(info) {
		_ = os.Remove(path) // if it stays, the next step fails
	}
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	return err == nil && claim.Close() == nil
}

func isAbandoned(info fs.FileInfo) bool { return time.Since(info.ModTime()).Abs() > patience }

// Scratch makes a folder for the caller to remove. If the caller dies first, a later Write does.
func (f Folder) Scratch() (string, error) {
	if err := f.create(); err != nil {
		return "", err
	}
	return os.MkdirTemp(f.Path, scratchPrefix)
}

// Remove deletes an entry, if it is there.
func (f Folder) Remove(name string) error {
	err := f.check()
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(f.Path, name))
}

// files returns all that is in the folder, the most recently used first.
func (f Folder) files() (files []fs.FileInfo, err error) {
	listed, err := os.ReadDir(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil { // or else it has just been removed
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files, err
}

func isTemporary(info fs.FileInfo) bool { return strings.HasPrefix(info.Name(), ".") }

// evict leaves room bytes to the entries other than the one named, and clears up after processes that died.
func (f Folder) evict(name string, room int64) error {
	files, err := f.files()
	for _, info := range files {
		goes := isAbandoned(info)
		if !isTemporary(info) {
			if info.Name() != name {
				room -= info.Size()
			}
			goes = room < 0
		}
		if goes {
			err = errors.Join(err, f.Remove(info.Name()))
		}
	}
	return err
}

// Entries returns the entries, the most recently used first.
func (f Folder) Entries() ([]fs.FileInfo, error) {
	files, err := f.files()
	return slices.DeleteFunc(files, isTemporary), err
}

// Clear removes all that is in the folder.
func (f Folder) Clear() error {
	files, err := f.files()
	for _, info := range files {
		err = errors.Join(err, f.Remove(info.Name()))
	}
	return err
}
