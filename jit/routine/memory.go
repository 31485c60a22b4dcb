// How a routine reaches memory: arrays, fields, constants, and the room below the return stack.

package routine

import (
	"encoding/binary"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/jit/idiom"
	"github.com/lungo-vm/lungo/jit/masm"
	"github.com/lungo-vm/lungo/mmap"
)

// word is the size of a general register.
const word = 8

// The elements of the two encodings of strings.
const latin1, utf16 = classfile.Boolean, classfile.Char

// at returns the address base + index + disp.
func at(base, index masm.Reg, disp int32) masm.Mem {
	return masm.Mem{Base: base, Index: index, Disp: disp}
}

func beyond(m masm.Mem, distance int) masm.Mem {
	m.Disp += int32(distance)
	return m
}

// A cursor is a position in elements: a register, if any, and so many more.
type cursor struct {
	index masm.Reg
	more  int
}

// in returns the address of the position among elements that start at base.
func (k cursor) in(base masm.Reg, element masm.Kind) masm.Mem {
	m := masm.At(base, int32(k.more*element.Size()))
	if k.index != masm.NoReg {
		m.Index, m.Shift = k.index, element.Shift()
	}
	return m
}

// A run is elements of one kind, from an address on.
type run struct {
	start   masm.Reg
	element masm.Kind
}

func (r run) at(k cursor) masm.Mem { return k.in(r.start, r.element) }

// element returns the address that is offset bytes into the elements of an array.
func element(array masm.Reg, offset int32) masm.Mem {
	return idiom.Within(array, heap.ElementsOffset+offset)
}

func (c *coder) length(dst masm.Reg, array masm.Reg) {
	c.load(dst, idiom.Within(array, heap.LengthOffset))
}

func (c *coder) elements(dst masm.Reg, array masm.Reg) { c.LoadAddress(dst, element(array, 0)) }

// chars loads the length of a string's bytes in the characters of its encoding.
func (c *coder) chars(dst, array masm.Reg, encoding masm.Kind) {
	c.length(dst, array)
	c.right(dst, dst, encoding.Shift())
}

// array returns the register of an argument that must not be null.
func (c *coder) array(i int) masm.Reg {
	c.refuseIf(c.arg(i), regcode.Eq, masm.K(0))
	return c.arg(i)
}

// checkRange refuses unless the count units from index on lie in an array, where a unit is 1<<shift elements.
// Null passes only for an empty range. It overwrites T0 and T1.
func (c *coder) checkRange(array, index, count masm.Reg, shift uint8) {
	c.add(t0, index, masm.R(count))
	c.length(t1, array)
	c.right(t1, t1, shift)
	c.refuseIf(t0, masm.Above, masm.R(t1))
}

// open replaces an array with the address of its elements, or of the one at index.
func (c *coder) open(array masm.Reg, kind masm.Kind, index ...masm.Reg) run {
	if c.elements(array, array); len(index) > 0 {
		c.LoadAddress(array, cursor{index[0], 0}.in(array, kind))
	}
	return run{array, kind}
}

// openAtLeast is open, but refuses unless the array has so many elements. It overwrites T0.
func (c *coder) openAtLeast(array masm.Reg, kind masm.Kind, least int) run {
	c.length(t0, array)
	c.refuseIf(t0, masm.Below, masm.K(least))
	return c.open(array, kind)
}

// unsafeAddress returns a register with the address that an argument and the next one give.
func (c *coder) unsafeAddress(base int) masm.Reg {
	address := c.arg(base + 1)
	c.LoadAddress(address, idiom.UnsafeAddress(c, c.arg(base), true, masm.R(address)))
	return address
}

// field returns the address of a field that a class declares. The routine is not made if this JDK lacks it.
func (c *coder) field(o masm.Reg, owner *class.Class, name, descriptor string) masm.Mem {
	f := owner.Field(name)
	if f == nil || f.Descriptor != descriptor {
		c.failed = true
		return idiom.Within(o, 0)
	}
	return idiom.Within(o, int32(f.Offset))
}

// own returns the address of a field of the receiver that the method's class declares.
func (c *coder) own(name, descriptor string) masm.Mem {
	return c.field(c.arg(0), c.method.Class, name, descriptor)
}

// constants puts numbers of a fixed size in metaspace, and returns their address.
func (c *coder) constants(numbers any) masm.Mem {
	start, err := c.u.Space.Allocate(binary.Size(numbers) + widestVector)
	if start = mmap.AlignUp(start, widestVector); err == nil {
		_, err = binary.Encode(mmap.Slice[byte](c.u.Space.Addr(start), binary.Size(numbers)), binary.LittleEndian, numbers)
	}
	c.failed = c.failed || err != nil
	return masm.At(masm.Base, int32(start))
}

// needScratch refuses unless the return stack is above its limit. It then has the room of the largest frame below it.
func (c *coder) needScratch() {
	c.refuseIf(masm.SP, masm.BelowOrEqual, masm.M(idiom.Context(thread.ContextReturnLimit)))
}

func scratch(offset int32) masm.Mem { return masm.At(masm.SP, offset) }

// alignedScratch points dst at so many bytes of that room, in which no vector crosses a cache line.
func (c *coder) alignedScratch(dst masm.Reg, size int) {
	c.LoadAddress(dst, scratch(int32(-size)))
	c.and(dst, dst, masm.K(-widestVector))
}
