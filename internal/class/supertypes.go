// Loading the supertypes of a class that is being defined (JVMS 5.3.5, steps 3 and 4).

package class

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// whileDefining runs load, which loads supertypes of c, unless c is being loaded as one of its own.
func whileDefining(t *thread.Thread, c *Class, load func() error) error {
	definition := thread.Definition{Loader: c.Loader, Name: c.Name}
	if slices.Contains(t.Defining, definition) {
		return throw.New(throw.ClassCircularityError, c.Name)
	}
	t.Defining = append(t.Defining, definition)
	defer func() { t.Defining = t.Defining[:len(t.Defining)-1] }()
	return load()
}

func (u *Universe) loadInterfaces(t *thread.Thread, c *Class) (err error) {
	c.Interfaces = make([]*Class, len(c.File.Interfaces))
	for i, name := range c.File.Interfaces {
		if c.Interfaces[i], err = u.Load(t, c.Loader, name); err != nil {
			return err
		}
		if !c.Interfaces[i].IsInterface() {
			return throw.Newf(throw.IncompatibleClassChangeError, "class %s can not implement %s, because it is not an interface (%s)",
				c, c.Interfaces[i], u.Whereabouts(c.Interfaces[i]))
		}
	}
	return nil
}

func (u *Universe) loadSupertypes(t *thread.Thread, c *Class) (err error) {
	if c.File.Super == "" {
		return nil
	}
	if err := u.loadInterfaces(t, c); err != nil {
		return err
	}
	if c.Super, err = u.Load(t, c.Loader, c.File.Super); err != nil {
		return err
	}
	switch {
	case c.Super.IsInterface():
		return throw.Newf(throw.IncompatibleClassChangeError, "class %s has interface %s as super class", c, c.Super)
	case c.Super.Flags.Is(classfile.Final):
		return throw.Newf(throw.IncompatibleClassChangeError, "class %s cannot inherit from final class %s", c, c.Super)
	}
	c.inherit()
	for _, super := range append([]*Class{c.Super}, c.Interfaces...) {
		if err := u.checkSupertype(t, c, super); err != nil {
			return err
		}
	}
	return nil
}

// inherit fills in what follows from the supertypes of c.
func (c *Class) inherit() {
	c.depth, c.HasFinalizer = c.Super.depth+1, c.Super.HasFinalizer
	c.allInterfaces = slices.Clip(c.Super.allInterfaces)
	for _, direct := range c.Interfaces {
		earlier := c.allInterfaces // what one interface brings has no repeats
		if slices.Contains(earlier, direct) {
			continue
		}
		for _, i := range append([]*Class{direct}, direct.allInterfaces...) {
			if !slices.Contains(earlier, i) {
				c.allInterfaces = append(c.allInterfaces, i)
			}
		}
	}
}
