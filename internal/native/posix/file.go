// Questions about files that take more than one system call. Any of these may wait for a disk.

package posix

import (
	"math"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Stat returns the status of the file at path, following links.
func Stat(path string) (status unix.Stat_t, err error) {
	err = unix.Stat(path, &status)
	return status, err
}

// Fstat returns the status of an open file.
func Fstat(fd int) (status unix.Stat_t, err error) {
	err = unix.Fstat(fd, &status)
	return status, err
}

// Statfs returns the status of the file system that holds path.
func Statfs(path string) (status unix.Statfs_t, err error) {
	err = unix.Statfs(path, &status)
	return status, err
}

// Type returns the type of a file, such as unix.S_IFDIR.
func Type(status unix.Stat_t) uint32 { return status.Mode & unix.S_IFMT }

// Size returns the size of an open file or block device.
func Size(fd int) (int64, error) {
	status, err := Fstat(fd)
	if err != nil || Type(status) != unix.S_IFBLK {
		return status.Size, err
	}
	size, err := unix.IoctlGetInt(fd, unix.BLKGETSIZE64)
	return int64(size), err
}

// Position returns the offset of an open file.
func Position(fd int) (int64, error) { return unix.Seek(fd, 0, unix.SEEK_CUR) }

// Queued returns how many bytes wait to be read from a pipe, a socket or a terminal.
func Queued(fd int) (int, error) {
	n, err := unix.IoctlGetUint32(fd, unix.TIOCINQ) // also known as FIONREAD
	return int(n), err
}

// Available returns how many bytes can be read from any kind of file without waiting, up to the largest int.
func Available(fd int) (int, error) {
	status, err := Fstat(fd)
	if err != nil {
		return 0, err
	}
	if kind := Type(status); kind == unix.S_IFCHR || kind == unix.S_IFIFO || kind == unix.S_IFSOCK {
		if n, err := Queued(fd); err == nil {
			return n, nil
		}
	}
	position, err := Position(fd)
	if err != nil {
		return 0, err
	}
	size, err := Size(fd)
	return int(min(max(size-position, 0), math.MaxInt32)), err
}

// Realpath returns the absolute path of an existing file, without links or dots.
func Realpath(path string) (string, error) {
	if path == "" {
		return "", unix.ENOENT
	}
	if !filepath.IsAbs(path) {
		directory, err := unix.Getwd()
		if err != nil {
			return "", err
		}
		path = directory + "/" + path // Join would cancel a link against a following ".."
	}
	resolved, err := filepath.EvalSymlinks(path)
	// EvalSymlinks follows more links than the kernel would, and its error for too many has no number.
	if resolved != path && unix.Access(path, unix.F_OK) == unix.ELOOP {
		return "", unix.ELOOP
	}
	return resolved, err
}

// OpenDirectory opens a directory for ReadNames.
func OpenDirectory(path string) (int, error) {
	return unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
}

// ReadNames returns the next few names in an open directory, or none at its end. It leaves out "." and "..".
func ReadNames(fd int) (names []string, err error) {
	var buffer [8 << 10]byte
	for len(names) == 0 {
		n, err := Restart(func() (int, error) { return unix.Getdents(fd, buffer[:]) })
		if err == unix.ENOENT { // the directory has been removed, so it is empty
			return nil, nil
		}
		if err != nil || n == 0 {
			return nil, err
		}
		_, _, names = unix.ParseDirent(buffer[:n], -1, nil)
	}
	return names, nil
}

// List returns all the names in a directory, in the order of the file system.
func List(path string) (all []string, err error) {
	fd, err := OpenDirectory(path)
	if err != nil {
		return nil, err
	}
	defer Release(fd)
	for {
		names, err := ReadNames(fd)
		if len(names) == 0 {
			return all, err
		}
		all = append(all, names...)
	}
}
