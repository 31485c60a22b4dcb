// Questions about files that take more than one system call. Any of these may wait for a disk.

package posix

import (
	"cmp"
	"math"
	"path/filepath"
	"strings"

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
	if err != nil {
		return 0, err
	}
	return sizeOf(fd, &status)
}

func sizeOf(fd int, status *unix.Stat_t) (int64, error) {
	if Type(*status) != unix.S_IFBLK {
		return status.Size, nil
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
	size, err := sizeOf(fd, &status)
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
	return resolve(path)
}

// resolve asks whether each name in an absolute path is a link, which costs the kernel less than its status does.
func resolve(rest string) (string, error) {
	const maxLinks = 40 // as many as the kernel follows
	var target [unix.PathMax]byte
	resolved, links := "", 0
	for rest != "" {
		name, after, isDirectory := strings.Cut(rest, "/")
		rest = after
		if name == "" && resolved == "" {
			continue
		}
		path := resolved + "/" + name
		switch n, err := unix.Readlink(path, target[:]); {
		case err == nil:
			if links++; links > maxLinks {
				return "", unix.ELOOP
			}
			if isDirectory {
				rest = "/" + rest
			}
			if rest = string(target[:n]) + rest; strings.HasPrefix(rest, "/") {
				resolved = ""
			}
		case err != unix.EINVAL:
			return "", err
		case name == "..":
			resolved = resolved[:max(0, strings.LastIndexByte(resolved, '/'))]
		case name != "" && name != ".":
			if resolved = path; isDirectory && rest == "" {
				rest = "/" // what ends in a slash must be a directory
			}
		}
	}
	return cmp.Or(resolved, "/"), nil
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
