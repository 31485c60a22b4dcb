// Verdicts: the answers about types that compiled code finds with one load. A type has one
// place in every record, so two may want the same. The one that loses is still in the table.
//
// A verdict is the type's word, plus one if the class is a subtype.

package meta

const verdictCount = 8

func verdictIndex(super Offset) uint32 { return Hash(super) % verdictCount }

// VerdictOffset returns where in a class record the verdict on super is, if there is one.
func VerdictOffset(super ClassWord) int32 {
	return classVerdicts + 4*int32(verdictIndex(Offset(super)))
}

// noteVerdict takes a new entry of the table. A yes displaces a no, since casts only ever hear yes.
func (c *Class) noteVerdict(key, value Offset) {
	place := &c.Verdicts[verdictIndex(key)]
	if old := place.Load(); value == IsSubtype && old&1 == 0 || value == NotSubtype && old == 0 {
		place.Store(uint32(key + value&IsSubtype))
	}
}

func (c *Class) forgetVerdicts(gone ClassSet) {
	for i := range c.Verdicts {
		if gone.has(Offset(c.Verdicts[i].Load() &^ 1)) {
			c.Verdicts[i].Store(0)
		}
	}
}
