// Linking calls, and filling their inline caches.

package slowpath

import (
	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/internal/throw"
)

func (l linker) invoke() (Outcome, error) {
	current, op := l.method.Class, l.in.Op
	named, m, err := l.u.ResolveMethod(l.t, current, l.note.Pool)
	if err != nil {
		return Outcome{}, err
	}
	switch static := op == regcode.LinkStatic; {
	case static && !m.IsStatic():
		return Outcome{}, throw.Newf(throw.IncompatibleClassChangeError, "Expected static method '%s'", m)
	case !static && m.IsStatic():
		return Outcome{}, throw.Newf(throw.IncompatibleClassChangeError, "Expecting non-static method '%s'", m)
	case m.IsSignaturePolymorphic():
		return l.polymorphic(m)
	case l.Watcher != nil && op != regcode.LinkSpecial && l.Watcher.Follows(m):
		return l.follow(m)
	case static:
		return l.static(m)
	case op == regcode.LinkSpecial:
		if m, err = class.SelectSpecial(current, named, m); err != nil {
			return Outcome{}, err
		}
		return l.become(regcode.CallOn, int32(m.Word), 0)
	case op == regcode.LinkVirtual && m.IsFinal():
		return l.become(regcode.CallOn, int32(m.Word), 0)
	}
	cache, err := l.u.SpaceOf(current).NewInlineCache(named.Word, m.Word)
	if err != nil {
		return Outcome{}, err
	}
	return l.become(regcode.CallCached, int32(cache), 0)
}

func (l linker) static(m *class.Method) (Outcome, error) {
	if settled, err := l.initialize(m.Class); err != nil || !settled {
		return Outcome{Callee: m}, err
	}
	return l.become(regcode.Call, int32(m.Word), 0)
}

func (l linker) polymorphic(m *class.Method) (Outcome, error) {
	in, err := l.handleIntrinsic(m)
	if err != nil {
		return Outcome{}, err
	}
	if in != nil {
		return l.become(in.Op, in.K, in.X)
	}
	current := l.method.Class
	_, _, descriptor := current.File.Pool.Member(l.note.Pool)
	return l.adapted(l.u.LinkInvoker(l.t, current, m, descriptor, l.pc))
}

func (l linker) adapted(linkage class.Linkage, err error) (Outcome, error) {
	if err != nil {
		return Outcome{}, err
	}
	switch {
	case linkage.Adapter == nil:
		return l.become(regcode.LoadRoot, int32(linkage.Appendix), 0)
	case linkage.Appendix == 0:
		return l.become(regcode.Call, int32(linkage.Adapter.Word), 0)
	}
	op := regcode.CallLinked
	if l.in.Op != regcode.LinkDynamic {
		op = regcode.CallLinkedOn
	}
	return l.become(op, int32(linkage.Adapter.Word), int32(linkage.Appendix))
}

// call deals with a null receiver, and with one whose class the call has not met.
func (s *step) call() (Outcome, error) {
	in := &s.in
	if in.Op == regcode.Call || in.Op == regcode.CallLinked || in.Op == regcode.CallMember {
		return retry, nil
	}
	if s.ref(in.A) == heap.Null {
		return Outcome{}, throw.NullPointer()
	}
	if in.Op == regcode.CallCached && s.fillFromTable(s.t.Heap.ClassWord(s.ref(s.in.A))) {
		return retry, nil
	}
	receiver := s.u.ClassOf(s.ref(in.A))
	switch in.Op {
	case regcode.CallCached, regcode.CallInterface:
		return s.dispatch(receiver)
	case regcode.CallMemberOn:
		selected, err := s.u.Dispatch(receiver, s.u.MethodAt(*s.u.MemberTarget(s.ref(in.A + in.B - 1))))
		return Outcome{Callee: selected}, err
	}
	return retry, nil
}

// fillFromTable gives a call's cache what the receiver's class already knows, if it can.
// It reads only records, so it revives no class.
func (s *step) fillFromTable(word meta.ClassWord) bool {
	space := s.u.Space
	cache, receiver := space.InlineCache(meta.Offset(s.in.K)), space.Class(word)
	selected := space.Lookup(receiver, meta.Offset(cache.Resolved))
	return selected != 0 && !s.u.Events.On() && space.KnownSubtype(receiver, cache.Named) && cache.Add(word, meta.MethodWord(selected)) != 0
}

// dispatch selects a method and remembers it: in the receiver's class, and in the call's cache while that has room.
func (s *step) dispatch(receiver *class.Class) (Outcome, error) {
	cache := s.u.Space.InlineCache(meta.Offset(s.in.K))
	resolved := s.u.MethodAt(cache.Resolved)
	named := s.u.ClassAt(cache.Named)
	if is, err := s.u.CheckSubtype(receiver, named); err != nil {
		return Outcome{}, err
	} else if !is {
		return Outcome{}, class.NotImplemented(receiver, named)
	}
	selected, err := s.u.Dispatch(receiver, resolved)
	if err != nil || s.in.Op == regcode.CallInterface {
		return Outcome{Callee: selected}, err
	}
	known := cache.Add(receiver.Word, selected.Word)
	if known == 0 {
		s.widen(resolved)
	}
	if s.u.Events.On() {
		f := s.frame()
		s.u.Events.EmitFrom(s.t.ID, event.CacheChanged{
			Method: f.Method.Event(), BCI: f.BCI(), Named: resolved.Event(),
			Receiver: receiver.String(), Selected: selected.Event(), Receivers: known, Megamorphic: known == 0,
		})
	}
	return Outcome{Callee: selected}, nil
}

// widen makes the call go through the vtable or the table from now on.
func (s *step) widen(resolved *class.Method) {
	megamorphic := s.in
	megamorphic.Op, megamorphic.X = regcode.CallInterface, int32(resolved.Word)
	if resolved.VtableIndex >= 0 {
		megamorphic.Op, megamorphic.X = regcode.CallVirtual, meta.VtableOffset(int(resolved.VtableIndex))
	}
	s.rewrite(megamorphic)
}
