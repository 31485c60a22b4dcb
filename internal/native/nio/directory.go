// Directory streams.

package nio

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

// A directory stands in for C's DIR.
type directory struct {
	fd    int
	names []string // read from the kernel, and not yet by Java
}

type directories struct{ posix.Table[*directory] }

func directoryMethods() native.Methods {
	d := new(directories)
	return posix.WithSuffix0(native.Methods{
		"opendir(J)J":   d.open,
		"fdopendir(I)J": d.adopt,
		"readdir(J)[B":  d.With(readDirectory),
		"closedir(J)V":  d.With(d.close),
	})
}

func (d *directories) open(c *native.Call) error {
	path := posix.CString(c, 0)
	fd, err := posix.Get(c, func() (int, error) { return c.Resources.Own(posix.OpenDirectory(path)) })
	if err != nil {
		return unixException(c, err)
	}
	return c.ReturnLong(d.Add(&directory{fd: fd}))
}

func (d *directories) adopt(c *native.Call) error {
	fd := posix.Int(c, 0)
	status, err := opened(c).stat(c)
	if err == nil && status.Mode&unix.S_IFMT != unix.S_IFDIR {
		err = unix.ENOTDIR
	}
	if err != nil {
		return unixException(c, err)
	}
	return c.ReturnLong(d.Add(&directory{fd: fd}))
}

func (d *directories) close(c *native.Call, dir *directory) error {
	d.Remove(c.Long(0))
	return unixException(c, posix.Close(c, dir.fd))
}

func readDirectory(c *native.Call, dir *directory) (err error) {
	if len(dir.names) == 0 {
		if dir.names, err = posix.Get(c, func() ([]string, error) { return posix.ReadNames(dir.fd) }); err != nil {
			return unixException(c, err)
		}
	}
	if len(dir.names) == 0 {
		return c.ReturnRef(heap.Null)
	}
	name := dir.names[0]
	dir.names = dir.names[1:]
	return posix.ReturnBytes(c, name)
}
