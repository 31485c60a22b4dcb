// Linking (JVMS 5.4): verification and preparation. Resolution waits until a reference is used.

package class

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/verify"
)

// Link links c, after its supertypes. A failure is not recorded: the next attempt meets it again, unless its cause
// was a missing class that has since appeared. Threads may link a class at once, since they come to the same end.
func (u *Universe) Link(t *thread.Thread, c *Class) error {
	if c.Loader == u.Boot || c.File == nil || c.linked.Load() {
		return nil
	}
	if err := u.Link(t, c.Super); err != nil {
		return err
	}
	for _, i := range c.Interfaces {
		if err := u.Link(t, i); err != nil {
			return err
		}
	}
	if !u.NoVerify && !c.IsMagic() && !u.isFromImage(c.Loader, c.data) {
		if err := verify.Verify(c.File, &subject{u, t, c}); err != nil {
			return err
		}
	}
	if err := u.prepare(c); err != nil {
		return err
	}
	c.linked.Store(true)
	return nil
}

// A subject is a class that a thread is verifying.
type subject struct {
	u *Universe
	t *thread.Thread
	c *Class
}

func (s *subject) Class() verify.Class { return loaded{s.c} }

func (s *subject) Load(name string) (verify.Class, error) {
	c, err := s.u.Load(s.t, s.c.Loader, name)
	return loaded{c}, err
}

func (s *subject) IsProtected(named verify.Class, name, descriptor string) bool {
	c := named.(loaded).c
	if descriptor[0] == '(' {
		m := c.FindMethod(name, descriptor)
		return m != nil && m.Flags.Is(classfile.Protected) && !m.Class.samePackage(s.c)
	}
	f := c.FindField(name, descriptor)
	return f != nil && f.Flags.Is(classfile.Protected) && !f.Class.samePackage(s.c)
}

func (s *subject) Describe(m *classfile.Member) string {
	return s.c.Method(m.Name, m.Descriptor).String()
}

// loaded is a class as the verifier sees it.
type loaded struct{ c *Class }

func (l loaded) Name() string      { return l.c.Name }
func (l loaded) IsInterface() bool { return l.c.IsInterface() }

func (l loaded) Super() verify.Class {
	if l.c.Super == nil {
		return nil
	}
	return loaded{l.c.Super}
}
