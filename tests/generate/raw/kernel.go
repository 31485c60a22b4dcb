// Loops over arrays, of the sort that the vectorizer takes.

package raw

import "strings"

// A kernel is the loop being written.
type kernel struct {
	arrays []kind // all with the same kind of element
	offset int    // the most that is added to an index
}

func (m *method) arrayLoop() {
	if m.trips > 4 || m.loops >= maxNesting || m.inSubroutines > 0 {
		return
	}
	lane := &kernel{arrays: []kind(pick(m.generator, []string{"i", "i", "b", "c", "s", "ib", "isc", "j", "f", "d"})), offset: m.IntN(3)}
	k := elements[lane.arrays[0]].kind
	reduces := m.oneIn(2)
	if reduces { // into a value that stays on the stack
		m.expression(k, 0)
		m.push(k)
	}
	m.count(40, func() {
		m.leaf(lane.arrays[0])
		m.emit("arraylength")
		m.number(lane.offset)
		if m.emit("isub"); m.oneIn(3) { // the last calls go one element too far
			m.emit(m.access("load", 'I', m.call), "bipush 56", "idiv", "iadd")
		}
	}, func() {
		m.lane = lane
		if reduces {
			m.cuttable("", func() {
				reductions := map[kind]string{'I': "add add xor or min max", 'J': "add xor and max", 'F': "add min max", 'D': "add min max"}
				m.expression(k, m.IntN(3))
				m.combine(k, pick(m.generator, strings.Fields(reductions[k])))
			})
		}
		for n := m.IntN(2); n > 0 || !reduces && n == 0; n-- {
			m.cuttable("", func() { m.laneStore(k) })
		}
		m.lane = nil
	})
	if reduces {
		m.fold(m.pop())
	}
}

func (m *method) combine(k kind, operation string) {
	if d := descriptors[k]; operation == "min" || operation == "max" {
		m.emit(math + operation + " (" + d + d + ")" + d)
	} else {
		m.emit(prefix(k) + operation)
	}
}

func (m *method) laneStore(k kind) {
	skip := m.newLabel()
	if m.oneIn(4) {
		compare := map[kind]string{'I': "if_icmp", 'J': "lcmp,if", 'F': "fcmpl,if", 'D': "dcmpg,if"}[k]
		m.expand("$"+string(k)+",$"+string(k)+","+compare+pick(m.generator, comparisons)+" "+skip, 0)
	}
	array := m.element()
	m.operands += 2
	m.expression(k, m.depth())
	m.operands -= 2
	m.emit(elements[array].prefix+"astore", skip+":")
}

// element pushes an array and an index.
func (m *method) element() kind {
	array := pick(m.generator, m.lane.arrays)
	if array == 'i' && m.oneIn(3) {
		m.emit("getstatic Subject is2 [I")
	} else {
		m.leaf(array)
	}
	m.emit(m.access("load", 'I', m.visible[len(m.visible)-1]))
	if offset := m.IntN(m.lane.offset + 1); offset > 0 {
		m.number(offset)
		m.emit("iadd")
	}
	return array
}

func (m *method) laneExpression(k kind, depth int) {
	switch {
	case depth > 0 && k == 'I' && m.oneIn(5): // lanes of several widths
		m.expand("$I,"+pick(m.generator, []string{"i2b", "i2c", "i2s", "&,iand"}), depth-1)
	case depth > 0 && !m.oneIn(4):
		m.expand("$"+string(k)+","+pick(m.generator, operators[k]), depth-1)
	case k == elements[m.lane.arrays[0]].kind && !m.oneIn(4):
		m.emit(elements[m.element()].prefix + "aload")
	default:
		m.leaf(k)
	}
}
