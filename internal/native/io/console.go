// The terminal behind java.io.Console.

package io

import (
	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

func consoleMethods() native.Methods {
	return native.Methods{
		// Only on Windows does the console have an encoding of its own.
		"encoding()Ljava/lang/String;": func(c *native.Call) error { return c.ReturnRef(heap.Null) },

		"istty()Z": func(c *native.Call) error {
			return c.ReturnBool(isTerminal(c, unix.Stdin) && isTerminal(c, unix.Stdout))
		},
		"ttyStatus()I": terminalStatus,
		"echo(Z)Z":     setEcho,
	}
}

func isTerminal(c *native.Call, fd int) bool {
	_, err := unix.IoctlGetTermios(c.Resources.Real(fd), unix.TCGETS)
	return err == nil
}

// terminalStatus sets bit n if the standard stream n is a terminal.
func terminalStatus(c *native.Call) error {
	var status int32
	for fd := range unix.Stderr + 1 {
		if isTerminal(c, fd) {
			status |= 1 << fd
		}
	}
	return c.ReturnInt(status)
}

// setEcho turns the echo of typed characters on or off, and returns whether it was on.
func setEcho(c *native.Call) error {
	stdin := c.Resources.Real(unix.Stdin)
	settings, err := unix.IoctlGetTermios(stdin, unix.TCGETS)
	if err != nil {
		return posix.IOException(err)
	}
	was := settings.Lflag&unix.ECHO != 0
	settings.Lflag &^= unix.ECHO
	if c.Bool(0) {
		settings.Lflag |= unix.ECHO
	}
	if err := posix.Do(c, func() error { return unix.IoctlSetTermios(stdin, unix.TCSETS, settings) }); err != nil {
		return posix.IOException(err)
	}
	return c.ReturnBool(was)
}
