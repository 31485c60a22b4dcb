// Boxing. As one value, rather than the library's test of its cache, a box can be taken apart like any allocation.

package build

import (
	"slices"

	"github.com/lungo-vm/lungo/internal/class"
	"github.com/lungo-vm/lungo/internal/regcode"
	"github.com/lungo-vm/lungo/jit/ssa"
	"github.com/lungo-vm/lungo/jit/unit"
)

// caches names the class that keeps the small instances of each box, from stack.LeastCached on.
var caches = [...][3]string{
	{"java/lang/Integer", "(I)Ljava/lang/Integer;", "java/lang/Integer$IntegerCache"},
	{"java/lang/Long", "(J)Ljava/lang/Long;", "java/lang/Long$LongCache"},
}

// box emits the current call, if m is such a valueOf and its cache has been filled.
func (b *builder) box(m *class.Method, args []*ssa.Value) bool {
	u := b.Universe
	i := slices.IndexFunc(caches[:], func(c [3]string) bool { return m.Name == "valueOf" && m.Class.Name == c[0] && m.Descriptor == c[1] })
	if i < 0 || m.Has(class.DontInline) || !b.Inline {
		return false
	}
	holder := u.Boot.Loaded(caches[i][2])
	if holder == nil || !holder.IsInitialized() {
		return false
	}
	boxes, known := b.unit.Links.Static(holder.Field("cache"))
	if !known {
		return false
	}
	cache, f := b.root(boxes.Root), m.Class.Field("value")
	v := ssa.Value{Op: ssa.Box, Kind: ssa.Ref, Class: m.Class, Flags: ssa.NonNull | ssa.Exact, Access: regcode.Access(f.Kind), Alias: b.alias(f), Int: int64(f.Offset)}
	b.allocates = true
	b.explain(m, true, unit.IsIntrinsic)
	b.define(b.check(v, args[0], cache, b.length(cache)))
	b.jump(b.index + 1)
	return true
}
