// StackWalker. A walk notes the positions of all frames at its start, and hands them to Java in batches.

package backtrace

import (
	"sync"
	"sync/atomic"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/throw"
)

const (
	walkerClass    = "java/lang/StackStreamFactory$AbstractStackWalker"
	frameInfoClass = "java/lang/StackFrameInfo"
)

// The bits of a walk's mode.
const (
	classesOnly      = 0x2
	forCallerClass   = 0x4
	showHiddenFrames = 0x20
)

// The flags of a MemberName beyond its modifiers, which a frame's have too.
const (
	isMethod          = 0x10000
	isConstructor     = 0x20000
	isCallerSensitive = 0x100000
	isHidden          = 0x400000
)

// walks holds the walks in progress. Java knows each by a number, its anchor.
type walks struct {
	lastAnchor atomic.Int64
	byAnchor   sync.Map // of *walk
}

type walk struct {
	mode int32
	rest []Position
}

// A batch is the part of Java's buffer that is to be filled.
type batch struct {
	bufferArg  int // the argument that holds the buffer
	start, end int
}

// counted reads the last arguments of a native that is given the number of frames, the start, and the buffer.
func counted(c *native.Call, arg int) batch {
	return batch{arg + 2, int(c.Int(arg + 1)), int(c.Int(arg+1) + c.Int(arg))}
}

// bounded is like counted, for the natives that are given the end of the batch instead of its size.
func bounded(c *native.Call, arg int) batch {
	return batch{arg + 2, int(c.Int(arg + 1)), int(c.Int(arg))}
}

func registerStackWalker(r *native.Registry) {
	r.Add("java/lang/StackStreamFactory", func() native.Methods {
		return native.Methods{"checkStackWalkModes()Z": checkModes}
	})
	r.Add(frameInfoClass, func() native.Methods {
		return native.Methods{"expandStackFrameInfo()V": func(c *native.Call) error {
			m, _ := positionOfInfo(c, c.This()).Resolve(c.U)
			return setNameAndType(c, c.This(), c.Method.Class, m)
		}}
	})
	r.Add(walkerClass, func() native.Methods {
		const continuation, buffer = "Ljdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;", "II[Ljava/lang/Object;)"
		const object = "Ljava/lang/Object;"
		w := &walks{}
		return native.Methods{
			"callStackWalk(JI" + buffer + object:                func(c *native.Call) error { return w.begin(c, counted(c, 3)) },
			"callStackWalk(JI" + continuation + buffer + object: func(c *native.Call) error { return w.begin(c, counted(c, 5)) },
			"callStackWalk(II" + continuation + buffer + object: func(c *native.Call) error { return w.begin(c, bounded(c, 5)) },
			"fetchStackFrames(JJ" + buffer + "I": func(c *native.Call) error {
				b := counted(c, 3)
				return w.fetch(c, b, b.start)
			},
			"fetchStackFrames(IJI" + buffer + "I": func(c *native.Call) error { return w.fetch(c, bounded(c, 4), 0) },
		}
	})
}

// checkModes reports whether the JDK gives the bits of a mode the meanings that they have here.
func checkModes(c *native.Call) error {
	for name, bit := range map[string]int32{
		"FILL_CLASS_REFS_ONLY": classesOnly, "CLASS_INFO_ONLY": classesOnly,
		"GET_CALLER_CLASS": forCallerClass, "SHOW_HIDDEN_FRAMES": showHiddenFrames,
	} {
		if f := c.Own(name); f != nil && c.U.Get(heap.Null, f).Int() != bit {
			return c.ReturnBool(false)
		}
	}
	return c.ReturnBool(true)
}

// begin fills the first batch, and calls back to have the frames consumed.
func (ws *walks) begin(c *native.Call, b batch) error {
	w := &walk{mode: c.Int(1)}
	showHidden := w.mode&(showHiddenFrames|forCallerClass) == showHiddenFrames
	for f := range c.Stacks.Frames(c.T) {
		owner := f.Method.Class
		isWalker := owner.IsSubtypeOf(c.Method.Class) || owner.Name == "java/lang/StackWalker"
		if (len(w.rest) > 0 || !isWalker) && (showHidden || !f.Method.Has(class.Hidden)) {
			w.rest = append(w.rest, positionOf(&f))
		}
	}
	if w.mode&forCallerClass != 0 && len(w.rest) > 0 {
		if m, _ := w.rest[0].Resolve(c.U); m.Has(class.CallerSensitive) {
			return throw.Newf(throw.UnsupportedOperationException, "StackWalker::getCallerClass called from @CallerSensitive '%s' method", m)
		}
	}
	count, err := w.fill(c, b)
	if err != nil {
		return err
	}
	anchor := ws.lastAnchor.Add(1)
	ws.byAnchor.Store(anchor, w)
	defer ws.byAnchor.Delete(anchor)
	result, err := c.U.Call(c.T, c.Method.Class.MethodNamed("doStackWalk"), c.This(), anchor, c.Int(2), count, b.start, b.start+count)
	return c.ReturnNew(result.Ref(), err)
}

