// Giving a record the offset that it had in an earlier run, so that the machine code of that run fits this one.

package meta

import "github.com/lungo-vm/lungo/internal/journal"

// Follow keeps the places of a journal clear. It is for a space that has nothing but its snapshot.
func (s *Space) Follow(j *journal.Journal) {
	s.Journal = j
	s.next.Store(max(s.next.Load(), uint64(j.Reserved(journal.Metaspace))))
}

// AllocateFor is Allocate for what key stands for. Whatever has that key in any run must be laid out alike.
func (s *Space) AllocateFor(key journal.Key, size int) (Offset, error) {
	if at, found := s.Journal.Place(key, size); found {
		s.Adopt(Offset(at), size)
		return Offset(at), nil
	}
	at, err := s.Allocate(size)
	if err == nil {
		s.Journal.NotePlace(key, journal.Metaspace, uint32(at), size)
	}
	return at, err
}
