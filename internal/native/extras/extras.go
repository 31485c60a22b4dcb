// Package extras implements the few natives of the JDK's smaller modules: preferences, RMI and authentication.
package extras

import (
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/gc"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

// Register adds the package's natives.
func Register(r *native.Registry, collector *gc.Collector, started time.Time) {
	r.Add("java/util/prefs/FileSystemPreferences", preferenceMethods)
	r.Add("com/sun/security/auth/module/UnixSystem", func() native.Methods { return native.Methods{"getUnixInfo()V": getUnixInfo} })
	r.Add("sun/rmi/transport/GC", func() native.Methods {
		// It is the time since the collector last looked at every object.
		return native.Methods{"maxObjectInspectionAge()J": func(c *native.Call) error {
			since := started
			if full := collector.Usage().Activities[gc.Full]; full.Count > 0 {
				since = full.Last.Start
			}
			return c.ReturnLong(time.Since(since).Milliseconds())
		}}
	})
}

// preferenceMethods report a failure by its errno.
func preferenceMethods() native.Methods {
	return native.Methods{
		"chmod(Ljava/lang/String;I)I": func(c *native.Call) error {
			path, permissions := posix.Path(c, c.Ref(0)), uint32(c.Int(1))
			return c.ReturnInt(posix.Code(posix.Do(c, func() error { return unix.Chmod(path, permissions) })))
		},
		"unlockFile0(I)I": func(c *native.Call) error { return c.ReturnInt(posix.Code(posix.Close(c, posix.Int(c, 0)))) },
		"lockFile0(Ljava/lang/String;IZ)[I": func(c *native.Call) error {
			path, permissions, shared := posix.Path(c, c.Ref(0)), uint32(c.Int(1)), c.Bool(2)
			fd, err := posix.Get(c, func() (int, error) { return c.Resources.Own(lockFile(path, permissions, shared)) })
			return c.ReturnNew(native.NewPrimitives(c, classfile.Int, []int32{int32(fd), posix.Code(err)}))
		},
	}
}

// lockFile does not wait for the lock. It returns the descriptor that holds it, or zero.
func lockFile(path string, permissions uint32, shared bool) (int, error) {
	flags, lock := unix.O_WRONLY, unix.Flock_t{Type: unix.F_WRLCK}
	if shared {
		flags, lock.Type = unix.O_RDONLY, unix.F_RDLCK
	}
	fd, err := unix.Open(path, flags|unix.O_CLOEXEC, 0)
	if err == unix.ENOENT && !shared {
		if fd, err = unix.Open(path, flags|unix.O_CLOEXEC|unix.O_CREAT, permissions); err == nil {
			_ = unix.Fchmod(fd, permissions) // other users need the system's lock whatever the umask, but this one has it
		}
	}
	if err != nil {
		return 0, err
	}
	if err := unix.FcntlFlock(uintptr(fd), unix.F_SETLK, &lock); err != nil {
		posix.Release(fd)
		return 0, err
	}
	return fd, nil
}

func getUnixInfo(c *native.Call) error {
	groups, err := os.Getgroups()
	if err != nil {
		return posix.IOException(err)
	}
	array, err := c.U.NewArray(c.T, c.U.Primitive(classfile.Long), len(groups))
	if err != nil {
		return err
	}
	for i, group := range groups {
		heap.Elements[int64](c.Heap, array)[i] = int64(group)
	}
	c.U.Set(c.This(), c.Own("groups"), heap.RefValue(array))
	c.U.Set(c.This(), c.Own("uid"), heap.LongValue(int64(os.Getuid())))
	c.U.Set(c.This(), c.Own("gid"), heap.LongValue(int64(os.Getgid())))
	name, err := posix.Users.Name(uint32(os.Getuid()))
	if err != nil {
		return nil // a user need not have a name
	}
	text, err := c.U.NewString(c.T, name)
	c.U.Set(c.This(), c.Own("username"), heap.RefValue(text))
	return err
}
