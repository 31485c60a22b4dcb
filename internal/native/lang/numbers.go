// Float, Double and StrictMath.

package lang

import (
	"math"

	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/strictmath"
)

func registerNumbers(r *native.Registry) {
	r.Add("java/lang/Float", func() native.Methods {
		return native.Methods{"floatToRawIntBits(F)I": sameBits, "intBitsToFloat(I)F": sameBits}
	})
	r.Add("java/lang/Double", func() native.Methods {
		return native.Methods{"doubleToRawLongBits(D)J": sameBits, "longBitsToDouble(J)D": sameBits}
	})
	r.Add("java/lang/StrictMath", func() native.Methods {
		return native.Methods{
			"sin(D)D": unary(strictmath.Sin), "cos(D)D": unary(strictmath.Cos), "tan(D)D": unary(strictmath.Tan),
			"asin(D)D": unary(strictmath.Asin), "acos(D)D": unary(strictmath.Acos), "atan(D)D": unary(strictmath.Atan),
			"sinh(D)D": unary(strictmath.Sinh), "cosh(D)D": unary(strictmath.Cosh), "tanh(D)D": unary(strictmath.Tanh),
			"log(D)D": unary(strictmath.Log), "log10(D)D": unary(strictmath.Log10), "log1p(D)D": unary(strictmath.Log1p),
			"expm1(D)D": unary(strictmath.Expm1), "sqrt(D)D": unary(math.Sqrt),
			"atan2(DD)D": binary(strictmath.Atan2), "IEEEremainder(DD)D": binary(strictmath.IEEERemainder),
		}
	})
}

func sameBits(c *native.Call) error { return c.Return(c.Arg(0)) }

func unary(f func(float64) float64) native.Func {
	return func(c *native.Call) error { return c.ReturnDouble(f(c.Double(0))) }
}

func binary(f func(float64, float64) float64) native.Func {
	return func(c *native.Call) error { return c.ReturnDouble(f(c.Double(0), c.Double(1))) }
}
