// Routines that are Go functions.

package routine

import (
	"reflect"

	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
)

// An outcome is the result of a Go function that ends a routine that may refuse: an int with zeros above it.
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
	general, float := masm.Files(c)
	c.Overwrites |= general | float
	c.JumpTo(c.aimAt(f))
}

// endRarelyInGo is endInGo for a path that should not cost the caller its registers. It must be the last of the routine's code.
func (c *coder) endRarelyInGo(f any) {
	general, float := masm.Files(c)
	kept := (general | float) &^ c.Overwrites
	idiom.Save(c, kept)
	c.Call(c.aimAt(f))
	idiom.Restore(c, kept)
	c.Return()
}

// aimAt gets ready for the trampoline, and returns the register that has its address.
func (c *coder) aimAt(f any) masm.Reg {
	next := masm.FloatTemp
	for param := range reflect.TypeOf(f).Ins() {
		if kind := param.Kind(); kind == reflect.Float32 || kind == reflect.Float64 {
			c.Move(masm.Double, next, masm.R(next+1))
			next++
		}
	}
	c.callees = append(c.callees, f)
	c.set(t2, masm.K(enter.Closure(f)))
	c.set(t0, masm.K(enter.LeafAddress()))
	return t0
}
