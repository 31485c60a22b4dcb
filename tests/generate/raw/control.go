// Branches, loops, and jumps between any two statements.

package raw

import (
	"fmt"
	"slices"
	"strings"
)

// A place is a label that can be jumped to.
type place struct {
	label string
	shape
}

// A region is code that holds the same locks and is in the same subroutine. Jumps stay within one.
type region struct {
	placed, pending []place
	subroutines     []place // those that may be called here
	nested          bool
}

// within writes a region of its own.
func (m *method) within(write func()) {
	outer, before := m.region, m.clone()
	m.region = &region{nested: true}
	write()
	m.placePending()
	m.conform(before)
	m.region = outer
}

func (m *method) goTo(label string) {
	if m.far || m.oneIn(30) {
		m.size += 2
		m.emit("goto_w " + label)
	} else {
		m.emit("goto " + label)
	}
}

func (m *method) place(p place) {
	m.conform(p.shape)
	m.emit(p.label + ":")
	m.placed = append(m.placed, p)
}

func (m *method) placePending() {
	for _, p := range m.pending {
		m.place(p)
	}
	m.pending = nil
}

// mark makes a target here: for a jump that is waiting for one, or else for later jumps back.
func (m *method) mark() {
	if len(m.pending) == 0 {
		m.place(place{m.newLabel(), m.clone()})
		return
	}
	p := m.pending[0]
	m.pending = m.pending[1:]
	m.place(p)
}

// jump goes back to any mark, or forward to the next, into loops and out of them.
func (m *method) jump() {
	if len(m.placed) > 0 && m.oneIn(2) {
		m.jumpTo(m.placed[max(0, len(m.placed)-1-m.IntN(4))], true)
		return
	}
	if len(m.pending) == 0 || m.oneIn(2) {
		m.pending = append(m.pending, place{m.newLabel(), m.clone()})
	}
	m.jumpTo(pick(m.generator, m.pending), false)
}

func (m *method) jumpTo(p place, back bool) {
	here, skip := m.clone(), m.newLabel()
	if back {
		m.spendFuel(skip)
	}
	if m.fits(p.shape) && !m.far {
		m.branch(p.label, m.IntN(2))
	} else {
		m.branch(skip, m.IntN(2))
		m.conform(p.shape)
		m.goTo(p.label)
	}
	m.emit(skip + ":")
	m.shape = here
}

func (m *method) spendFuel(otherwise string) {
	m.emit(increment(m.fuel, -1), m.access("load", 'I', m.fuel), "iflt "+otherwise)
}

// web writes blocks that are entered anywhere and jump to each other, which makes irreducible loops.
func (m *method) web() {
	places := make([]place, 2+m.IntN(3))
	for i := range places {
		places[i] = place{m.newLabel(), m.clone()}
	}
	m.jumpTo(pick(m.generator, places[1:]), false)
	for i, p := range places {
		m.place(p)
		m.block()
		to := m.IntN(len(places))
		m.cuttable("", func() { m.jumpTo(places[to], to <= i) })
	}
}

// seldom writes something that does not come back, behind a condition.
func (m *method) seldom(write func()) {
	here, taken, skip := m.clone(), m.newLabel(), m.newLabel()
	if m.oneIn(2) {
		m.branchLate(taken)
	} else {
		m.expand("$I,bipush 7,iand,iconst_3,if_icmpeq "+taken, 1)
	}
	m.emit("goto "+skip, taken+":")
	write()
	m.emit(skip + ":")
	m.shape = here
}

func (m *method) quit() {
	if m.locked == 0 || m.unbalanced {
		m.seldom(m.leave)
	}
}

func (m *method) choose() {
	other, end := m.newLabel(), m.newLabel()
	m.branch(other, m.IntN(3))
	m.block()
	if m.oneIn(2) {
		m.emit(other + ":")
		return
	}
	m.emit("goto "+end, other+":")
	m.block()
	m.emit(end + ":")
}

func (m *method) switchOn() {
	labels := make([]string, 2+m.IntN(3))
	for i := range labels {
		labels[i] = m.newLabel()
	}
	end, low := labels[len(labels)-1], pick(m.generator, []int{0, 0, 1, -3, 100, -1 << 31, 1<<31 - 16})
	m.expand(pick(m.generator, []string{"$I", "$I,bipush 7,iand", "$I,bipush 15,iand"}), 1)
	m.number(low)
	mnemonic, gap := "tableswitch", 1
	if m.oneIn(2) {
		mnemonic, gap = "lookupswitch", 4
	}
	words := []string{mnemonic, pick(m.generator, labels)}
	for key, last := low, low+m.IntN(16); key <= last; key += 1 + m.IntN(gap) {
		words = append(words, fmt.Sprint(key), pick(m.generator, labels))
	}
	m.size += 16 + 4*len(words)
	m.emit("iadd", strings.Join(words, " "))
	for _, label := range labels[:len(labels)-1] {
		m.emit(label + ":")
		if m.block(); !m.oneIn(3) {
			m.emit("goto " + end)
		}
	}
	m.emit(end + ":")
}

func (m *method) loop() {
	if m.loops >= maxNesting || m.inSubroutines > 0 && (m.inSubroutines > 1 || slices.Contains(m.visible, m.counters[maxNesting])) {
		return
	}
	trips := 1 + m.IntN(pick(m.generator, []int{4, 8, 8, 16}))
	if m.trips > 1 {
		trips = 1 + m.IntN(5)
	}
	m.count(trips, func() {
		switch m.IntN(3) {
		case 0:
			m.expand("$I,bipush 7,iand", 1)
		default:
			m.number(trips)
		}
	}, m.block)
}

// count writes a loop between about zero and what limit pushes, up or down, with its test at the top or the bottom.
func (m *method) count(trips int, limit, body func()) {
	level := m.loops
	if m.inSubroutines > 0 { // its callers may be in loops of their own
		level = maxNesting
	}
	counter, bound := m.counters[level], m.limits[level]
	head, test, end := m.newLabel(), m.newLabel(), m.newLabel()
	step, start := pick(m.generator, []int{1, 1, 1, 1, 1, -1, -1, 2, 3, -2}), pick(m.generator, []int{0, 0, 0, 1, 2})
	stays, leaves := "lt ", "ge "
	if limit(); step < 0 {
		stays, leaves = leaves, stays
		m.emit("iconst_1", "isub")
		m.number(start)
		m.emit("swap")
	} else {
		m.number(start)
	}
	m.emit(m.access("store", 'I', counter), m.access("store", 'I', bound))
	compare := func(jump string) {
		m.emit(m.access("load", 'I', counter), m.access("load", 'I', bound), "if_icmp"+jump)
	}
	form := m.IntN(5)
	if form == 0 {
		m.emit("goto " + test)
	}
	if m.emit(head + ":"); form > 1 {
		compare(leaves + end)
	}
	m.loops, m.trips, m.visible = m.loops+1, m.trips*trips, append(m.visible, counter)
	body()
	m.loops, m.trips, m.visible = m.loops-1, m.trips/trips, m.visible[:len(m.visible)-1]
	if m.emit(increment(counter, step), test+":"); form > 1 {
		m.emit("goto " + head)
	} else {
		compare(stays + head)
	}
	m.emit(end + ":")
}
