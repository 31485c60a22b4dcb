// Recording a Throwable's trace. Most are never printed, so this does as little as it can.

package backtrace

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

type throwableFields struct{ backtrace, depth heap.Offset }

func throwableMethods(u *class.Universe) native.Methods {
	fields := throwableFields{u.Throwable.Field("backtrace").Offset, u.Throwable.Field("depth").Offset}
	return native.Methods{"fillInStackTrace(I)Ljava/lang/Throwable;": fields.fillInStackTrace}
}

func (fields throwableFields) fillInStackTrace(c *native.Call) error {
	var buffer [64]Position
	positions := buffer[:traceIndex]
	thrown, making := c.U.ClassOf(c.This()), true
	for pc := range c.Stacks.Instructions(c.T) {
		m := c.U.MethodOfCode(pc)
		if making {
			if making = isMaking(m, thrown); making {
				continue
			}
			positions[originIndex] = Position(pc)
		}
		if !m.Has(class.Hidden) {
			if positions = append(positions, Position(pc)); len(positions) == traceIndex+maxDepth {
				break
			}
		}
	}

	// In a full heap the throwable goes without a trace, and is not replaced by an OutOfMemoryError.
	depth := 0
	backtrace, err := c.U.NewArray(c.T, c.U.Primitive(classfile.Int), len(positions))
	if err == nil {
		depth = copy(heap.Elements[Position](c.Heap, backtrace), positions) - traceIndex
	}
	c.Heap.SetRef(c.This(), fields.backtrace, backtrace)
	*heap.Field[int32](c.Heap, c.This(), fields.depth) = int32(depth)
	return c.ReturnRef(c.This())
}

// isMaking reports whether m is part of the making of an instance of thrown.
func isMaking(m *class.Method, thrown *class.Class) bool {
	return (m.Name == "<init>" || m.Name == "fillInStackTrace") && thrown.IsSubtypeOf(m.Class)
}
