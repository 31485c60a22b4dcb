// A Subject whose other classes come from the installed JDK.

package verify_test

import (
	"path"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classpath"
	"github.com/lungo-vm/lungo/internal/classtest"
	"github.com/lungo-vm/lungo/internal/throw"
	"github.com/lungo-vm/lungo/internal/verify"
)

type class struct {
	file  *classfile.Class
	super *class
}

func (c *class) Name() string      { return c.file.Name }
func (c *class) IsInterface() bool { return c.file.Flags.Is(classfile.Interface) }

func (c *class) Super() verify.Class {
	if c.super == nil {
		return nil
	}
	return c.super
}

type library struct {
	image   *classpath.Image
	classes map[string]*class
}

func newLibrary(t testing.TB) *library { return &library{classtest.Image(t), map[string]*class{}} }

func (l *library) load(name string) (*class, error) {
	if c := l.classes[name]; c != nil {
		return c, nil
	}
	data, _, err := l.image.Class(name)
	if data == nil {
		return nil, throw.Wrap(throw.NoClassDefFoundError, name, err)
	}
	file, err := classfile.Parse(data, classfile.Options{Trusted: true, Preview: true})
	if err == nil {
		l.classes[name], err = l.derive(file)
	}
	return l.classes[name], err
}

func (l *library) derive(file *classfile.Class) (c *class, err error) {
	if c = (&class{file: file}); file.Super != "" {
		c.super, err = l.load(file.Super)
	}
	return c, err
}

// verify also returns the names that the verifier asked for.
func (l *library) verify(file *classfile.Class) (asked []string, err error) {
	s := &subject{library: l}
	if s.class, err = l.load(file.Name); err != nil {
		s.class, err = l.derive(file)
	}
	if err == nil {
		err = verify.Verify(file, s)
	}
	return s.asked, err
}

type subject struct {
	*library
	class *class
	asked []string
}

func (s *subject) Class() verify.Class                 { return s.class }
func (s *subject) Describe(m *classfile.Member) string { return m.Name }

func (s *subject) Load(name string) (verify.Class, error) {
	s.asked = append(s.asked, name)
	return s.load(name)
}

func (s *subject) IsProtected(named verify.Class, name, descriptor string) bool {
	for c := named.(*class); c != nil; c = c.super {
		for _, members := range [...][]classfile.Member{c.file.Fields, c.file.Methods} {
			if i := slices.IndexFunc(members, func(m classfile.Member) bool { return m.Name == name && m.Descriptor == descriptor }); i >= 0 {
				return members[i].Flags.Is(classfile.Protected) && path.Dir(c.Name()) != path.Dir(s.class.Name())
			}
		}
	}
	return false
}
