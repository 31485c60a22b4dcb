// jsr and ret (JVMS 4.10.2.5). A subroutine is verified once for all its callers,
// and each gets its own types back in the locals that the subroutine has not used.

package verify

import "slices"

// A subroutine is one that is running. Frames share these, so neither they nor their lists are ever changed.
type subroutine struct {
	start int
	used  localSet // read or written since the call
}

// A localSet has a bit for each local of the method.
type localSet string

func (s localSet) has(index int) bool { return s[index/8]&(1<<(index%8)) != 0 }

func (s localSet) with(index int) localSet {
	bits := []byte(s)
	bits[index/8] |= 1 << (index % 8)
	return localSet(bits)
}

func (s localSet) union(other localSet) localSet {
	bits := []byte(s)
	for i := range bits {
		bits[i] |= other[i]
	}
	return localSet(bits)
}

// A call is a jsr instruction.
type call struct {
	bci, next  int
	subroutine int
	ret        int // the position of the instruction that returns to it, once that is known
}

func (f *frame) depthOf(start int) int {
	return slices.IndexFunc(f.subroutines, func(s subroutine) bool { return s.start == start })
}

// touch notes the use of a local.
func (v *verifier) touch(index int) {
	if len(v.subroutines) > 0 {
		v.touchInSubroutines(index)
	}
}

func (v *verifier) touchInSubroutines(index int) {
	for i, s := range v.subroutines {
		if !s.used.has(index) {
			v.subroutines = slices.Clone(v.subroutines)
			v.subroutines[i].used = s.used.with(index)
			v.edits++
		}
	}
}

// mergeSubroutines keeps the subroutines that are running on both paths. The others were left by a jump or an exception.
func (b *block) mergeSubroutines(incoming []subroutine) {
	var common []subroutine
	for _, s := range b.subroutines {
		i := slices.IndexFunc(incoming, func(other subroutine) bool { return other.start == s.start })
		if i < 0 {
			b.changed = true
			continue
		}
		used := s.used.union(incoming[i].used)
		b.changed = b.changed || used != s.used
		common, incoming = append(common, subroutine{s.start, used}), incoming[i+1:]
	}
	b.subroutines = common
}

// forgetUninitialized keeps objects that are not initialized from passing into or out of a subroutine.
func (f *frame) forgetUninitialized() {
	for _, slots := range [...][]vtype{f.locals, f.stack} {
		for i, t := range slots {
			if t.is(uninitialized) {
				slots[i] = top
			}
		}
	}
}

func (v *verifier) callSubroutine() {
	start := v.in.Target
	if v.depthOf(start) >= 0 {
		v.fail(recursiveSubroutine)
	}
	v.push(returnAddress.numbered(start))
	v.subroutines = append(slices.Clip(v.subroutines), subroutine{start, localSet(make([]byte, v.code.MaxLocals/8+1))})
	i, _ := slices.BinarySearchFunc(v.calls, v.bci, func(c call, bci int) int { return c.bci - bci })
	if ret := v.calls[i].ret; ret != nowhere {
		v.blockAt(ret).changed = true // what it returns with depends on this frame
	}
}

func (v *verifier) returnFromSubroutine() {
	start := v.read(v.in.Index, returnAddress).number()
	inside, depth := v.frame, v.depthOf(start)
	for i := range v.calls {
		c := &v.calls[i]
		if c.subroutine != start {
			continue
		}
		if c.ret != nowhere && c.ret != v.bci {
			v.fail(multipleReturns)
		}
		c.ret = v.bci
		caller := v.blockAt(c.bci)
		if !caller.reached {
			continue
		}
		if depth < 0 {
			v.fail(badReturn)
		}
		v.locals, v.subroutines = make([]vtype, max(len(inside.locals), len(caller.locals))), inside.subroutines[:depth]
		for index := range v.locals {
			if v.locals[index] = caller.local(index); inside.subroutines[depth].used.has(index) {
				v.locals[index] = inside.local(index)
			}
		}
		v.mergeIntoTarget(c.next)
	}
	v.frame = inside
}
