// UnixNativeDispatcher: system calls on names and descriptors, whose errors are UnixExceptions.

package nio

import (
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

func fileSystemMethods() native.Methods {
	return posix.WithSuffix0(native.Methods{
		"init()I":       capabilities,
		"strerror(I)[B": func(c *native.Call) error { return posix.ReturnBytes(c, posix.Strerror(unix.Errno(c.Int(0)))) },
		"getcwd()[B":    func(c *native.Call) error { return returnName(c, unix.Getwd) },
		"realpath(J)[B": resolver(posix.Realpath),
		"readlink(J)[B": resolver(os.Readlink),

		"open(JII)I":    func(c *native.Call) error { return open(c, unix.AT_FDCWD, 0) },
		"openat(IJII)I": func(c *native.Call) error { return open(c, posix.Int(c, 0), 1) },
		"dup(I)I":       dup,
		"close(I)V":     closeFile,
		"read(IJI)I":    systemCall(unix.SYS_READ),
		"write(IJI)I":   systemCall(unix.SYS_WRITE),

		"link(JJ)V":       onPaths(unix.Link),
		"symlink(JJ)V":    onPaths(unix.Symlink),
		"rename(JJ)V":     onPaths(unix.Rename),
		"renameat(IJIJ)V": systemCall(unix.SYS_RENAMEAT),
		"unlink(J)V":      onPath(unix.Unlink),
		"unlinkat(IJI)V":  systemCall(unix.SYS_UNLINKAT),
		"rmdir(J)V":       onPath(unix.Rmdir),
		"mkdir(JI)V":      systemCall(unix.SYS_MKDIRAT, unix.AT_FDCWD),
		"mknod(JIJ)V":     systemCall(unix.SYS_MKNODAT, unix.AT_FDCWD),

		"access(JI)V": systemCall(unix.SYS_FACCESSAT, unix.AT_FDCWD),
		"access(JI)I": func(c *native.Call) error { return returnErrno(c, access(c, uint32(c.Int(1)))) },
		"exists(J)Z":  func(c *native.Call) error { return c.ReturnBool(access(c, unix.F_OK) == nil) },

		"getpwuid(I)[B": accountName(posix.Users),
		"getgrgid(I)[B": accountName(posix.Groups),
		"getpwnam(J)I":  accountID(posix.Users),
		"getgrnam(J)I":  accountID(posix.Groups),
	})
}

// capabilities claims every optional call that the class has a SUPPORTS_ bit for: Linux has them all.
func capabilities(c *native.Call) error {
	var all int32
	for i := range c.Method.Class.Fields {
		if f := &c.Method.Class.Fields[i]; strings.HasPrefix(f.Name, "SUPPORTS_") {
			all |= c.U.Get(heap.Null, f).Int()
		}
	}
	return c.ReturnInt(all)
}

// unixException throws the error of a system call. It returns nil for nil.
func unixException(c *native.Call, err error) error {
	if err == nil {
		return nil
	}
	exception, err := c.U.Construct(c.T, "sun/nio/fs/UnixException", "(I)V", int32(posix.Errno(err)))
	if err != nil {
		return err
	}
	return c.T.Throw(exception)
}

// do runs call with the thread blocked, and throws its error.
func do(c *native.Call, call func() error) error { return unixException(c, posix.Do(c, call)) }

// returnInt is do for a call whose result is the native's.
func returnInt(c *native.Call, call func() (int, error)) error {
	result, err := posix.Get(c, call)
	return posix.Return(c, result, unixException(c, err))
}

// returnName is do for a call whose result is the native's, as a byte[].
func returnName(c *native.Call, call func() (string, error)) error {
	name, err := posix.Get(c, call)
	if err != nil {
		return unixException(c, err)
	}
	return posix.ReturnBytes(c, name)
}

// returnErrno serves the natives that report an expected failure without the cost of an exception.
func returnErrno(c *native.Call, err error) error { return c.ReturnInt(posix.Code(err)) }

// systemCall returns the native that passes its ints and longs to the kernel as they are, after leading.
func systemCall(number uintptr, leading ...int64) native.Func {
	return func(c *native.Call) error {
		var args [6]int64
		n := copy(args[:], leading)
		params, _, _ := strings.Cut(c.Method.Descriptor[1:], ")")
		for i, param := range params {
			if args[n+i] = c.Long(i); param == 'I' {
				args[n+i] = int64(c.Int(i))
			}
		}
		return returnInt(c, func() (int, error) { return posix.Syscall(number, args[:]...) })
	}
}

func onPath(call func(path string) error) native.Func {
	return func(c *native.Call) error {
		path := posix.CString(c, 0)
		return do(c, func() error { return call(path) })
	}
}

func onPaths(call func(from, to string) error) native.Func {
	return func(c *native.Call) error {
		from, to := posix.CString(c, 0), posix.CString(c, 1)
		return do(c, func() error { return call(from, to) })
	}
}

func resolver(resolve func(path string) (string, error)) native.Func {
	return func(c *native.Call) error {
		path := posix.CString(c, 0)
		return returnName(c, func() (string, error) { return resolve(path) })
	}
}

// open opens the path in the argument i. No descriptor of the VM's is left to child processes.
func open(c *native.Call, directory, i int) error {
	path, flags, mode := posix.CString(c, i), posix.Int(c, i+1), uint32(c.Int(i+2))
	return returnInt(c, func() (int, error) { return c.Resources.Own(unix.Openat(directory, path, flags|unix.O_CLOEXEC, mode)) })
}

func duplicate(c *native.Call, fd int) (int, error) {
	return c.Resources.Own(unix.FcntlInt(uintptr(c.Resources.Real(fd)), unix.F_DUPFD_CLOEXEC, 0))
}

func dup(c *native.Call) error {
	fd, err := duplicate(c, posix.Int(c, 0))
	return posix.Return(c, fd, unixException(c, err))
}

func closeFile(c *native.Call) error {
	err := posix.Close(c, posix.Int(c, 0))
	// Only the JDKs that can translate a failure to close expect to hear of it.
	if err == nil || c.Method.Class.Method("close", "(ILjava/util/function/Function;)V") == nil {
		return nil
	}
	return unixException(c, err)
}

func access(c *native.Call, mode uint32) error {
	path := posix.CString(c, 0)
	return posix.Do(c, func() error { return unix.Access(path, mode) })
}

func accountName(accounts posix.Accounts) native.Func {
	return func(c *native.Call) error {
		id := uint32(c.Int(0))
		return returnName(c, func() (string, error) { return accounts.Name(id) })
	}
}

func accountID(accounts posix.Accounts) native.Func {
	return func(c *native.Call) error {
		name := posix.CString(c, 0)
		return returnInt(c, func() (int, error) {
			id, err := accounts.ID(name)
			if err == unix.ENOENT {
				return -1, nil
			}
			return int(id), err
		})
	}
}
