// Reading and changing the attributes of files and file systems.

package nio

import (
	"sync"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

const attributesType = "Lsun/nio/fs/UnixFileAttributes;"

func attributeMethods() native.Methods {
	a := new(attributes)
	return posix.WithSuffix0(native.Methods{
		"stat(J" + attributesType + ")V":      func(c *native.Call) error { return unixException(c, a.fill(c, 1, named(c, 0))) },
		"stat(J" + attributesType + ")I":      func(c *native.Call) error { return returnErrno(c, a.fill(c, 1, named(c, 0))) },
		"lstat(J" + attributesType + ")V":     func(c *native.Call) error { return unixException(c, a.fill(c, 1, link(c))) },
		"fstat(I" + attributesType + ")V":     func(c *native.Call) error { return unixException(c, a.fill(c, 1, opened(c))) },
		"fstatat(IJI" + attributesType + ")V": func(c *native.Call) error { return unixException(c, a.fill(c, 3, relative(c, 2))) },
		"stat1(J)I":                           fileMode,

		"statvfs(JLsun/nio/fs/UnixFileStoreAttributes;)V": statFileSystem,

		"chown(JII)V":                  func(c *native.Call) error { return changeOwner(c, named(c, 0)) },
		"lchown(JII)V":                 func(c *native.Call) error { return changeOwner(c, link(c)) },
		"fchown(III)V":                 systemCall(unix.SYS_FCHOWN),
		"chmod(JI)V":                   systemCall(unix.SYS_FCHMODAT, unix.AT_FDCWD),
		"fchmod(II)V":                  systemCall(unix.SYS_FCHMOD),
		"fchmodat(IJII)V":              changeModeAt,
		"fchmodatNoFollowSupported()Z": posix.Answer(false), // Linux keeps no mode for a link

		"utimes(JJJ)V":      func(c *native.Call) error { return setTimes(c, named(c, 0), 1, microseconds) },
		"lutimes(JJJ)V":     func(c *native.Call) error { return setTimes(c, link(c), 1, microseconds) },
		"futimes(IJJ)V":     func(c *native.Call) error { return setTimes(c, opened(c), 1, microseconds) },
		"futimens(IJJ)V":    func(c *native.Call) error { return setTimes(c, opened(c), 1, nanoseconds) },
		"utimensat(IJJJI)V": func(c *native.Call) error { return setTimes(c, relative(c, 4), 2, nanoseconds) },

		"fgetxattr(IJJI)I":  systemCall(unix.SYS_FGETXATTR),
		"fsetxattr(IJJI)V":  systemCall(unix.SYS_FSETXATTR),
		"fremovexattr(IJ)V": systemCall(unix.SYS_FREMOVEXATTR),
		"flistxattr(IJI)I":  systemCall(unix.SYS_FLISTXATTR),
	})
}

// A target names a file in the way of the system calls that end in "at".
type target struct {
	directory int
	path      string
	flags     int
}

// These read a target from the first arguments of a native.

func named(c *native.Call, flags int) target {
	return target{unix.AT_FDCWD, posix.CString(c, 0), flags}
}
func link(c *native.Call) target   { return named(c, unix.AT_SYMLINK_NOFOLLOW) }
func opened(c *native.Call) target { return target{posix.Int(c, 0), "", unix.AT_EMPTY_PATH} }

func relative(c *native.Call, flagsArg int) target {
	return target{posix.Int(c, 0), posix.CString(c, 1), posix.Int(c, flagsArg)}
}

func (t target) stat(c *native.Call) (status unix.Statx_t, err error) {
	err = posix.Do(c, func() error {
		return unix.Statx(t.directory, t.path, t.flags|unix.AT_NO_AUTOMOUNT, unix.STATX_BASIC_STATS|unix.STATX_BTIME, &status)
	})
	return status, err
}

// attributes fills in UnixFileAttributes objects.
type attributes struct {
	once   sync.Once
	fields [len(attributeNames)]*class.Field // nil for those that this JDK lacks
}

var attributeNames = [...]string{
	"st_mode", "st_ino", "st_dev", "st_rdev", "st_nlink", "st_uid", "st_gid", "st_size",
	"st_atime_sec", "st_atime_nsec", "st_mtime_sec", "st_mtime_nsec", "st_ctime_sec", "st_ctime_nsec",
	"st_birthtime_sec", "st_birthtime_nsec", "birthtime_available",
}

// fill stores the status of t in the argument i. Its error is the system call's.
func (a *attributes) fill(c *native.Call, i int, t target) error {
	s, err := t.stat(c)
	if err != nil {
		return err
	}
	a.once.Do(func() {
		for j, name := range attributeNames {
			a.fields[j] = c.U.ClassOf(c.Ref(i)).Field(name)
		}
	})
	hasBirth := s.Mask&unix.STATX_BTIME != 0
	if !hasBirth {
		s.Btime = s.Mtime
	}
	for j, value := range [len(attributeNames)]int64{
		int64(s.Mode), int64(s.Ino), int64(unix.Mkdev(s.Dev_major, s.Dev_minor)), int64(unix.Mkdev(s.Rdev_major, s.Rdev_minor)),
		int64(s.Nlink), int64(s.Uid), int64(s.Gid), int64(s.Size),
		s.Atime.Sec, int64(s.Atime.Nsec), s.Mtime.Sec, int64(s.Mtime.Nsec), s.Ctime.Sec, int64(s.Ctime.Nsec),
		s.Btime.Sec, int64(s.Btime.Nsec), heap.BoolValue(hasBirth).Long(),
	} {
		if f := a.fields[j]; f != nil {
			c.U.Set(c.Ref(i), f, heap.LongValue(value))
		}
	}
	return nil
}

// fileMode returns the type and permissions of a file, or zero if it cannot be examined.
func fileMode(c *native.Call) error {
	status, err := named(c, 0).stat(c)
	if err != nil {
		return c.ReturnInt(0)
	}
	return c.ReturnInt(int32(status.Mode))
}

func statFileSystem(c *native.Call) error {
	path := posix.CString(c, 0)
	s, err := posix.Get(c, func() (unix.Statfs_t, error) { return posix.Statfs(path) })
	if err != nil {
		return unixException(c, err)
	}
	for name, value := range map[string]uint64{"f_frsize": uint64(s.Frsize), "f_blocks": s.Blocks, "f_bfree": s.Bfree, "f_bavail": s.Bavail} {
		posix.SetField(c, c.Ref(1), name, heap.Value(value))
	}
	return nil
}

func changeOwner(c *native.Call, t target) error {
	user, group := posix.Int(c, 1), posix.Int(c, 2)
	return do(c, func() error { return unix.Fchownat(t.directory, t.path, user, group, t.flags) })
}

func changeModeAt(c *native.Call) error {
	t, mode := relative(c, 3), uint32(c.Int(2))
	return do(c, func() error { return unix.Fchmodat(t.directory, t.path, mode, t.flags) })
}

// The units of file times, in parts of a second.
const (
	microseconds = 1e6
	nanoseconds  = 1e9
)

// setTimes sets the times of last access and last change to the arguments i and i+1.
// Before 1970 the kernel takes only whole seconds in this form, and Java then asks for 1970.
func setTimes(c *native.Call, t target, i int, perSecond int64) error {
	var times [2]unix.Timespec
	for j := range times {
		count := c.Long(i + j)
		times[j] = unix.Timespec{Sec: count / perSecond, Nsec: count % perSecond * (nanoseconds / perSecond)}
	}
	if t.flags == unix.AT_EMPTY_PATH {
		return do(c, func() error { return posix.Futimens(t.directory, &times) })
	}
	return do(c, func() error { return unix.UtimesNanoAt(t.directory, t.path, times[:], t.flags) })
}
