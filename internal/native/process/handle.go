// ProcessHandle: waiting for, signalling and describing any process.

package process

import (
	"cmp"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/native/posix"
)

func (t table) handleMethods() native.Methods {
	return native.Methods{
		"initNative()V":             native.Nothing,
		"getCurrentPid0()J":         func(c *native.Call) error { return c.ReturnLong(int64(unix.Getpid())) },
		"waitForProcessExit0(JZ)I":  waitForExit,
		"isAlive0(J)J":              t.startTime,
		"parent0(JJ)J":              t.parent,
		"destroy0(JJZ)Z":            t.destroy,
		"getProcessPids0(J[J[J[J)I": t.list,
	}
}

// waitForExit returns an exit code as a shell reports it.
func waitForExit(c *native.Call) error {
	const failed, notAChild, signalBase = -1, -2, 0x80
	pid, options := int(c.Long(0)), unix.WNOWAIT
	if reap := c.Bool(1); reap {
		options = 0
	}
	code, err := posix.Get(c, func() (int, error) {
		code, killed, err := posix.AwaitExit(pid, options)
		if killed {
			code += signalBase
		}
		return code, err
	})
	if options == 0 && err != unix.EINTR {
		c.Resources.DisownChild(pid)
	}
	switch err {
	case nil:
		return c.ReturnInt(int32(code))
	case unix.ECHILD:
		return c.ReturnInt(notAChild)
	}
	return c.ReturnInt(failed)
}

// find returns the status of a process, if it exists and started at the given time. Zero matches any time.
func (t table) find(c *native.Call, pid, started int64) (status, bool) {
	s, err := posix.Get(c, func() (status, error) { return t.status(pid) })
	return s, err == nil && (started == 0 || started == s.started)
}

func (t table) startTime(c *native.Call) error {
	if s, found := t.find(c, c.Long(0), 0); found {
		return c.ReturnLong(s.started)
	}
	return c.ReturnLong(-1)
}

func (t table) parent(c *native.Call) error {
	if s, found := t.find(c, c.Long(0), c.Long(1)); found {
		return c.ReturnLong(s.parent)
	}
	return c.ReturnLong(-1)
}

func (t table) destroy(c *native.Call) error {
	signal := unix.SIGTERM
	if forcibly := c.Bool(2); forcibly {
		signal = unix.SIGKILL
	}
	s, found := t.find(c, c.Long(0), c.Long(1))
	return c.ReturnBool(found && unix.Kill(int(s.pid), signal) == nil)
}

// list fills arrays with as many pids, parents and start times as fit, and returns how many there are.
func (t table) list(c *native.Call) error {
	parent := c.Long(0)
	found, err := posix.Get(c, func() ([]status, error) { return t.children(parent) })
	if err != nil {
		return posix.Exception("java/lang/RuntimeException", err)
	}
	for i, s := range found {
		for column, value := range [...]int64{s.pid, s.parent, s.started} {
			if array := c.Ref(1 + column); array != heap.Null && i < c.Heap.Length(array) {
				heap.Elements[int64](c.Heap, array)[i] = value
			}
		}
	}
	return c.ReturnInt(int32(len(found)))
}

// describe fills in the fields of a ProcessHandle.Info that can be known.
func (t table) describe(c *native.Call) error {
	s, found := t.find(c, c.Long(1), 0)
	if !found {
		return nil
	}
	posix.SetField(c, c.This(), "startTime", heap.LongValue(s.started))
	posix.SetField(c, c.This(), "totalTime", heap.LongValue(s.cpu.Nanoseconds()))

	var id identity
	c.T.Blocking(func() { id = identify(s.pid) })
	info := c.T.Hold(c.This())
	texts := map[string]string{"user": id.user, "command": id.executable}
	if len(id.args) > 0 {
		texts["command"], texts["commandLine"] = cmp.Or(id.executable, id.args[0]), strings.Join(id.args, " ")
	}
	for field, text := range texts {
		if text == "" {
			continue
		}
		if err := posix.SetNew(c, info, field, func() (heap.Ref, error) { return c.U.NewString(c.T, text) }); err != nil {
			return err
		}
	}
	if len(id.args) == 0 {
		return nil
	}
	return posix.SetNew(c, info, "arguments", func() (heap.Ref, error) { return c.NewStrings(id.args[1:]) })
}
