// UnixFileSystem: the operations of java.io.File, most of which report failure as false or zero.

package io

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

type fileSystem struct{ path *posix.Field }

func fileSystemMethods() native.Methods {
	fs := fileSystem{posix.NewField("java/io/File", "path")}
	return posix.WithSuffix0(native.Methods{
		"canonicalize(Ljava/lang/String;)Ljava/lang/String;": canonicalize,
		"createFileExclusively(Ljava/lang/String;)Z":         createFileExclusively,
		"getNameMax(Ljava/lang/String;)J":                    getNameMax,

		"getBooleanAttributes(Ljava/io/File;)I":   fs.onFile(attribute(booleanAttributes)),
		"getLastModifiedTime(Ljava/io/File;)J":    fs.onFile(attribute(func(s unix.Stat_t) int64 { return s.Mtim.Sec*1e3 + s.Mtim.Nsec/1e6 })),
		"getLength(Ljava/io/File;)J":              fs.onFile(attribute(func(s unix.Stat_t) int64 { return s.Size })),
		"getSpace(Ljava/io/File;I)J":              fs.onFile(getSpace),
		"list(Ljava/io/File;)[Ljava/lang/String;": fs.onFile(list),
		"checkAccess(Ljava/io/File;I)Z":           fs.onFile(checkAccess),
		"setPermission(Ljava/io/File;IZZ)Z":       fs.onFile(setPermission),
		"setReadOnly(Ljava/io/File;)Z":            fs.onFile(setReadOnly),
		"setLastModifiedTime(Ljava/io/File;J)Z":   fs.onFile(setLastModifiedTime),
		"createDirectory(Ljava/io/File;)Z":        fs.onFile(createDirectory),
		"delete(Ljava/io/File;)Z":                 fs.onFile(remove),
		"rename(Ljava/io/File;Ljava/io/File;)Z":   fs.onFile(fs.rename),
	})
}

// A fileFunc is a native whose first argument is a File with the given path.
type fileFunc func(c *native.Call, path string) error

func (fs fileSystem) onFile(f fileFunc) native.Func {
	return func(c *native.Call) error {
		if err := c.NonNull(1); err != nil {
			return err
		}
		return f(c, fs.pathArg(c, 1))
	}
}

func (fs fileSystem) pathArg(c *native.Call, i int) string {
	return posix.Path(c, fs.path.Get(c, c.Ref(i)).Ref())
}

func returnSuccess(c *native.Call, call func() error) error {
	return c.ReturnBool(posix.Do(c, call) == nil)
}

func attribute(of func(unix.Stat_t) int64) fileFunc {
	return func(c *native.Call, path string) error {
		status, err := posix.Get(c, func() (unix.Stat_t, error) { return posix.Stat(path) })
		if err != nil {
			return c.ReturnLong(0)
		}
		return c.ReturnLong(of(status))
	}
}

func booleanAttributes(status unix.Stat_t) int64 {
	const exists, regular, directory = 1, 2, 4
	switch posix.Type(status) {
	case unix.S_IFREG:
		return exists | regular
	case unix.S_IFDIR:
		return exists | directory
	}
	return exists
}

func getSpace(c *native.Call, path string) error {
	status, err := posix.Get(c, func() (unix.Statfs_t, error) { return posix.Statfs(path) })
	if err != nil {
		return c.ReturnLong(0)
	}
	// Update releases have renumbered the kinds of space.
	is := func(kind string) bool {
		return c.U.Get(heap.Null, c.Method.Class.FindField(kind, "I")).Int() == c.Int(2)
	}
	blocks := status.Blocks
	switch {
	case is("SPACE_FREE"):
		blocks = status.Bfree
	case is("SPACE_USABLE"):
		blocks = status.Bavail
	}
	return c.ReturnLong(int64(blocks) * status.Frsize)
}

func getNameMax(c *native.Call) error {
	path := posix.Path(c, c.Ref(1))
	status, err := posix.Get(c, func() (unix.Statfs_t, error) { return posix.Statfs(path) })
	if err != nil {
		return c.ReturnLong(unix.NAME_MAX)
	}
	return c.ReturnLong(status.Namelen)
}

func list(c *native.Call, path string) error {
	names, err := posix.Get(c, func() ([]string, error) { return posix.List(path) })
	if err != nil {
		return c.ReturnRef(heap.Null)
	}
	return c.ReturnNew(c.NewStrings(names))
}

// Java's kinds of access have the values of R_OK, W_OK and X_OK, and of the permissions of others.

func checkAccess(c *native.Call, path string) error {
	access := uint32(c.Int(2))
	return returnSuccess(c, func() error { return unix.Access(path, access) })
}

func setPermission(c *native.Call, path string) error {
	access, enable, ownerOnly := uint32(c.Int(2)), c.Bool(3), c.Bool(4)
	bits := access * 0o111
	if ownerOnly {
		bits = access * 0o100
	}
	if enable {
		return changeMode(c, path, bits, 0)
	}
	return changeMode(c, path, 0, bits)
}

func setReadOnly(c *native.Call, path string) error { return changeMode(c, path, 0, 0o222) }

func changeMode(c *native.Call, path string, grant, revoke uint32) error {
	return returnSuccess(c, func() error {
		status, err := posix.Stat(path)
		if err != nil {
			return err
		}
		return unix.Chmod(path, status.Mode&^revoke|grant)
	})
}

func setLastModifiedTime(c *native.Call, path string) error {
	millis := c.Long(2)
	times := []unix.Timespec{{Nsec: unix.UTIME_OMIT}, {Sec: millis / 1e3, Nsec: millis % 1e3 * 1e6}}
	return returnSuccess(c, func() error { return unix.UtimesNano(path, times) })
}

func createDirectory(c *native.Call, path string) error {
	return returnSuccess(c, func() error { return unix.Mkdir(path, 0o777) })
}

func remove(c *native.Call, path string) error {
	return returnSuccess(c, func() error { return os.Remove(path) })
}

func (fs fileSystem) rename(c *native.Call, from string) error {
	to := fs.pathArg(c, 2)
	return returnSuccess(c, func() error { return unix.Rename(from, to) })
}

func createFileExclusively(c *native.Call) error {
	path := posix.Path(c, c.Ref(1))
	fd, err := posix.Get(c, func() (int, error) { return openFile(path, unix.O_RDWR|unix.O_CREAT|unix.O_EXCL) })
	switch {
	case err == nil:
		posix.Release(fd)
	case err != unix.EEXIST && path != "/":
		return posix.IOException(err)
	}
	return c.ReturnBool(err == nil)
}

func canonicalize(c *native.Call) error {
	path := posix.Path(c, c.Ref(1))
	canonical, err := posix.Get(c, func() (string, error) { return resolveExisting(path) })
	if err != nil {
		return posix.IOException(err)
	}
	return c.ReturnText(canonical)
}

// resolveExisting resolves the links in as much of path as exists, and only the dots in the rest.
func resolveExisting(path string) (string, error) {
	if len(path) > unix.PathMax {
		return "", unix.ENAMETOOLONG
	}
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
		resolved, err := posix.Realpath(path[:end])
		if err == nil {
			return filepath.Join(resolved, path[end:]), nil
		}
		// Whatever is wrong with the last name is left for the operation that uses it.
		if errno := posix.Errno(err); end < len(path) && errno != unix.ENOENT && errno != unix.ENOTDIR && errno != unix.EACCES {
			return "", err
		}
	}
	return filepath.Clean(path), nil
}