// fetch fills another batch, and returns the number of frames in it plus base.
func (ws *walks) fetch(c *native.Call, b batch, base int) error {
	w, ok := ws.byAnchor.Load(c.Long(2))
	if !ok {
		return throw.New(throw.InternalError, "the stack walk has ended")
	}
	count, err := w.(*walk).fill(c, b)
	if err != nil {
		return err
	}
	return c.ReturnInt(int32(base + count))
}

func (w *walk) fill(c *native.Call, b batch) (int, error) {
	count := min(b.end-b.start, len(w.rest))
	for i, p := range w.rest[:count] {
		buffer := c.Ref(b.bufferArg)
		if c.U.ClassOf(buffer).Component == c.U.Class {
			m, _ := p.Resolve(c.U)
			c.Heap.SetElement(buffer, b.start+i, c.U.MirrorOf(m.Class))
		} else if err := fillInfo(c, c.Heap.Element(buffer, b.start+i), p); err != nil {
			return 0, err
		}
	}
	w.rest = w.rest[count:]
	return count, nil
}

func positionOfInfo(c *native.Call, info heap.Ref) Position {
	return Position(c.U.Get(info, c.U.Boot.Loaded(frameInfoClass).Field(class.FramePosition)))
}

// fillInfo describes a frame in a StackFrameInfo, or in the ClassFrameInfo that newer JDKs derive it from.
func fillInfo(c *native.Call, o heap.Ref, p Position) error {
	u := c.U
	m, bci := p.Resolve(u)
	infoClass := u.Boot.Loaded(frameInfoClass)
	detailed := infoClass != nil && u.IsInstance(o, infoClass)
	if detailed {
		u.Set(o, infoClass.Field(class.FramePosition), heap.Value(p))
		u.Set(o, infoClass.Field("bci"), heap.Value(bci))
		if f := infoClass.Field("memberName"); f != nil {
			return fillMemberName(c, u.Get(o, f).Ref(), m)
		}
	}

	owner := u.MirrorOf(m.Class)
	if detailed {
		info := c.T.Hold(o)
		nameClass, err := u.Load(c.T, u.Boot, "java/lang/invoke/ResolvedMethodName")
		if err != nil {
			return err
		}
		if owner, err = u.NewInstance(c.T, nameClass); err != nil {
			return err
		}
		u.Set(owner, nameClass.Field("vmholder"), heap.RefValue(u.MirrorOf(m.Class)))
		o = info.Ref()
	}
	base := u.Boot.Loaded("java/lang/ClassFrameInfo")
	u.Set(o, base.Field("classOrMemberName"), heap.RefValue(owner))
	u.Set(o, base.Field("flags"), u.Get(o, base.Field("flags"))|flagsOf(m))
	return nil
}

func fillMemberName(c *native.Call, name heap.Ref, m *class.Method) error {
	nameClass := c.U.ClassOf(name)
	c.U.Set(name, nameClass.Field("clazz"), heap.RefValue(c.U.MirrorOf(m.Class)))
	c.U.Set(name, nameClass.Field("flags"), flagsOf(m)&^isHidden)
	return setNameAndType(c, name, nameClass, m)
}

// setNameAndType sets those two fields of o, which declaring declares, unless they are set already.
func setNameAndType(c *native.Call, o heap.Ref, declaring *class.Class, m *class.Method) error {
	held := c.T.Hold(o)
	if err := setSymbol(c, held, declaring.Field("name"), m.Name); err != nil {
		return err
	}
	if f := declaring.Field("type"); c.U.Get(held.Ref(), f).Ref() == heap.Null {
		return setSymbol(c, held, f, m.Descriptor)
	}
	return nil
}

func flagsOf(m *class.Method) heap.Value {
	flags := heap.Value(m.Flags&^(classfile.Annotation|classfile.Enum|classfile.Module)) | isMethod
	if m.Name == "<init>" {
		flags ^= isMethod | isConstructor
	}
	if m.Has(class.CallerSensitive) {
		flags |= isCallerSensitive
	}
	if m.Has(class.Hidden) {
		flags |= isHidden
	}
	return flags
}
