// A method: its slots, what they hold at each point, and the code that makes any point fit any other.

package raw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A variable is a slot that holds one kind from the prologue on, so a handler may cover any code and still read it.
type variable struct {
	kind kind
	slot int
}

// A shape is what else a frame holds. A scratch slot has any kind in turn, or zero if it may not be read.
type shape struct {
	stack, scratch []kind
}

func (s shape) clone() shape { return shape{slices.Clone(s.stack), slices.Clone(s.scratch)} }

const (
	scratchSlots = 5
	maxNesting   = 2 // of loops, of locks and of subroutines
)

type method struct {
	*generator
	*body
	shape
	*region
	signature signature
	variables []variable
	// The slots with one purpose. Fuel pays for each way back but that of a counted loop, so every program ends.
	call, checksum, fuel, firstScratch int
	counters, limits, locks, returns   [maxNesting + 1]int

	loops, locked, inSubroutines, nesting int
	visible                               []int // the counters of the loops around
	operands                              int   // slots taken by unfinished expressions, at most
	lane                                  *kernel
	labels, size, room                    int
	trips, cost                           int  // how often this point runs in a call; the sum of that over all
	far                                   bool // a jump may need four bytes
	hasLocks                              bool
	handlers, strays                      []string
}

// method adds one of about the size to the program, and returns its cost.
func (g *generator) method(s signature, size int, overrides bool) int {
	m := &method{generator: g, signature: s, region: &region{}, trips: 1, far: size >= hugeSize}
	m.body = &body{header: strings.TrimSpace(s.modifiers + " " + s.name + " " + s.descriptor()), overrides: overrides, bounds: map[int][]string{}}
	m.prologue(size)
	m.emit("begin:")
	first := len(m.lines)
	resumes := m.far || size > 200 && m.oneIn(2) // or else one statement that always throws would hide all the rest
	sparse := m.far && !m.oneIn(12)              // optimizing all of a huge method, again after each surprise, takes seconds
	for end := m.size + size; m.size < end; {
		m.room = min(end, m.size+600) // which keeps the short branches of one statement in range
		switch {
		case sparse && !m.oneIn(16):
			here, skip := m.clone(), m.newLabel()
			m.emit(m.access("load", 'I', m.call), "ifge "+skip)
			m.stretch()
			m.conform(here)
			m.emit(skip + ":")
		case resumes:
			m.stretch()
		default:
			m.statement()
		}
	}
	m.placePending()
	m.conform(shape{scratch: make([]kind, scratchSlots)})
	m.coverWithStrays(first)
	m.epilogue(size)
	for _, h := range m.handlers {
		m.optional(h)
	}
	m.body.stack += 8
	g.program.methods = append(g.program.methods, m.body)
	return m.cost
}

// stretch writes a few statements, and a handler for whatever they throw.
func (m *method) stretch() {
	m.cover([]string{""}, func() {
		for end := m.size + 100; m.size < end; {
			m.statement()
		}
	})
}

func (m *method) newSlot(k kind) int {
	m.locals += width(k)
	return m.locals - width(k)
}

func (m *method) prologue(size int) {
	declare := func(k kind) { m.variables = append(m.variables, variable{k, m.newSlot(k)}) }
	if !m.signature.static {
		declare('P')
	}
	m.call = m.newSlot('I')
	for _, k := range []kind(m.signature.params) {
		declare(k)
	}
	if m.oneIn(60) {
		m.locals = 245 // so that some slots need wide
	}
	m.checksum, m.fuel = m.newSlot('J'), m.newSlot('I')
	m.emit("lconst_1", m.access("store", 'J', m.checksum))
	m.optional(fmt.Sprint("bipush ", 2+m.IntN(20)), m.access("store", 'I', m.fuel))
	for i := range m.counters {
		m.counters[i], m.limits[i], m.locks[i], m.returns[i] = m.newSlot('I'), m.newSlot('I'), m.newSlot('O'), m.newSlot('O')
		if size > 0 && i < maxNesting { // a jump may enter a loop past the code that sets them
			m.optional("iconst_0", "dup", m.access("store", 'I', m.counters[i]), m.access("store", 'I', m.limits[i]))
		}
		if m.unbalanced {
			m.optional("aconst_null", m.access("store", 'O', m.locks[i]))
		}
	}
	for range m.IntN(2 + min(size/16, pick(m.generator, []int{6, 6, 24}))) {
		k := pick(m.generator, m.kinds)
		m.cuttable("", func() {
			m.expression(k, 0)
			declare(k)
			m.emit(m.access("store", k, m.locals-width(k)))
		})
	}
	m.firstScratch, m.scratch = m.locals, make([]kind, scratchSlots)
	m.locals += scratchSlots
}

// epilogue returns a checksum of most of the variables. The rest die where they were last used.
func (m *method) epilogue(size int) {
	if len(m.strays) > 0 || size > 20 && !m.oneIn(4) {
		m.cuttable("", func() {
			m.emit("goto end", "bail:")
			m.fold('O')
		})
		m.handlers = append(m.handlers, "catch begin bail bail")
	}
	m.emit("end:")
	for _, v := range m.variables {
		if !m.oneIn(4) && (!isReference(v.kind) || m.oneIn(2)) {
			m.cuttable("", func() {
				m.emit(m.access("load", v.kind, v.slot))
				m.fold(v.kind)
			})
		}
	}
	m.leave()
}

