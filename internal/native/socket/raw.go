// The system calls that take or give an Address.

package socket

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func outcome(result, _ uintptr, errno unix.Errno) (int, error) {
	if errno != 0 {
		return -1, errno
	}
	return int(result), nil
}

func (a *Address) give(number uintptr, fd int) error {
	_, err := outcome(unix.Syscall(number, uintptr(fd), uintptr(unsafe.Pointer(&a.raw)), uintptr(a.size)))
	return err
}

func take(number uintptr, fd int, flags uintptr) (a Address, result int, err error) {
	a.size = storageSize
	result, err = outcome(unix.Syscall6(number, uintptr(fd), uintptr(unsafe.Pointer(&a.raw)), uintptr(unsafe.Pointer(&a.size)), flags, 0, 0))
	return a, result, err
}

// Bind gives a socket its local address.
func Bind(fd int, local Address) error { return local.give(unix.SYS_BIND, fd) }

// Connect connects a socket, or starts to.
func Connect(fd int, remote Address) error { return remote.give(unix.SYS_CONNECT, fd) }

// Local returns the address that a socket is bound to.
func Local(fd int) (Address, error) {
	a, _, err := take(unix.SYS_GETSOCKNAME, fd, 0)
	return a, err
}

// Remote returns the address that a socket is connected to.
func Remote(fd int) (Address, error) {
	a, _, err := take(unix.SYS_GETPEERNAME, fd, 0)
	return a, err
}

// Accept returns the peer and the socket of the next connection that is still alive.
func Accept(listener int) (remote Address, fd int, err error) {
	for {
		if remote, fd, err = take(unix.SYS_ACCEPT4, listener, unix.SOCK_CLOEXEC); err != unix.ECONNABORTED {
			return remote, fd, err
		}
	}
}

// ReceiveFrom receives a datagram, and drops what does not fit.
func ReceiveFrom(fd int, buffer []byte, flags int) (sender Address, n int, err error) {
	sender.size = storageSize
	n, err = outcome(unix.Syscall6(unix.SYS_RECVFROM, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(buffer))), uintptr(len(buffer)),
		uintptr(flags), uintptr(unsafe.Pointer(&sender.raw)), uintptr(unsafe.Pointer(&sender.size))))
	return sender, n, err
}

// SendTo sends a datagram to an address in C's form, or to the socket's peer if that is nil.
func SendTo(fd int, data, target []byte) (int, error) {
	return outcome(unix.Syscall6(unix.SYS_SENDTO, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)),
		0, uintptr(unsafe.Pointer(unsafe.SliceData(target))), uintptr(len(target))))
}
