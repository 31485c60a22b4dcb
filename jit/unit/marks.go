// The marks of installed code. Only the report of a crash reads them, so they are kept in about a quarter of their size.

package unit

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/lungo-vm/lungo/internal/meta"
	"github.com/lungo-vm/lungo/internal/regcode"
)

// PackedMarks has, for each mark, how its three numbers differ from those of the one before.
type PackedMarks []byte

// PackMarks returns the marks of u.
func (u *Unit) PackMarks() PackedMarks {
	var last Mark
	packed := u.packing[:0]
	for _, m := range u.Marks {
		packed = binary.AppendVarint(packed, int64(m.Start)-int64(last.Start))
		packed = binary.AppendVarint(packed, (int64(m.PC)-int64(last.PC))/regcode.InstrSize)
		packed = binary.AppendVarint(packed, int64(m.Caller-last.Caller))
		last = m
	}
	u.packing = packed
	return slices.Clone(packed)
}

// All yields the marks in order.
func (p PackedMarks) All() iter.Seq[Mark] {
	return func(yield func(Mark) bool) {
		rest := p
		next := func() int64 {
			n, size := binary.Varint(rest)
			rest = rest[size:]
			return n
		}
		for m := (Mark{}); len(rest) > 0; {
			m.Start += uint32(next())
			m.PC += meta.Offset(next() * regcode.InstrSize)
			if m.Caller += int32(next()); !yield(m) {
				return
			}
		}
	}
}
