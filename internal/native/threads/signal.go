// Signals that Java code handles. A thread of the VM's passes each one to jdk.internal.misc.Signal.

package threads

import (
	"cmp"
	"os"
	"os/signal"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/thread"
)

// A disposition is what is done with a signal, in the numbering of Signal.handle0.
type disposition int64

const (
	refused disposition = iota - 1
	byDefault
	ignored
	handledInJava
)

const maxSignal = 64

type signals struct {
	*Table
	received chan os.Signal

	mu           sync.Mutex
	dispositions [maxSignal + 1]disposition
}

func (tb *Table) signalMethods() native.Methods {
	s := &signals{Table: tb, received: make(chan os.Signal, maxSignal)}
	if !tb.Guest && !tb.Dormant {
		go s.dispatch()
	}
	return native.Methods{
		"findSignal0(Ljava/lang/String;)I": func(c *native.Call) error {
			return c.ReturnInt(cmp.Or(int32(unix.SignalNum("SIG"+c.Text(0))), -1))
		},
		"handle0(IJ)J": func(c *native.Call) error {
			return c.ReturnLong(int64(s.handle(unix.Signal(c.Int(0)), disposition(c.Long(1)))))
		},
		"raise0(I)V": func(c *native.Call) error { return unix.Kill(unix.Getpid(), unix.Signal(c.Int(0))) },
	}
}

// handle changes the disposition of sig, and returns the one before.
func (s *signals) handle(sig unix.Signal, next disposition) disposition {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Dormant {
		return byDefault
	} else if s.Guest {
		return refused
	}
	switch sig {
	case unix.SIGKILL, unix.SIGSTOP, unix.SIGSEGV, unix.SIGILL, unix.SIGFPE, unix.SIGBUS, unix.SIGQUIT, unix.SIGURG:
		return refused // the kernel, the VM or Go's runtime needs it
	case unix.SIGHUP, unix.SIGINT, unix.SIGTERM:
		if s.NoShutdownSignals {
			return refused
		}
		if s.dispositions[sig] == byDefault && signal.Ignored(sig) {
			return ignored // as under nohup, and it stays so
		}
	}
	switch next {
	case handledInJava:
		signal.Notify(s.received, sig)
	case ignored:
		signal.Ignore(sig)
	default:
		signal.Reset(sig)
	}
	previous := s.dispositions[sig]
	s.dispositions[sig] = next
	return previous
}

// dispatch attaches a thread for each signal as it comes, since most programs never get one.
func (s *signals) dispatch() {
	for sig := range s.received {
		s.serve("Signal Dispatcher", func(t *thread.Thread) error {
			_, err := s.u.CallStatic(t, "jdk/internal/misc/Signal", "dispatch", "(I)V", int(sig.(unix.Signal)))
			return err
		})
	}
}
