// Reading the StackMapTable attribute (JVMS 4.7.4).

package verify

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
	"github.com/lungo-vm/lungo/internal/throw"
)

// The first frame type of each form.
const (
	sameLocalsOneItem         = 64
	reservedFrame             = 128
	sameLocalsOneItemExtended = 247
	sameFrameExtended         = 251 // those just below it chop, and those above append
	fullFrame                 = 255
)

type stackMap struct {
	frames []frame
	slots  []vtype // behind the frames, which share their locals where they can
	unread []byte
}

// readStackMap expands the frames, and marks their instructions. The current frame is the method's first.
func (v *verifier) readStackMap() {
	v.frames = v.frames[:0]
	var ok bool
	if v.unread, ok = v.code.Attributes.Find("StackMapTable"); !ok || len(v.unread) == 0 {
		return
	}
	v.slots = append(v.slots[:0], v.locals...)
	f, bci := frame{locals: v.slots, flags: v.flags}, -1
	for range v.u2() {
		if bci += 1 + v.readFrame(&f); !v.isInstruction(bci) {
			v.bci = 0
			v.fail(badFrameOffset)
		}
		v.frames = append(v.frames, f)
		v.marks[bci].frame = uint16(len(v.frames))
	}
	if len(v.unread) > 0 {
		refuseStackMap("wrong attribute size")
	}
}

// readFrame turns f into the next frame, and returns its offset_delta.
func (v *verifier) readFrame(f *frame) (delta int) {
	form := v.u1()
	switch {
	case form < reservedFrame:
		delta = form % sameLocalsOneItem
	default:
		if delta = v.u2(); form < sameLocalsOneItemExtended {
			refuseStackMap("reserved frame type")
		}
	}
	f.stack = nil
	switch {
	case form < sameLocalsOneItem || form == sameFrameExtended:
	case form <= sameLocalsOneItemExtended:
		f.stack = v.readTypes(f, nil, 1, v.code.MaxStack)
	case form < sameFrameExtended:
		v.chop(f, sameFrameExtended-form)
	case form < fullFrame:
		f.locals = v.readTypes(f, f.locals, form-sameFrameExtended, v.code.MaxLocals)
	default:
		f.flags = 0
		f.locals = v.readTypes(f, nil, v.u2(), v.code.MaxLocals)
		f.stack = v.readTypes(f, nil, v.u2(), v.code.MaxStack)
	}
	return delta
}

func (v *verifier) chop(f *frame, values int) {
	for range values {
		n := len(f.locals) - 1
		if n < 0 {
			v.malformed(badFrameSize)
		}
		if f.locals[n].isHalf() {
			n--
		}
		f.locals = f.locals[:n]
	}
	f.flags = 0
	for _, t := range f.locals {
		if t == uninitializedThis {
			f.flags = thisUninitialized
		}
	}
}

// readTypes returns the slots of first, and then of count more values, which must not exceed limit.
func (v *verifier) readTypes(f *frame, first []vtype, count, limit int) []vtype {
	v.keep(len(first) + count)
	start := len(v.slots)
	v.slots = append(v.slots, first...)
	for range count {
		t := v.readType()
		if v.slots = appendSlots(v.slots, t); t == uninitializedThis {
			f.flags = thisUninitialized
		}
	}
	if len(v.slots)-start > limit {
		v.malformed(badFrameSize)
	}
	return v.slots[start:]
}

func (v *verifier) readType() vtype {
	switch tag := vtype(v.u1()); {
	case tag == named:
		index := classfile.Index(v.u2())
		if v.pool.Tag(index) != classfile.TagClass {
			refuseStackMap("bad class index")
		}
		return v.classAt(index)
	case tag == uninitialized:
		bci := v.u2()
		if !v.isInstruction(bci) || bytecode.Opcode(v.code.Bytes[bci]) != bytecode.New {
			v.malformed(badFrameNew)
		}
		return uninitialized.numbered(bci)
	case tag > uninitialized:
		refuseStackMap("bad verification type")
		return top
	default:
		return tag
	}
}

func (m *stackMap) u1() int {
	if len(m.unread) == 0 {
		refuseStackMap("access beyond the end of attribute")
	}
	b := m.unread[0]
	m.unread = m.unread[1:]
	return int(b)
}

func (m *stackMap) u2() int { return m.u1()<<8 | m.u1() }

func refuseStackMap(problem string) {
	panic(refusal{fatal: throw.New(throw.ClassFormatError, stackMapFormat+problem)})
}
