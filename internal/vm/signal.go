// The thread dump on SIGQUIT.

package vm

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// awaitEnd answers SIGQUIT until the VM ends.
func (m *machine) awaitEnd(ctx context.Context) ending {
	quit := make(chan os.Signal, 1)
	if !m.Options.ReduceSignals && m.Host == nil {
		signal.Notify(quit, syscall.SIGQUIT)
	}
	for {
		select {
		case end := <-m.ended:
			return end
		case <-ctx.Done():
			return ending{failure, context.Cause(ctx)}
		case <-quit:
			go m.printThreads() // stopping the world must not hold up an exit
		}
	}
}

func (m *machine) printThreads() {
	dump, err := m.threads.Dump()
	if err != nil {
		dump = fmt.Sprintln(err)
	}
	_, _ = fmt.Fprintf(m.Stdout, "%s\nFull thread dump %s (%s %s):\n\n%s", // a failure to print must not stop the program
		time.Now().Format(time.DateTime), vmName, Version, m.Options.Execution, dump)
}
