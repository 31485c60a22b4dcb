// What has been worked out about a class, kept for as long as the class is loaded.

package lungo

import (
	"sync"

	"github.com/lungo-vm/lungo/internal/class"
)

// A memo has a V for each class and K. It keeps no class from being unloaded.
type memo[K comparable, V any] struct {
	entries sync.Map // from memoKey[K] to V

	mu            sync.Mutex
	mortals, live int // the entries whose classes can be unloaded, and how many the last sweep left
}

type memoKey[K comparable] struct {
	class *class.Class
	key   K
}

func (m *memo[K, V]) load(c *class.Class, key K) (V, bool) {
	entry, _ := m.entries.Load(memoKey[K]{c, key})
	value, known := entry.(V)
	return value, known
}

func (m *memo[K, V]) store(c *class.Class, key K, value V) {
	const slack = 64
	if m.entries.Store(memoKey[K]{c, key}, value); !c.IsMortal() {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.mortals++; m.mortals < 2*m.live+slack {
		return
	}
	m.live = 0
	for key := range m.entries.Range {
		if c := key.(memoKey[K]).class; c.IsUnloaded() {
			m.entries.Delete(key)
		} else if c.IsMortal() {
			m.live++
		}
	}
	m.mortals = m.live
}
