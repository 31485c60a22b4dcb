// Linking (JVMS 5.4): verification and preparation. Resolution waits until a reference is used.

package class

import (
	"github.com/lungo-vm/lungo/internal/thread"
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
	if !u.NoVerify && !c.generated && !c.IsMagic() && !u.isFromImage(c.Loader, c.data) {
		if err := (&subject{u: u, t: t, c: c}).verify(); err != nil {
			return err
		}
	}
	if err := u.prepare(c); err != nil {
		return err
	}
	c.linked.Store(true)
	return nil
}
