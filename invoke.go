// Calling the overload that has been chosen.

package lungo

import (
	"fmt"
	"reflect"

	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

// invoke converts the operands, calls the method, and puts its result in out.
func (s *seat) invoke(c choice, receiver thread.Handle, operands []operand, out reflect.Value) (err error) {
	u, t, m := s.vm.u, s.t, c.Method
	defer s.dropOutputs()
	held, err := s.arguments(c, operands)
	if err != nil {
		return err
	}
	if c.takesReceiver {
		receiver, held = held[0].object, held[1:]
	}
	switch {
	case c.isConstructor():
		receiver, err = s.hold(u.NewInstance(t, m.Class))
	case m.IsStatic():
		err = u.Initialize(t, m.Class)
	case receiver.Ref() == heap.Null:
		err = fmt.Errorf("the receiver of %s: %w", c.goName(), ErrNull)
	default:
		m, err = u.Dispatch(u.ClassOf(receiver.Ref()), m)
	}
	if err != nil {
		return err
	}
	args := make([]heap.Value, 0, 8)
	if !m.IsStatic() {
		args = append(args, heap.RefValue(receiver.Ref()))
	}
	for _, v := range held {
		args = append(args, v.get())
	}
	value, err := s.vm.guest.Interpreter.Run(t, m, args)
	if s.copyBack(); err != nil {
		return err
	}
	if c.isConstructor() {
		err = s.objectToGo(out, receiver)
	} else {
		err = s.toGo(out, c.Result.Kind, value)
	}
	if err != nil {
		return about(err, "the result of %s", c.goName())
	}
	return nil
}

func (s *seat) arguments(c choice, operands []operand) ([]value, error) {
	held := make([]value, c.arity())
	for i := range held {
		var err error
		if c.spreads && i == len(held)-1 {
			rest := operands[i:]
			held[i].object, err = s.newArray(c.param(i), len(rest), func(i int) operand { return rest[i] })
		} else {
			held[i], err = s.toJava(operands[i], c.param(i))
		}
		if err != nil {
			return nil, about(err, "argument %d of %s", i+1, c.goName())
		}
	}
	return held, nil
}
