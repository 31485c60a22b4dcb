// Routines that are Go functions.

package routine

import (
	"reflect"

	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/jit/masm"
)

// An outcome is the result of a Go function that may refuse.
type outcome int64

const refused outcome = -1

// inGo returns the code that hands a method's arguments to f, whose parameters and result are the same.
func inGo(f any) func(*coder) {
	return func(c *coder) {
		for i := range c.args {
			c.arg(i)
		}
		c.endInGo(f)
	}
}

// endInGo ends the routine with a call of f. That takes integers from the first general
// registers that were handed out, and floats from the first floating-point ones.
func (c *coder) endInGo(f any) {
	signature, next := reflect.TypeOf(f), masm.FloatTemp
	for param := range signature.Ins() {
		if kind := param.Kind(); kind == reflect.Float32 || kind == reflect.Float64 {
			c.Move(masm.Double, next, masm.R(next+1))
			next++
		}
	}
	general, float := masm.Files(c)
	c.Overwrites |= general | float
	c.Refuses = c.Refuses || signature.Out(0) == reflect.TypeFor[outcome]()
	c.callee = f
	c.set(t2, masm.K(enter.Closure(f)))
	c.set(t0, masm.K(enter.LeafAddress()))
	c.JumpTo(t0)
}
