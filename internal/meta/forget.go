// Taking unloaded classes out of the records that name them without keeping them alive. The world must be stopped.

package meta

// A ClassSet is a set of class words.
type ClassSet map[ClassWord]struct{}

func (s ClassSet) has(word Offset) bool {
	_, found := s[ClassWord(word)]
	return found
}

// ForgetReceivers takes the classes out of a cache and its profile.
func (b Base) ForgetReceivers(c *InlineCache, gone ClassSet) {
	known, kept := c.Known(new([CacheSize]Pair)), 0
	for _, pair := range known {
		if !gone.has(pair.Key()) {
			kept++
		}
	}
	if kept < len(known) { // otherwise a page of the snapshot stays shared
		clear(c.Entries[:])
		for _, pair := range known {
			if !gone.has(pair.Key()) {
				c.Add(ClassWord(pair.Key()), MethodWord(pair.Value()))
			}
		}
	}
	if c.Receivers != 0 {
		profile := b.Receivers(c)
		for i, r := range profile {
			if r.Class != 0 && gone.has(Offset(r.Class)) {
				profile[i] = Receiver{}
			}
		}
	}
}

// ForgetAnswers takes the classes out of the table of c, and returns how many it had.
// The methods in a table are those of c and its supertypes, which last as long as it does.
func (b Base) ForgetAnswers(c *Class, gone ClassSet) (forgotten int) {
	for key := range b.Answers(c) {
		if gone.has(key) {
			forgotten++
		}
	}
	if forgotten == 0 {
		return 0
	}
	c.forgetVerdicts(gone)
	table := Table(c.Table.Load())
	var kept []Pair
	for i, entries := 0, b.entries(table); i < len(entries); i++ {
		if p := Pair(entries[i].Swap(0)); p != 0 && !gone.has(p.Key()) {
			kept = append(kept, p)
		}
	}
	for _, p := range kept {
		b.find(table, p.Key()).Store(uint64(p))
	}
	return forgotten
}
