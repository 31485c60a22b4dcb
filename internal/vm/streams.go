// The standard streams of a guest. Each has a descriptor of its own, so that the program cannot close or change the
// host's. A reader or writer that is no file gets a pipe, which channels and child processes use.

package vm

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
)

// drainTime is how long closing waits for a pipe that a child process still holds.
const drainTime = 100 * time.Millisecond

func (m *machine) openStreams() (err error) {
	r := &native.Resources{}
	mu := new(sync.Mutex) // one, since the two writers may be the same
	var lent []*os.File   // the ends of pipes that the program gets copies of
	defer func() {
		for _, file := range lent {
			err = errors.Join(err, file.Close())
		}
		m.resources = r
		m.onClose(r.Release) // ahead of the pumps, which run until their pipes are closed
	}()
	for stream, given := range []any{m.Host.Stdin, m.Stdout, m.Stderr} {
		file, isFile := given.(*os.File)
		if !isFile || !blocks(file) {
			if stream == unix.Stdin {
				file, err = m.pipeFrom(m.Host.Stdin)
			} else {
				r.Writers[stream] = guardedWriter{mu, given.(io.Writer)}
				file, err = m.pipeTo(r.Writers[stream])
			}
			if err != nil {
				return err
			}
			lent = append(lent, file)
		}
		if r.Standard[stream], err = r.Own(unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, unix.Stderr+1)); err != nil {
			return fmt.Errorf("cannot use %s as a standard stream: %w", file.Name(), err)
		}
	}
	m.Stdout, m.Stderr = guardedWriter{mu, m.Stdout}, guardedWriter{mu, m.Stderr}
	return nil
}

// blocks reports whether a file is in the mode that Java expects. File.Fd would put it there.
func blocks(file *os.File) (blocking bool) {
	raw, err := file.SyscallConn()
	return err == nil && raw.Control(func(fd uintptr) {
		flags, err := unix.FcntlInt(fd, unix.F_GETFL, 0)
		blocking = err == nil && flags&unix.O_NONBLOCK == 0
	}) == nil && blocking
}

// pipeFrom reads ahead, as os/exec does. Nothing can end a Read that waits, so closing does not wait for it.
func (m *machine) pipeFrom(source io.Reader) (*os.File, error) {
	if source == nil {
		return os.Open(os.DevNull)
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	m.onClose(closeFile(w))
	go func() {
		_, _ = io.Copy(w, source) // to the program, a failure is the end of its input
		_ = w.Close()
	}()
	return r, nil
}

func (m *machine) pipeTo(sink io.Writer) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	var pump sync.WaitGroup
	pump.Go(func() {
		_, _ = io.Copy(sink, r) // after a failure, writing to the pipe fails
		_ = r.Close()
	})
	m.onClose(func() error {
		_ = r.SetReadDeadline(time.Now().Add(drainTime)) // it fails if the pump is done
		pump.Wait()
		return nil
	})
	return w, nil
}

// A guardedWriter lets one thread write at a time, and keeps a panic from crossing the VM.
type guardedWriter struct {
	mu *sync.Mutex
	w  io.Writer
}

func (g guardedWriter) Write(data []byte) (n int, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("the writer has panicked: %v", failure)
		}
	}()
	return g.w.Write(data)
}
