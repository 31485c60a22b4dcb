// The functions of Math and StrictMath.

package routine

import (
	"github.com/lungo-vm/lungo/internal/elementary"
	"github.com/lungo-vm/lungo/internal/native"
)

// A function is a routine only where the interpreter calls it too, so that all tiers give one result.
func mathRoutine(method string) declaration {
	return function(elementary.OfMath()[method], func(c *coder) bool { return native.IsReplaceable(c.method) })
}

func strictMathRoutine(method string) declaration {
	return function(elementary.OfStrictMath()[method], func(c *coder) bool { return c.method.IsNative() })
}

func function(f any, needs func(*coder) bool) declaration {
	if f == nil {
		return declaration{}
	}
	return declaration{Pure, inGo(f), needs}
}
