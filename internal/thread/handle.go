// Handles: how Go code keeps hold of an object across a safepoint.

package thread

import "github.com/lungo-vm/lungo/internal/heap"

// A Handle follows an object as it moves, until its scope is closed.
type Handle struct {
	owner *Thread
	index int
}

// A Scope is a position in a thread's stack of handles. Every native method and
// slow path runs in one, so only loops and long-lived code need their own:
//
//	defer t.CloseScope(t.OpenScope())
type Scope int

// Hold returns a handle to o, which may be null.
func (t *Thread) Hold(o heap.Ref) Handle {
	t.handles = append(t.handles, o)
	return Handle{t, len(t.handles) - 1}
}

// OpenScope starts a scope.
func (t *Thread) OpenScope() Scope { return Scope(len(t.handles)) }

// HandleIn returns the handle that was made at the given position in s.
func (t *Thread) HandleIn(s Scope, i int) Handle { return Handle{t, int(s) + i} }

// CloseScope ends the handles made since s was opened.
func (t *Thread) CloseScope(s Scope) { t.handles = t.handles[:s] }

// Ref returns where the object is now. The zero Handle holds null.
func (h Handle) Ref() heap.Ref {
	if h.owner == nil {
		return heap.Null
	}
	return h.owner.handles[h.index]
}

// Set makes h follow another object.
func (h Handle) Set(o heap.Ref) { h.owner.handles[h.index] = o }
