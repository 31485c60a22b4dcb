// The classes that wrap primitive values.

package lungo

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

type box struct {
	*class.Class
	value   *class.Field
	valueOf *class.Method
}

// boxes is in the order of class.PrimitiveKinds.
type boxes [len(class.PrimitiveKinds)]box

func (s *seat) loadBoxes() error {
	for i, kind := range class.PrimitiveKinds {
		c, err := s.require(class.BoxName(classfile.Kind(kind)))
		if err != nil {
			return err
		}
		s.vm.boxes[i] = box{c, c.Field("value"), c.Method("valueOf", "("+string(kind)+")"+c.Descriptor())}
	}
	return nil
}

func (b *boxes) of(kind classfile.Kind) *box {
	return &b[strings.IndexByte(class.PrimitiveKinds, byte(kind))]
}

// unboxed returns the primitive type that c is or wraps, or else Reference.
func (b *boxes) unboxed(c *class.Class) classfile.Kind {
	for i := range b {
		if b[i].Class == c {
			return classfile.Kind(class.PrimitiveKinds[i])
		}
	}
	return c.Kind
}

// box calls valueOf, so that small values are the objects that Java itself would have.
func (s *seat) box(kind classfile.Kind, bits heap.Value) (thread.Handle, error) {
	b := s.vm.boxes.of(kind)
	if err := s.vm.u.Initialize(s.t, b.Class); err != nil {
		return thread.Handle{}, err
	}
	return s.run(b.valueOf, bits)
}
