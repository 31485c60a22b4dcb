// Metaspace that is lent and given back, and the records that forget classes.

package meta

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lungo-vm/lungo/mmap"
)

// A borrower fills its blocks with a byte of its own.
type borrower struct {
	*Space
	fill   byte
	pieces [][]byte
}

func (b *borrower) grow(t *testing.T, random *rand.Rand) {
	size, alignment := 1+random.IntN(1<<random.IntN(13)), []uint64{8, Granule}[random.IntN(2)]
	at, err := b.allocate(size, alignment)
	check(t, err)
	piece := mmap.Slice[byte](b.Addr(at), size)
	if uint64(at)%alignment != 0 || bytes.Count(piece, []byte{0}) != size {
		t.Fatalf("the %d bytes at %#x are not zero, or not aligned to %d", size, at, alignment)
	}
	copy(piece, bytes.Repeat([]byte{b.fill}, size))
	b.pieces = append(b.pieces, piece)
}

func TestLoansNeitherOverlapNorPileUp(t *testing.T) {
	const rounds = 4000
	s, random := newSpace(t), rand.New(rand.NewPCG(1, 2))
	borrowers := make([]*borrower, 50)
	for i := range borrowers {
		borrowers[i] = &borrower{Space: s.Lend(), fill: byte(i + 1)}
	}
	var halfway int64
	for round := range rounds {
		for range 20 {
			borrowers[random.IntN(len(borrowers))].grow(t, random)
		}
		b := borrowers[random.IntN(len(borrowers))]
		if slices.ContainsFunc(b.pieces, func(piece []byte) bool { return bytes.Count(piece, []byte{b.fill}) != len(piece) }) {
			t.Fatalf("a block was overwritten before round %d", round)
		}
		s.Free(b.Space)
		if b.Space, b.pieces = s.Lend(), nil; round%10 == 0 {
			s.Reuse()
		}
		if round == rounds/2 {
			halfway = s.Used()
		}
	}
	for _, b := range borrowers {
		s.Free(b.Space)
	}
	if lent, vacant := s.Loans(); lent != 0 || vacant != s.Used()-Granule || s.Used() > halfway*5/4 {
		t.Errorf("of %d bytes, %d are lent and %d vacant; halfway there were %d", s.Used(), lent, vacant, halfway)
	}
}

func TestOnlyWhatLiesAboveTheFloorIsReusedAndOnlyWhenAsked(t *testing.T) {
	const size = 1024
	s := newSpace(t)
	borrowAndFree := func() Offset {
		loan := s.Lend()
		at, err := loan.Allocate(size)
		check(t, err)
		s.Free(loan)
		return at
	}
	reserved, err := s.Allocate(size)
	check(t, err)
	*mmap.At[byte](s.Addr(reserved)) = 1
	loan := s.Lend()
	loan.Adopt(reserved, size)
	s.Free(loan)
	first, second := borrowAndFree(), borrowAndFree()
	s.Reuse()
	if third := borrowAndFree(); second == first || third != first || *mmap.At[byte](s.Addr(reserved)) != 0 {
		t.Errorf("after %#x was adopted, the blocks were %#x, %#x and %#x", reserved, first, second, third)
	}
}

func TestForgettingKeepsTheRest(t *testing.T) {
	const keys = 100
	s, gone := newSpace(t), ClassSet{}
	word, err := s.NewClass(0, nil, nil)
	check(t, err)
	cache := &InlineCache{}
	for i := range keys {
		key := RecordsStart + 8*Offset(i)
		check(t, s.Insert(s.Class(word), i, key, NotSubtype))
		if cache.Add(ClassWord(key), MethodWord(i)); i%3 == 0 {
			gone[ClassWord(key)] = struct{}{}
		}
	}
	if n := s.ForgetAnswers(s.Class(word), gone); n != len(gone) {
		t.Errorf("%d answers were forgotten, want %d", n, len(gone))
	}
	for i := range keys {
		if key := RecordsStart + 8*Offset(i); (s.Lookup(s.Class(word), key) == 0) != gone.has(key) {
			t.Errorf("key %d is wrongly kept or lost", i)
		}
	}
	for i := range verdictCount {
		if verdict := Offset(s.Class(word).Verdicts[i].Load()); gone.has(verdict) || verdict != 0 && s.Lookup(s.Class(word), verdict) != NotSubtype {
			t.Errorf("the verdict %#x is not in the table", verdict)
		}
	}
	s.ForgetReceivers(cache, gone)
	if got, want := cache.Known(new([CacheSize]Pair)), []Pair{NewPair(RecordsStart+8, 1), NewPair(RecordsStart+16, 2)}; !slices.Equal(got, want) {
		t.Errorf("the cache has %x, want %x", got, want)
	}
}
