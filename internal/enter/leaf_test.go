// What the call of a leaf takes for granted of Go's register convention.

package enter_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

func TestLeafTakesRegistersAndMayMoveTheStack(t *testing.T) {
	m := newMachine(t)
	a, depth := m.Asm, 64
	var integers [7]int
	var floats [2]float64
	f := func(i0, i1, i2 int, x float64, i3, i4, i5, i6 int, y float64) (int, float64) {
		depth *= 4
		descend(depth)
		runtime.GC()
		integers, floats = [...]int{i0, i1, i2, i3, i4, i5, i6}, [...]float64{x, y}
		return depth, x + y
	}
	leaf := m.Install(func() {
		a.Move(masm.Long, masm.T2, masm.K(enter.Closure(f)))
		a.Move(masm.Long, masm.T0, masm.K(enter.LeafAddress()))
		a.JumpTo(masm.T0)
	})
	m.Run(m.Install(func() {
		for range 3 {
			scribble(a)
			a.Move(masm.Double, masm.FloatTemp, masm.K(int64(math.Float64bits(1.5))))
			a.Move(masm.Double, masm.FirstFloat, masm.K(int64(math.Float64bits(-4))))
			for i := range integers {
				a.Move(masm.Long, masm.FirstGeneral+masm.Reg(i), masm.K(i+1))
			}
			a.CallStub(leaf)
		}
		a.Store(masm.Plain(masm.Long), masm.At(masm.FP, 0), masm.R(masm.T0))
		a.Store(masm.Plain(masm.Double), masm.At(masm.FP, 8), masm.R(masm.FloatTemp))
		m.EmitRequest(enter.Returned)
	}))
	runtime.KeepAlive(f)
	if integers != [...]int{1, 2, 3, 4, 5, 6, 7} || floats != [...]float64{1.5, -4} {
		t.Errorf("the arguments were %v and %v", integers, floats)
	}
	if n, sum := *mmap.At[int](m.FP), *mmap.At[float64](m.FP + 8); n != 4096 || sum != -2.5 {
		t.Errorf("the results were %v and %v", n, sum)
	}
}
