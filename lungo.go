// Package lungo runs Java inside a Go program, without cgo.
//
// [New] starts a virtual machine on the class library of an installed OpenJDK. [VM.Class] finds a class, whose
// constructors and methods take and return Go values. [Bind1] and its like make a method a typed Go function,
// and [VM.Implement] and [Class.Native] let Java call Go. [Run] runs a command line of java to its end.
//
// Any goroutine may use a VM and its objects, and a process may have many VMs.
//
// A VM is not a sandbox: Java code has all the rights of the process.
package lungo

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
	machine "github.com/lungo-vm/lungo/internal/vm"
)

// A VM is a Java virtual machine. It runs until [VM.Close] is called, or until Java calls System.exit.
type VM struct {
	guest  *machine.Guest
	u      *class.Universe
	loader *class.Loader // the system class loader

	seats       seats
	objects     objects
	attachments attachments
	boxes       boxes
	overloads   memo[string, []*method]            // by name
	functionals memo[reflect.Type, *functionalUse] // by the type of the function
	stubs       memo[string, *class.Class]         // by the names and descriptors of their methods

	life     context.Context // its cause is the error of every call from then on
	closing  atomic.Bool
	freed    chan struct{}
	closeErr error
}

// ErrClosed is the error of using a VM that has ended. After System.exit it comes as an [ExitError].
var ErrClosed = errors.New("lungo: the VM is closed")

// An ExitError says that Java has ended the VM, with System.exit or Runtime.halt.
type ExitError struct{ Status int }

func (e *ExitError) Error() string {
	return fmt.Sprintf("lungo: the VM has exited with status %d", e.Status)
}

// Unwrap returns [ErrClosed].
func (e *ExitError) Unwrap() error { return ErrClosed }

// New starts a VM. ctx counts only until it returns.
func New(ctx context.Context, options ...Option) (*VM, error) {
	if ctx.Err() != nil {
		return nil, cancelled(ctx)
	}
	s := settingsOf(options)
	config, err := s.withoutProgram()
	if err != nil {
		return nil, errors.Join(err, s.removeScratch())
	}
	life, end := context.WithCancelCause(context.Background())
	vm := &VM{life: life, freed: make(chan struct{})}
	config.Host.Reclaim = vm.reclaim
	config.Host.OnHalt = func(status int) {
		if vm.closing.Load() {
			end(ErrClosed)
		}
		end(&ExitError{status})
	}
	if vm.guest, err = machine.Start(config); err != nil {
		return nil, errors.Join(fmt.Errorf("lungo: cannot start the VM: %w", err), s.removeScratch())
	}
	vm.u = vm.guest.Universe
	first := &seat{vm: vm, t: vm.guest.Main}
	vm.seats.all = map[*seat]bool{first: true}
	first.free()
	context.AfterFunc(life, func() {
		vm.closeErr = errors.Join(vm.guest.Close(vm.seats.retireAll), s.removeScratch())
		vm.objects.forget()
		vm.attachments.forget()
		close(vm.freed)
	})
	if err := vm.do(ctx, (*seat).prepare); err != nil {
		return nil, errors.Join(err, vm.halt(context.Background()))
	}
	return vm, nil
}

// prepare finds the loader of the application, and gives it the class that seems to make the calls from Go.
func (s *seat) prepare() (err error) {
	vm, u := s.vm, s.vm.u
	loader, err := u.CallStatic(s.t, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;")
	if err != nil {
		return err
	}
	if vm.loader, err = u.LoaderOf(loader.Ref()); err != nil {
		return err
	}
	if err := s.loadBoxes(); err != nil {
		return err
	}
	if u.Host, err = s.defineStub(vm.loader, "lungo/Go", nil, nil); err == nil {
		vm.guest.StartStress()
	}
	return err
}

// Close runs the shutdown hooks, stops all threads, and gives back the memory, the descriptors and the goroutines of the VM.
// As with System.exit, threads run no finally blocks. Calls that are under way return [ErrClosed].
//
// It waits for the functions of Go that Java is calling, whose contexts it cancels. If ctx ends
// first, or is the context of such a function, the rest is done in the background.
func (vm *VM) Close(ctx context.Context) error {
	err := vm.do(ctx, func(s *seat) error {
		_, err := vm.u.CallStatic(s.t, "java/lang/Shutdown", "shutdown", "()V")
		return err
	})
	if errors.Is(err, ErrClosed) {
		err = nil
	}
	if haltErr := vm.halt(ctx); !errors.Is(err, haltErr) {
		return errors.Join(err, haltErr)
	}
	return err
}

func (vm *VM) halt(ctx context.Context) error {
	vm.closing.Store(true)
	vm.guest.Halt(0)
	if s := vm.seatIn(ctx); s != nil && s.kind == lent && !s.retired.Load() {
		return nil
	}
	select {
	case <-vm.freed:
		return vm.closeErr
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Done is closed when the VM ends.
func (vm *VM) Done() <-chan struct{} { return vm.life.Done() }

// Err returns nil until the VM ends, and then [ErrClosed] or an [ExitError].
func (vm *VM) Err() error { return context.Cause(vm.life) }

// ended is Err for a thread that has been told of the end, which it may be a moment before the rest.
func (vm *VM) ended() error {
	<-vm.life.Done()
	return vm.Err()
}

// require returns a class of the boot loader.
func (s *seat) require(name string) (*class.Class, error) { return s.vm.u.Load(s.t, s.vm.u.Boot, name) }

// virtual calls a method that returns an object.
func (s *seat) virtual(receiver thread.Handle, name, descriptor string, args ...any) (thread.Handle, error) {
	result, err := s.vm.u.CallVirtual(s.t, receiver.Ref(), name, descriptor, args...)
	return s.hold(result.Ref(), err)
}

// run is for a method that returns an object, and is the selected one or of an initialized class. It looks nothing up.
func (s *seat) run(m *class.Method, args ...heap.Value) (thread.Handle, error) {
	result, err := s.vm.guest.Interpreter.Run(s.t, m, args)
	return s.hold(result.Ref(), err)
}

// hold takes over the outcome of something that makes an object.
func (s *seat) hold(o heap.Ref, err error) (thread.Handle, error) {
	if err != nil {
		return thread.Handle{}, err
	}
	return s.t.Hold(o), nil
}
