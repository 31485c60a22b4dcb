// Jumps and calls on the host's back end, near and far.

package masm_test

import (
	"testing"

	"github.com/lungo-vm/lungo/internal/enter"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

func (r *rig) frame() *registers { return mmap.At[registers](r.FP) }

// emitEnd leaves a register in the frame's first slot, and stops.
func (r *rig) emitEnd(value masm.Reg) {
	r.Asm.Store(masm.Plain(masm.Long), masm.At(masm.FP, 0), masm.R(value))
	r.EmitRequest(enter.Returned)
}

func TestJumpTable(t *testing.T) {
	onHost(t, func(r *rig) {
		for _, index := range r.general {
			a, labels := r.Asm, make([]masm.Label, pick(r, 1, 5, 3000))
			start := r.Install(func() {
				for i := range labels {
					labels[i] = a.NewLabel()
				}
				a.Load(masm.Plain(masm.Int), index, masm.At(masm.FP, 0))
				a.JumpTable(index, labels)
				for i, l := range labels {
					a.Bind(l)
					a.Move(masm.Int, masm.T2, masm.K(i+100))
					r.emitEnd(masm.T2)
				}
			})
			for _, i := range []int{0, len(labels) / 2, len(labels) - 1} {
				r.frame()[0] = uint64(i)
				if r.Run(start); r.frame()[0] != uint64(i+100) {
					t.Fatalf("entry %d of %d leads to %d", i, len(labels), r.frame()[0]-100)
				}
			}
		}
	})
}

// The stack walker finds a call by its return word, and deoptimization replaces that word.
func TestCallsPushTheirReturnAddress(t *testing.T) {
	onHost(t, func(r *rig) {
		a := r.Asm
		stub, back := r.Install(func() { r.EmitRequest(enter.Execute) }), r.Install(a.Return)
		elsewhere := r.Install(func() { r.EmitRequest(enter.Leave) })
		for _, origin := range []meta.Offset{r.Next, stub + 128<<20 - 4096, stub + 128<<20, meta.CodeStart + meta.CodeSize - 4096} {
			r.Next = origin
			for _, via := range append([]masm.Reg{masm.NoReg}, r.general...) {
				var size int
				start := r.Install(func() {
					if via == masm.NoReg {
						a.CallStub(stub)
					} else {
						a.LoadAddress(via, masm.At(masm.Base, int32(stub)))
						a.Call(via)
					}
					size = a.Size()
					r.EmitRequest(enter.Returned)
				})
				for _, want := range []uint32{enter.Returned, enter.Leave} {
					sp := r.SP
					r.Run(start)
					word := mmap.At[mmap.Addr](r.SP)
					if r.Request != enter.Execute || r.SP != sp-8 || *word != r.Base.Addr(start)+mmap.Addr(size) {
						t.Fatalf("%v pushes %#x at %#x", r.Machine, *word, r.SP)
					}
					if want == enter.Leave {
						*word = r.Base.Addr(elsewhere)
					}
					if r.Run(back); r.Request != want || r.SP != sp {
						t.Fatalf("%v returns to request %d, want %d", r.Machine, r.Request, want)
					}
				}
			}
		}
	})
}

// Three megabytes are beyond the reach of ARM64's conditional branches, forward and back.
func TestLongCode(t *testing.T) {
	onHost(t, func(r *rig) {
		const key, trips = masm.FirstGeneral, masm.FirstGeneral + 1
		a, exits := r.Asm, []masm.Label(nil)
		stub := r.Install(a.Return)
		start := r.Install(func() {
			top, bottom := a.NewLabel(), a.NewLabel()
			a.Load(masm.Plain(masm.Int), key, masm.At(masm.FP, 0))
			a.Move(masm.Int, trips, masm.K(0))
			a.Jump(bottom)
			a.Bind(top)
			for a.Size() < 3<<20 {
				exits = append(exits, a.NewLabel())
				a.Branch(regcode.Eq, masm.Int, masm.R(key), masm.K(len(exits)-1), exits[len(exits)-1])
				for range r.IntN(8) {
					a.CallStub(stub)
				}
			}
			a.Bind(bottom)
			a.Binary(regcode.Add, masm.Int, trips, trips, masm.K(1))
			a.Branch(regcode.Eq, masm.Int, masm.R(key), masm.K(0), top)
			a.Branch(regcode.Lt, masm.Int, masm.R(trips), masm.K(3), top)
			r.emitEnd(trips)
			end := a.NewLabel()
			for i, l := range exits {
				a.Bind(l)
				a.Move(masm.Int, key, masm.K(i+100))
				a.Jump(end)
			}
			a.Bind(end)
			r.emitEnd(key)
		})
		want := map[int]int{0: 100, len(exits) - 1: len(exits) + 99, len(exits): 3}
		for range 20 {
			i := r.IntN(len(exits))
			want[i] = i + 100
		}
		for key, value := range want {
			r.frame()[0] = uint64(key)
			if r.Run(start); r.frame()[0] != uint64(value) {
				t.Errorf("key %d gives %d, want %d", key, r.frame()[0], value)
			}
		}
	})
}

func TestUnboundLabel(t *testing.T) {
	onHost(t, func(r *rig) {
		r.Asm.Begin(r.Next)
		r.Asm.Jump(r.Asm.NewLabel())
		if _, err := r.Asm.End(); err == nil {
			t.Error("no error")
		}
	})
}

// The same place takes each piece of code in turn, so this also finds a core or an emulator that runs stale code.
func TestRelocatedCodeRunsInAReusedPlace(t *testing.T) {
	onHost(t, func(r *rig) {
		a, back := r.Asm, r.Install(r.Asm.Return)
		place := r.Next
		mmap.PrepareReuse()
		for i, origin := range []meta.Offset{place, place + 64, place + 100<<20, meta.CodeStart + meta.CodeSize} {
			a.Begin(origin)
			labels := []masm.Label{a.NewLabel(), a.NewLabel()}
			a.CallStub(back)
			a.Move(masm.Int, masm.T1, masm.K(1))
			a.JumpTable(masm.T1, labels)
			for j, l := range labels {
				a.Bind(l)
				a.Move(masm.Int, masm.T2, masm.K(i*j))
				r.emitEnd(masm.T2)
			}
			code, err := a.End()
			if err != nil {
				t.Fatal(err)
			}
			a.Relocate(code, a.Relocations(), origin, place)
			r.Memory.Write(r.Base.Addr(place), code)
			if r.Run(place); r.frame()[0] != uint64(i) {
				t.Fatalf("the code that was assembled for %#x gives %d", origin, r.frame()[0])
			}
			r.Memory.Erase([]mmap.Range{{Start: r.Base.Addr(place), Size: uintptr(len(code))}})
		}
	})
}
