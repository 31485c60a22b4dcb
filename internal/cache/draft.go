// Writing an entry, which appears whole or not at all. Nothing waits for the disk, so whoever reads an entry must check it.

package cache

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// A Draft is an entry that is being written. It keeps no descriptor open, which the program could come across.
type Draft struct {
	folder        Folder
	name, scratch string
	size          int64
}

// Draft starts an entry. The caller must close it.
func (f Folder) Draft(name string) (*Draft, error) {
	scratch, err := f.Scratch()
	if err != nil {
		return nil, err
	}
	return &Draft{folder: f, name: name, scratch: scratch}, nil
}

// Append adds to the end of the entry.
func (d *Draft) Append(chunks ...[]byte) error {
	file, err := os.OpenFile(filepath.Join(d.scratch, d.name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	for i := 0; i < len(chunks) && err == nil; i++ {
		_, err = file.Write(chunks[i])
		d.size += int64(len(chunks[i]))
	}
	return errors.Join(err, file.Close())
}

// Publish makes or replaces the entry, and evicts others if they no longer fit.
func (d *Draft) Publish() error {
	f := d.folder
	if err := f.evict(d.name, f.Limit-d.size); err != nil {
		return err
	}
	// An old entry is swapped out, since ext4 writes out a file that is renamed over another, and the caller would wait for that.
	from, to := filepath.Join(d.scratch, d.name), filepath.Join(f.Path, d.name)
	if unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE) != nil {
		if err := os.Rename(from, to); err != nil {
			return err
		}
	}
	return f.Remove(claimPrefix + d.name)
}

// Close removes what has not been published.
func (d *Draft) Close() error { return os.RemoveAll(d.scratch) }

// Write publishes an entry in one step.
func (f Folder) Write(name string, data []byte) (err error) {
	d, err := f.Draft(name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.Close()) }()
	if err := d.Append(data); err != nil {
		return err
	}
	return d.Publish()
}
