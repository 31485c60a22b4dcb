// Float, Double, Math and StrictMath.

package lang

import (
	"github.com/lungo-vm/lungo/internal/elementary"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
)

func registerNumbers(r *native.Registry) {
	r.Add("java/lang/Float", func() native.Methods {
		return native.Methods{"floatToRawIntBits(F)I": sameBits, "intBitsToFloat(I)F": sameBits}
	})
	r.Add("java/lang/Double", func() native.Methods {
		return native.Methods{"doubleToRawLongBits(D)J": sameBits, "longBitsToDouble(J)D": sameBits}
	})
	r.Add("java/lang/Math", func() native.Methods { return functions(elementary.OfMath()) })
	r.Add("java/lang/StrictMath", func() native.Methods { return functions(elementary.OfStrictMath()) })
}

func sameBits(c *native.Call) error { return c.Return(c.Arg(0)) }

func functions(all map[string]any) native.Methods {
	methods := native.Methods{}
	for name, f := range all {
		methods[name] = func(c *native.Call) error {
			switch f := f.(type) {
			case func() *elementary.Formula:
				if c.Method.Descriptor == "(D)D" {
					return c.ReturnDouble(f().Evaluate(c.Double(0), 0))
				}
				return c.ReturnDouble(f().Evaluate(c.Double(0), c.Double(1)))
			case func(a, b float64) float64:
				return c.ReturnDouble(f(c.Double(0), c.Double(1)))
			case func(a, b, c float64) float64:
				return c.ReturnDouble(f(c.Double(0), c.Double(1), c.Double(2)))
			case func(a, b, c float32) float32:
				return c.Return(heap.FloatValue(f(c.Arg(0).Float(), c.Arg(1).Float(), c.Arg(2).Float())))
			}
			return c.ReturnDouble(f.(func(float64) float64)(c.Double(0)))
		}
	}
	return methods
}
