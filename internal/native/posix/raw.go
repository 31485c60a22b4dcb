// The system calls that take pointers to Go's memory and that package unix does not wrap.

package posix

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func failure(errno unix.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}

// Futimens sets the times of last access and last change of an open file.
func Futimens(fd int, times *[2]unix.Timespec) error {
	_, _, errno := unix.Syscall6(unix.SYS_UTIMENSAT, uintptr(fd), 0, uintptr(unsafe.Pointer(times)), 0, 0, 0)
	return failure(errno)
}

// Mincore sets the low bit of pages[i] if page i of the given memory is resident.
func Mincore(address, length int64, pages []byte) error {
	_, _, errno := unix.Syscall(unix.SYS_MINCORE, uintptr(address), uintptr(length), uintptr(unsafe.Pointer(unsafe.SliceData(pages))))
	return failure(errno)
}

// interruptOn makes a signal end the system call that it arrives in with EINTR.
// It keeps the handler of Go's runtime, which asks the kernel to restart calls.
func interruptOn(signal unix.Signal) error {
	const restart = 0x10000000 // SA_RESTART
	var action struct{ handler, flags, restorer, mask uint64 }
	const maskSize = unsafe.Sizeof(action.mask)
	if _, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), 0, uintptr(unsafe.Pointer(&action)), maskSize, 0, 0); errno != 0 {
		return errno
	}
	action.flags &^= restart
	_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&action)), 0, maskSize, 0, 0)
	return failure(errno)
}

// AwaitExit waits for a child process to end, and returns its exit code, or the number of the signal that killed it.
func AwaitExit(pid, options int) (status int, killed bool, err error) {
	const exited = 1 // CLD_EXITED
	var info unix.Siginfo
	err = unix.Waitid(unix.P_PID, pid, &info, unix.WEXITED|options, nil)
	child := (*struct{ signal, errno, code, _, pid, uid, status int32 })(unsafe.Pointer(&info))
	return int(child.status), child.code != exited, err
}