// leave returns, whatever is on the stack.
func (m *method) leave() {
	k := kindOf(m.signature.result)
	m.emit(m.access("load", 'J', m.checksum))
	switch k {
	case 'J':
	case 'I':
		m.emit("dup2", "bipush 32", "lushr", "lxor", "l2i")
	default:
		m.emit("getstatic Subject trace J", "ladd", "putstatic Subject trace J")
		if k == 0 {
			m.emit("return")
			return
		}
		m.expression(k, 0)
	}
	m.emit(prefix(k) + "return")
}

func (m *method) emit(lines ...string) {
	for _, line := range lines {
		if !isLabel(line) {
			m.size, m.cost = m.size+1, m.cost+m.trips
		}
		if strings.HasPrefix(line, "wide") {
			m.size += 4
		} else if strings.Contains(line, " ") {
			m.size += 2
		}
	}
	m.lines = append(m.lines, lines...)
	m.body.stack = max(m.body.stack, 2*len(m.shape.stack)+m.operands)
}

func (m *method) newLabel() string {
	m.labels++
	return "L" + strconv.Itoa(m.labels)
}

// access returns a load or a store.
func (m *method) access(verb string, k kind, slot int) string {
	switch text := prefix(k) + verb; {
	case slot > 255 || m.oneIn(100):
		return "wide " + text + " " + strconv.Itoa(slot)
	case slot < 4:
		return text + "_" + strconv.Itoa(slot)
	default:
		return text + " " + strconv.Itoa(slot)
	}
}

func increment(slot, by int) string {
	if slot > 255 || by != int(int8(by)) {
		return fmt.Sprintf("wide iinc %d %d", slot, by)
	}
	return fmt.Sprintf("iinc %d %d", slot, by)
}

// slotsOf returns the slots that hold k here.
func (m *method) slotsOf(k kind) (slots []int) {
	for _, v := range m.variables {
		if v.kind == k {
			slots = append(slots, v.slot)
		}
	}
	for i, held := range m.scratch {
		if held == k {
			slots = append(slots, m.firstScratch+i)
		}
	}
	return slots
}

// storeScratch also forgets whatever the value overlaps.
func (m *method) storeScratch(k kind, i int) {
	m.emit(m.access("store", k, m.firstScratch+i))
	if i > 0 && width(m.scratch[i-1]) == 2 {
		m.scratch[i-1] = 0
	}
	m.scratch[i+width(k)-1] = 0
	m.scratch[i] = k
}

// store moves a value into a slot that holds its kind, or else into the checksum.
func (m *method) store(k kind) {
	if slots := m.slotsOf(k); len(slots) > 0 {
		m.emit(m.access("store", k, pick(m.generator, slots)))
	} else {
		m.fold(k)
	}
}

// fold moves a value into the checksum. It cannot throw.
func (m *method) fold(k kind) {
	m.cuttable(map[int]string{1: "pop", 2: "pop2"}[width(k)], func() {
		m.toLong(k)
		m.emit(m.access("load", 'J', m.checksum), "ldc2_w 31", "lmul", "ladd", m.access("store", 'J', m.checksum))
	})
}

func (m *method) toLong(k kind) {
	switch k {
	case 'J':
	case 'I':
		m.emit("i2l")
	case 'F':
		m.emit(floatBits, "i2l")
	case 'D':
		m.emit(doubleBits)
	case 'P': // which does not let it escape
		m.expand("dup,ifnonnull @a,pop,iconst_0,goto @b,@a:,getfield Subject i I,@b:,i2l", 0)
	default:
		m.emit(digest, "i2l")
	}
}

func (m *method) pop() kind {
	stack := m.shape.stack
	m.shape.stack = stack[:len(stack)-1]
	return stack[len(stack)-1]
}

func (m *method) push(k kind) { m.shape.stack = append(m.shape.stack, k) }

// fits reports whether a jump from here needs no code to arrive with the shape.
func (m *method) fits(to shape) bool {
	for i, k := range to.scratch {
		if k != 0 && m.scratch[i] != k {
			return false
		}
	}
	return slices.Equal(m.shape.stack, to.stack)
}

// conform gives the frame a shape, with code that cannot throw.
func (m *method) conform(to shape) {
	for len(m.shape.stack) > len(to.stack) || !slices.Equal(m.shape.stack, to.stack[:len(m.shape.stack)]) {
		m.store(m.pop())
	}
	for _, k := range to.stack[len(m.shape.stack):] {
		m.expression(k, 0)
		m.push(k)
	}
	for i, k := range to.scratch {
		if k != 0 && m.scratch[i] != k {
			m.cuttable("", func() {
				m.expression(k, 0)
				m.storeScratch(k, i)
			})
		}
	}
	m.shape = to.clone()
}
