// The table of interned strings. An entry is weak until a class has it for a literal.

package class

import (
	"slices"
	"sync"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/thread"
)

type stringTable struct {
	mu    sync.Mutex
	roots map[string]heap.Root // by modified UTF-8
	weak  []weakString
}

// interned returns the root of the interned String for a symbol, or zero.
func (u *Universe) interned(symbol string) heap.Root {
	if root := u.Space.Find(u.ancestry.strings, symbol); root != 0 {
		return heap.Root(root)
	}
	u.strings.mu.Lock()
	defer u.strings.mu.Unlock()
	return u.strings.roots[symbol]
}

// Intern returns the root of the interned String for a symbol in modified UTF-8. It is weak, and so good only until the next safepoint.
func (u *Universe) Intern(t *thread.Thread, symbol string) (heap.Root, error) {
	if root := u.interned(symbol); root != 0 {
		return root, nil
	}
	var s heap.Ref
	var err error
	if isPlainASCII(symbol) {
		s, err = u.NewString(t, symbol)
	} else {
		s, err = u.NewStringOfChars(t, classfile.DecodeUTF(symbol))
	}
	if err != nil {
		return 0, err
	}
	return u.intern(symbol, s)
}

// InternString is String.intern.
func (u *Universe) InternString(s heap.Ref) (heap.Ref, error) {
	root, err := u.intern(u.SymbolOf(s), s)
	return u.Heap.Root(root), err
}

func (u *Universe) intern(symbol string, s heap.Ref) (root heap.Root, err error) {
	if root := u.Space.Find(u.ancestry.strings, symbol); root != 0 {
		return heap.Root(root), nil
	}
	u.strings.mu.Lock()
	defer u.strings.mu.Unlock()
	if root = u.strings.roots[symbol]; root == 0 {
		if root, err = u.Heap.NewRoot(s); err == nil {
			u.strings.roots[symbol] = root
			u.weakenString(symbol, root)
		}
	}
	return root, err
}

// A weakString is an entry of the table of interned strings whose root may still be weak.
type weakString struct {
	symbol string
	root   heap.Root
}

// weakenString needs strings.mu.
func (u *Universe) weakenString(symbol string, root heap.Root) {
	if !u.KeepStrings {
		u.Heap.Weaken(root)
		u.strings.weak = append(u.strings.weak, weakString{symbol, root})
	}
}

func (u *Universe) forgetStrings() {
	u.strings.weak = slices.DeleteFunc(u.strings.weak, func(s weakString) bool {
		if u.Heap.Root(s.root) != heap.Null {
			return !u.Heap.IsWeak(s.root)
		}
		delete(u.strings.roots, s.symbol)
		u.freeRoot(s.root)
		return true
	})
}

// literal returns the root of an interned String, which lasts as long as c.
func (u *Universe) literal(t *thread.Thread, c *Class, symbol string) (heap.Root, error) {
	root, err := u.Intern(t, symbol)
	if err != nil {
		return 0, err
	}
	return root, u.keep(t, c.cohort, root)
}
