// Exceptions, locks and subroutines.

package raw

import (
	"fmt"
	"slices"
)

// handle starts a handler. It relies on no scratch slot, since the code that it covers may change them all.
func (m *method) handle(label string) {
	m.emit(label + ":")
	m.shape = shape{scratch: make([]kind, len(m.scratch))}
}

// dropException lets the checksum show that the handler ran, and mostly what it caught.
func (m *method) dropException() {
	if m.oneIn(2) {
		m.fold('O')
	} else {
		m.emit("pop")
		m.number(m.labels)
		m.fold('I')
	}
}

// try writes code that is likely to throw, and handlers for it.
func (m *method) try() {
	classes := []string{pick(m.generator, caught), pick(m.generator, caught)}
	m.cover(classes[:1+m.IntN(2)], func() {
		defer func(tame int) { m.tame = tame }(m.tame)
		m.tame = pick(m.generator, []int{2, m.tame})
		if m.block(); m.oneIn(3) {
			m.cuttable("", m.throw)
		}
	})
}

// cover gives what write emits a handler for each class, which goes on after it.
func (m *method) cover(classes []string, write func()) {
	from, to, end := m.newLabel(), m.newLabel(), m.newLabel()
	m.emit(from + ":")
	write()
	m.emit(to + ":")
	after := m.clone()
	for _, class := range classes {
		handler := m.newLabel()
		m.handlers = append(m.handlers, fmt.Sprint("catch ", from, " ", to, " ", handler, " ", class))
		m.cuttable("", func() {
			m.emit("goto " + end)
			m.handle(handler)
			m.dropException()
			m.assignOrEffect()
			m.conform(after)
		})
	}
	m.emit(end + ":")
}

// stray writes a handler that will cover any instructions at all: before it, after it, itself, or half of another's.
func (m *method) stray() {
	if m.nested {
		return
	}
	before, handler, spent, goesOn, end := m.clone(), m.newLabel(), m.newLabel(), m.newLabel(), m.newLabel()
	if m.oneIn(4) && !m.far { // it is also reached without a throw
		m.conform(shape{scratch: before.scratch})
		m.emit("getstatic Subject READY Ljava/lang/RuntimeException;")
	} else {
		m.emit("goto " + end)
	}
	m.handle(handler)
	m.spendFuel(spent)
	m.emit("goto "+goesOn, spent+":")
	m.goTo("bail")
	m.emit(goesOn + ":")
	m.dropException()
	m.conform(before)
	m.emit(end + ":")
	m.strays = append(m.strays, handler)
}

// coverWithStrays gives each stray handler ranges among the lines from first on.
func (m *method) coverWithStrays(first int) {
	for _, handler := range m.strays {
		for range 1 + m.IntN(2) {
			from := first + m.IntN(len(m.lines)-first)
			to := min(from+1+m.IntN(200), len(m.lines)-1)
			at := len(m.handlers)
			if m.unbalanced || !m.hasLocks {
				at = m.IntN(at + 1)
			}
			m.handlers = slices.Insert(m.handlers, at, fmt.Sprint("catch ", m.labelAt(from), " ", m.labelAt(to), " ", handler, " ", pick(m.generator, caught)))
		}
	}
}

// labelAt returns a label for the instruction on a line.
func (m *method) labelAt(line int) string {
	label := m.newLabel()
	m.bounds[line] = append(m.bounds[line], label+":")
	return label
}

func (m *method) throw() {
	m.seldom(func() {
		m.emit(pick(m.generator, [][]string{
			{"getstatic Subject READY Ljava/lang/RuntimeException;"}, {"getstatic Subject READY Ljava/lang/RuntimeException;"}, {"aconst_null"},
			{"new java/lang/ArithmeticException", "dup", "invokespecial java/lang/ArithmeticException <init> ()V"},
		})...)
		m.emit("athrow")
	})
}

func (m *method) mayLock() bool { return m.locked < maxNesting && m.inSubroutines == 0 }

func (m *method) lock() {
	if m.mayLock() {
		m.expression(pick(m.generator, []kind("PPPi")), m.IntN(3))
		m.synchronize()
	}
}

// synchronize locks the object on top of the stack for a block.
func (m *method) synchronize() {
	slot, from, to, handler, end := m.locks[m.locked], m.newLabel(), m.newLabel(), m.newLabel(), m.newLabel()
	m.emit("dup", m.access("store", 'O', slot), "monitorenter", from+":")
	m.locked, m.hasLocks = m.locked+1, true
	if m.unbalanced {
		m.block()
	} else {
		m.within(m.block)
	}
	m.locked--
	m.emit(m.access("load", 'O', slot), "monitorexit", to+":")
	if !m.unbalanced || m.oneIn(2) {
		m.emit("goto "+end, handler+":", m.access("load", 'O', slot), "monitorexit", "athrow", end+":")
		m.handlers = append(m.handlers, fmt.Sprint("catch ", from, " ", to, " ", handler))
	}
}

// subroutine writes one, after code that calls it. It leaves the scratch slots alone, so each caller keeps its own kinds in them.
func (m *method) subroutine() {
	if m.inSubroutines >= maxNesting || m.far {
		return
	}
	before, end := m.clone(), m.newLabel()
	entry := place{m.newLabel(), shape{stack: before.clone().stack}}
	m.subroutines = append(m.subroutines, entry)
	m.callSubroutine()
	m.block()
	m.callSubroutine()
	m.subroutines = m.subroutines[:len(m.subroutines)-1]
	m.conform(before)

	slot := m.returns[m.inSubroutines]
	m.emit("goto "+end, entry.label+":")
	if m.oneIn(4) {
		m.emit("iconst_0", "swap", m.access("store", 'O', slot), "pop")
	} else {
		m.emit(m.access("store", 'O', slot))
	}

	m.shape, m.inSubroutines = entry.clone(), m.inSubroutines+1
	m.within(m.block)
	m.shape, m.inSubroutines = before, m.inSubroutines-1
	m.emit(map[bool]string{true: "wide "}[slot > 255]+fmt.Sprint("ret ", slot), end+":")
}

func (m *method) callSubroutine() {
	if len(m.subroutines) > 0 {
		entry := m.subroutines[len(m.subroutines)-1]
		m.conform(shape{entry.stack, m.scratch})
		m.emit(pick(m.generator, []string{"jsr ", "jsr ", "jsr_w "}) + entry.label)
	}
}
