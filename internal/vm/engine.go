// The execution engine: the interpreter, the profiler and the compiler, wired as the options ask.

package vm

import (
	"io"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/options"
	"github.com/lungo-vm/lungo/internal/slowpath"
	"github.com/lungo-vm/lungo/internal/stack"
	"github.com/lungo-vm/lungo/interp"
	"github.com/lungo-vm/lungo/profiler"
)

type engine struct {
	interpreter *interp.Interpreter
}

func newEngine(stacks *stack.Walker, natives *native.Registry, o *options.Options) (*engine, error) {
	p := &profiler.Profiler{Thresholds: profiler.Default, Events: stacks.Universe.Events}
	e := &engine{interpreter: &interp.Interpreter{Stacks: stacks, Paths: slowpath.New(stacks, natives, p), Profiler: p}}
	stacks.Universe.Runner = e.interpreter
	return e, nil
}

func (e *engine) startStress()     {}
func (e *engine) report(io.Writer) {}
