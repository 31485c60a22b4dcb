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
	mortals := make([]*class.Class, 0, 16)
	for pc := range c.Stacks.Instructions(c.T) {
		m, isOrigin := c.U.MethodOfCode(pc), making
		if making {
			if making = isMaking(m, thrown); making {
				continue
			}
			positions[originIndex] = Position(pc)
		}
		shown := !m.Has(class.Hidden)
		if m.Class.IsMortal() && (shown || isOrigin) && (len(mortals) == 0 || !m.Class.IsKeptBy(mortals[len(mortals)-1])) {
			mortals = append(mortals, m.Class)
		}
		if shown {
			if positions = append(positions, Position(pc)); len(positions) == traceIndex+maxDepth {
				break
			}
		}
	}

	// In a full heap the throwable goes without a trace, and is not replaced by an OutOfMemoryError.
	depth := 0
	backtrace, err := newBacktrace(c, positions, mortals)
	if err == nil {
		depth = len(positions) - traceIndex
	}
	c.Heap.SetRef(c.This(), fields.backtrace, backtrace)
	*heap.Field[int32](c.Heap, c.This(), fields.depth) = int32(depth)
	return c.ReturnRef(c.This())
}

func newBacktrace(c *native.Call, positions []Position, mortals []*class.Class) (heap.Ref, error) {
	array, err := c.U.NewArray(c.T, c.U.Primitive(classfile.Int), len(positions))
	if err != nil {
		return heap.Null, err
	}
	if copy(heap.Elements[Position](c.Heap, array), positions); len(mortals) == 0 {
		return array, nil
	}
	held := c.T.Hold(array)
	return c.U.NewArrayOf(c.T, c.U.Object, 1+len(mortals), func(i int) (heap.Ref, error) {
		if i == 0 {
			return held.Ref(), nil
		}
		return c.U.MirrorOf(mortals[i-1]), nil
	})
}

// isMaking reports whether m is part of the making of an instance of thrown.
func isMaking(m *class.Method, thrown *class.Class) bool {
	return (m.Name == "<init>" || m.Name == "fillInStackTrace") && thrown.IsSubtypeOf(m.Class)
}
