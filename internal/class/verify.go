// Verification: what the verifier may ask about classes, and when it need not run.

package class

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/verify"
)

// A subject is a class that a thread is verifying.
type subject struct {
	u *Universe
	t *thread.Thread
	c *Class

	questions []question
	text      []byte // their names and descriptors
}

// A question is one that the verifier has asked, with its answer. Its verdict depends on nothing else but the class itself.
type question struct {
	class            meta.ClassWord // that Load returned, or that IsProtected was asked about
	name, descriptor uint16         // their lengths; Load has no descriptor
	protected        bool
}

// verify spares the verifier a class that it has accepted in an earlier run, if its questions still have the same answers.
// Asking them again loads the same classes, in the same order.
func (s *subject) verify() error {
	j, key := s.u.Space.Journal, s.c.key.As(journal.Verified)
	if r, found := j.Record(key); found {
		if same, err := s.askAgain(journal.TakeList[question](&r), journal.TakeList[byte](&r)); same || err != nil {
			return err
		}
	}
	err := verify.Verify(s.c.File, s)
	if err == nil {
		j.Add(key, func(e *journal.Encoder) {
			journal.PutList(e, s.questions)
			journal.PutList(e, s.text)
		})
	}
	return err
}

func (s *subject) askAgain(questions []question, text []byte) (same bool, err error) {
	for _, q := range questions {
		name, descriptor := string(text[:q.name]), string(text[q.name:][:q.descriptor])
		if text = text[len(name)+len(descriptor):]; descriptor != "" {
			if c := s.u.ClassIfLoaded(q.class); c == nil || s.isProtected(c, name, descriptor) != q.protected {
				return false, nil
			}
		} else if c, err := s.u.Load(s.t, s.c.Loader, name); err != nil || c.Word != q.class {
			return false, err
		}
	}
	return true, nil
}

func (s *subject) note(c *Class, name, descriptor string, protected bool) {
	if s.u.Space.Journal.IsRecording() {
		s.questions = append(s.questions, question{c.Word, uint16(len(name)), uint16(len(descriptor)), protected})
		s.text = append(append(s.text, name...), descriptor...)
	}
}

func (s *subject) Class() verify.Class { return loaded{s.c} }

func (s *subject) Load(name string) (verify.Class, error) {
	c, err := s.u.Load(s.t, s.c.Loader, name)
	if err == nil {
		s.note(c, name, "", false)
	}
	return loaded{c}, err
}

func (s *subject) IsProtected(named verify.Class, name, descriptor string) bool {
	c := named.(loaded).c
	protected := s.isProtected(c, name, descriptor)
	s.note(c, name, descriptor, protected)
	return protected
}

func (s *subject) isProtected(c *Class, name, descriptor string) bool {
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
