// What the program has got from the kernel, for a VM that must give it all back before the process ends.

package native

import (
	"errors"
	"io"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/lungo-vm/lungo/mmap"
)

// Resources belong to a VM that is a guest in its process. They are nil in one that has the process to itself,
// and the methods then note nothing and translate nothing.
type Resources struct {
	// Standard holds the descriptors that stand for the program's 0, 1 and 2. They keep their numbers until Release.
	Standard [3]int
	// Writers take what a FileOutputStream writes to a standard stream, unless they are nil.
	Writers [3]io.Writer

	descriptors, children set[int, struct{}]
	mappings              set[mmap.Addr, uintptr]
}

type set[K comparable, V any] struct {
	mu      sync.Mutex
	members map[K]V
}

func (s *set[K, V]) add(key K, value V) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.members == nil {
		s.members = map[K]V{}
	}
	s.members[key] = value
}

func (s *set[K, V]) remove(key K) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.members, key)
}

// Real returns the descriptor that the program means by fd.
func (r *Resources) Real(fd int) int {
	if r != nil && uint(fd) < uint(len(r.Standard)) {
		return r.Standard[fd]
	}
	return fd
}

// Stream returns which standard stream a real descriptor is, if it is one.
func (r *Resources) Stream(fd int) (stream int, is bool) {
	for stream := range unix.Stderr + 1 {
		if r.Real(stream) == fd {
			return stream, true
		}
	}
	return 0, false
}

// Writer returns what takes the place of a real descriptor, or nil.
func (r *Resources) Writer(fd int) io.Writer {
	if stream, is := r.Stream(fd); is && r != nil {
		return r.Writers[stream]
	}
	return nil
}

// Own notes that the program has a descriptor, unless the call that was to open it has failed. It returns its arguments.
func (r *Resources) Own(fd int, err error) (int, error) {
	if err == nil {
		r.OwnAll(fd)
	}
	return fd, err
}

// OwnAll is Own for descriptors that are known to be open.
func (r *Resources) OwnAll(fds ...int) {
	if r != nil {
		for _, fd := range fds {
			r.descriptors.add(fd, struct{}{})
		}
	}
}

// Disown must come before a descriptor is closed, since the host may get its number at once.
func (r *Resources) Disown(fd int) {
	if r != nil {
		r.descriptors.remove(fd)
	}
}

// OwnMapping notes memory that the program has mapped.
func (r *Resources) OwnMapping(m mmap.Range) {
	if r != nil {
		r.mappings.add(m.Start, m.Size)
	}
}

// DisownMapping must come before the memory is unmapped.
func (r *Resources) DisownMapping(start mmap.Addr) {
	if r != nil {
		r.mappings.remove(start)
	}
}

// OwnChild notes a process that the program has started.
func (r *Resources) OwnChild(pid int) {
	if r != nil {
		r.children.add(pid, struct{}{})
	}
}

// DisownChild says that the process has been reaped.
func (r *Resources) DisownChild(pid int) {
	if r != nil {
		r.children.remove(pid)
	}
}

// Release gives everything back, once no thread is left. Children run on, as they do when java exits, and are reaped.
func (r *Resources) Release() (err error) {
	for fd := range r.descriptors.members {
		err = errors.Join(err, unix.Close(fd))
	}
	for start, size := range r.mappings.members {
		err = errors.Join(err, mmap.Range{Start: start, Size: size}.Release())
	}
	for pid := range r.children.members {
		go func() {
			for err := error(unix.EINTR); err == unix.EINTR; {
				_, err = unix.Wait4(pid, nil, 0, nil)
			}
		}()
	}
	return err
}
