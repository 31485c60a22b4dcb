// Finding a field or a method among many.

package classfile

import (
	"hash/maphash"
	"math/bits"
)

// A MemberIndex is a hash table of members by name and descriptor, probed linearly.
type MemberIndex struct {
	members []Member
	places  []uint16 // each is one more than a position in members, or zero
}

var memberSeed = maphash.MakeSeed()

// IndexMembers also returns the first member that repeats an earlier one, or nil.
func IndexMembers(members []Member) (x MemberIndex, repeated *Member) {
	x = MemberIndex{members, make([]uint16, 1<<bits.Len(uint(len(members)*3/2)))}
	for i := range members {
		if m, place := &members[i], x.probe(members[i].Name, members[i].Descriptor); *place == 0 {
			*place = uint16(i + 1)
		} else if repeated == nil {
			repeated = m
		}
	}
	return x, repeated
}

// Find returns the position of a member, or -1.
func (x *MemberIndex) Find(name, descriptor string) int { return int(*x.probe(name, descriptor)) - 1 }

// probe returns the place that has the member, or the empty one where it belongs.
func (x *MemberIndex) probe(name, descriptor string) *uint16 {
	for i := maphash.String(memberSeed, name) + 31*maphash.String(memberSeed, descriptor); ; i++ {
		place := &x.places[i&uint64(len(x.places)-1)]
		if *place == 0 || x.members[*place-1].Name == name && x.members[*place-1].Descriptor == descriptor {
			return place
		}
	}
}
