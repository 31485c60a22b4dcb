// Expressions and conditions, from the templates of the grammar.

package raw

import (
	"fmt"
	"strings"
)

// calls is how many Subject.java makes.
const calls = 64

// maxCost bounds, roughly, the instructions that one statement runs in a call.
const maxCost = 1500

// expression pushes a value. At depth 0 it cannot throw.
func (m *method) expression(k kind, depth int) {
	m.cuttable(simplest(k), func() {
		switch {
		case m.lane != nil:
			m.laneExpression(k, depth)
		case depth <= 0 || m.oneIn(5) || isReference(k) && m.oneIn(2):
			m.leaf(k)
		case m.oneIn(6) && m.invoke(k, depth):
		default:
			m.expand(pick(m.generator, m.expressions[k]), depth-1)
		}
	})
}

// simplest returns one instruction that pushes a k.
func simplest(k kind) string {
	switch {
	case !isReference(k):
		return prefix(k) + "const_1"
	case k == 'P' || k == 'O':
		return "getstatic % shared L%;"
	}
	return "getstatic Subject " + string(k) + "s " + descriptors[k]
}

func (m *method) leaf(k kind) {
	switch slots := m.slotsOf(k); {
	case k == 'I' && len(m.visible) > 0 && m.oneIn(3):
		m.emit(m.access("load", k, pick(m.generator, m.visible)))
	case len(slots) > 0 && !m.oneIn(8):
		m.emit(m.access("load", k, pick(m.generator, slots)))
	case isReference(k):
		m.emit(simplest(k))
	case m.oneIn(2):
		m.constant(k)
	default:
		m.emit(m.access("load", 'I', m.call))
		if k != 'I' {
			m.emit("i2" + prefix(k))
		}
	}
}

func (m *method) whole() int64 {
	switch m.IntN(8) {
	case 0:
		return int64(m.Uint64()) >> m.IntN(64)
	case 1:
		return pick(m.generator, []int64{1, -1})<<m.IntN(64) - m.Int64N(2)
	case 2, 3, 4:
		return pick(m.generator, wholeEdges)
	}
	return m.Int64N(40) - 8
}

func (m *method) constant(k kind) {
	switch k {
	case 'I':
		m.number(int(int32(m.whole())))
	case 'J':
		m.emit(fmt.Sprint("ldc2_w ", m.whole()))
	case 'F':
		m.emit("ldc_w float " + pick(m.generator, realEdges))
	default:
		m.emit("ldc2_w double " + pick(m.generator, realEdges))
	}
}

func (m *method) number(n int) {
	switch {
	case n >= 0 && n <= 5:
		m.emit(fmt.Sprint("iconst_", n))
	case n == int(int8(n)):
		m.emit(fmt.Sprint("bipush ", n))
	case n == int(int16(n)):
		m.emit(fmt.Sprint("sipush ", n))
	default:
		m.emit(fmt.Sprint("ldc_w ", n))
	}
}

// expand writes a template, with expressions of the depth.
func (m *method) expand(template string, depth int) {
	if strings.Contains(template, "@") || strings.HasPrefix(template, "late,") {
		template = strings.ReplaceAll(strings.Replace(template, "late,", "late @a,", 1), "@", m.newLabel())
	}
	defer func(before int) { m.operands = before }(m.operands)
	for part := range strings.SplitSeq(template, ",") {
		switch part[0] {
		case '$':
			m.expression(part[1], depth)
		case '=':
			m.constant(part[1])
		case '&':
			m.number(1<<pick(m.generator, []int{1, 4, 5, 5, 6, 8, 16}) - 1)
		case '#':
			m.index(depth)
		case '/':
			m.divisor(part[1], depth)
		case '?':
			m.branch(part[1:], depth)
		case '>':
			m.store(part[1])
		case '!':
			if !m.oneIn(m.tame) {
				m.expand("dup,ifnonnull @a,pop,$"+part[1:]+",@a:", 0)
			}
		case '+':
			if slots := m.slotsOf('I'); len(slots) > 0 {
				m.emit(increment(pick(m.generator, slots), int(int16(m.whole()))))
			}
		default:
			if label, is := strings.CutPrefix(part, "late "); is {
				m.branchLate(label)
			} else {
				m.emit(part)
			}
		}
		m.operands += 2
	}
}

func (m *method) index(depth int) {
	switch {
	case m.oneIn(m.tame):
		m.expression('I', depth)
	case len(m.visible) > 0 && !m.oneIn(3):
		m.emit(m.access("load", 'I', pick(m.generator, m.visible)))
		if m.oneIn(3) {
			m.number(m.IntN(4) - m.IntN(10)/9)
			m.emit("iadd")
		}
	case m.oneIn(2):
		m.number(m.IntN(pick(m.generator, []int{2, 8})))
	default:
		m.expand(pick(m.generator, []string{"$I,bipush 7,iand", "$I,bipush 29,iushr"}), depth)
	}
}

func (m *method) divisor(k kind, depth int) {
	if m.oneIn(2) {
		m.constant(k)
	} else if m.expression(k, depth); !m.oneIn(m.tame) {
		m.emit(prefix(k)+"const_1", prefix(k)+"or")
	}
}

// branch may go to the label, and leaves the frame as it was.
func (m *method) branch(label string, depth int) {
	switch m.IntN(10) {
	case 0:
		m.branchLate(label)
	case 1: // the same in all the trips of a call
		m.emit(m.access("load", 'I', m.call), fmt.Sprint("iconst_", 1+m.IntN(3)), "iand", "ifeq "+label)
	default:
		m.expand(strings.Replace(pick(m.generator, tests), "~", pick(m.generator, comparisons), 1)+" "+label, depth)
	}
}

// branchLate is first taken in a call that is drawn at random, and perhaps in a later trip of a loop. Optimized code deoptimizes there.
func (m *method) branchLate(label string) {
	m.emit(m.access("load", 'I', m.call))
	if len(m.visible) > 0 && m.oneIn(2) {
		m.emit(m.access("load", 'I', pick(m.generator, m.visible)), "iadd")
	}
	m.number(calls/4 + m.IntN(calls*3/4))
	m.emit(pick(m.generator, []string{"if_icmpeq ", "if_icmpge ", "if_icmpge "}) + label)
}

// invoke calls a helper that returns k, if there is one that is cheap enough.
func (m *method) invoke(k kind, depth int) bool {
	for _, i := range m.Perm(len(m.helpers)) {
		if s := m.helpers[i]; kindOf(s.result) == k && s.cost*m.trips <= maxCost {
			template, verb := "$P,", pick(m.generator, []string{"invokevirtual", "invokevirtual", "invokespecial"})
			if m.overrides { // where the verifier would want a receiver of the subclass
				verb = "invokevirtual"
			}
			if s.static {
				template, verb = "", "invokestatic"
			}
			template += m.access("load", 'I', m.call)
			for _, param := range s.params {
				template += ",$" + string(param)
			}
			m.expand(template+","+verb+" % "+s.name+" "+s.descriptor(), min(depth-1, 4/(1+len(s.params))))
			m.cost += s.cost * m.trips
			return true
		}
	}
	return false
}
