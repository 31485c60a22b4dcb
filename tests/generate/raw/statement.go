// Statements that stay on one path. They may leave values on the stack, and give a scratch slot another kind.

package raw

import (
	"fmt"
	"slices"
	"strings"
)

type statement struct {
	weight int
	write  func(*method)
}

func statements() []statement {
	return []statement{
		{4, (*method).assign}, {4, (*method).effect}, {2, (*method).observe}, {2, (*method).callHelper}, {2, (*method).reuseSlot},
		{3, (*method).keep}, {3, (*method).operate}, {4, (*method).shuffle}, {1, (*method).consume}, {1, (*method).rotate},
		{1, (*method).overwrite}, {1, (*method).neighbours}, {1, (*method).temporary},
		{3, (*method).choose}, {1, (*method).switchOn}, {4, (*method).loop}, {1, (*method).arrayLoop}, {1, (*method).web},
		{2, (*method).mark}, {2, (*method).jump}, {1, (*method).quit},
		{2, (*method).try}, {1, (*method).stray}, {1, (*method).throw}, {1, (*method).lock}, {1, (*method).subroutine}, {1, (*method).callSubroutine},
	}
}

const maxKept = 6 // values on the stack between statements

func (m *method) statement() { m.cuttable("", func() { pick(m.generator, m.statements)(m) }) }

// block writes some statements, and leaves the shape as it found it.
func (m *method) block() {
	m.cuttable("", func() {
		before := m.clone()
		m.nesting++
		m.assignOrEffect()
		for n := m.IntN(5); n > 0 && m.size < m.room && m.nesting < 5; n-- {
			m.statement()
		}
		m.nesting--
		m.conform(before)
	})
}

func (m *method) assignOrEffect() {
	m.cuttable("", func() { pick(m.generator, []func(){m.assign, m.effect, m.operate, func() {}})() })
}

func (m *method) depth() int { return 1 + m.IntN(3) }

func (m *method) anyValue() kind {
	k := pick(m.generator, m.kinds)
	m.expression(k, m.depth())
	return k
}

func (m *method) assign() { m.store(m.anyValue()) }

func (m *method) observe() { m.fold(m.anyValue()) }

func (m *method) effect() { m.expand(pick(m.generator, m.effects), m.depth()-1) }

func (m *method) callHelper() {
	if len(m.helpers) == 0 {
		return
	}
	if k := kindOf(pick(m.generator, m.helpers).result); m.invoke(k, 2) && k != 0 {
		m.store(k)
	}
}

func (m *method) reuseSlot() {
	if len(m.scratch) > 0 {
		k := m.anyValue()
		m.storeScratch(k, m.IntN(len(m.scratch)+1-width(k)))
	}
}

// overwrite loads a scratch slot, and before the value is used stores another of any kind that overlaps it.
func (m *method) overwrite() {
	if len(m.scratch) == 0 {
		return
	}
	k, i := m.anyValue(), 1+m.IntN(len(m.scratch)-3)
	m.storeScratch(k, i)
	m.emit(m.access("load", k, m.firstScratch+i))
	m.push(k)
	other := m.anyValue()
	m.storeScratch(other, i+1-width(other)+m.IntN(width(k)+width(other)-1))
	m.fold(m.pop())
}

// keep leaves a value on the stack. Half are just a slot's, which may change before the value is used.
func (m *method) keep() {
	if len(m.shape.stack) < maxKept {
		k := pick(m.generator, m.kinds)
		m.expression(k, m.IntN(2)*m.depth())
		m.push(k)
	}
}

func (m *method) consume() {
	if len(m.shape.stack) > 0 {
		m.store(m.pop())
	}
}

// operate changes the value on top of the stack.
func (m *method) operate() {
	if n := len(m.shape.stack); n > 0 && !isReference(m.shape.stack[n-1]) {
		m.expand(pick(m.generator, operators[m.shape.stack[n-1]]), m.IntN(2))
	}
}

// rotate passes the values of variables round, which in a loop makes a cycle of phis.
func (m *method) rotate() {
	k := pick(m.generator, m.kinds)
	slots := m.slotsOf(k)
	m.Shuffle(len(slots), func(i, j int) { slots[i], slots[j] = slots[j], slots[i] })
	slots = slots[:min(len(slots), 2+m.IntN(3))]
	m.operands += 2 * len(slots)
	for _, slot := range slots {
		m.emit(m.access("load", k, slot))
	}
	for i := range slots {
		m.emit(m.access("store", k, slots[(2*len(slots)-2-i)%len(slots)]))
	}
	m.operands -= 2 * len(slots)
}

// neighbours reads elements that lie side by side, at an index that late calls bring up to an end of the array and past it.
func (m *method) neighbours() {
	array := pick(m.generator, []kind("iibcjd"))
	element, fromEnd := elements[array], m.oneIn(2)
	m.leaf(array)
	if fromEnd {
		m.emit("dup", "arraylength")
	}
	m.emit(m.access("load", 'I', m.call), "iconst_3", "ishr", fmt.Sprint("bipush ", 6+m.IntN(4)))
	if fromEnd {
		m.emit("isub", "iadd")
	} else {
		m.emit("swap", "isub")
	}
	m.operands += 4
	for _, offset := range m.Perm(4)[:2+m.IntN(3)] {
		m.emit("dup2", fmt.Sprint("bipush ", offset-2), "iadd", element.prefix+"aload")
		m.store(element.kind)
	}
	m.operands -= 4
	m.emit("pop2")
}

// temporary keeps a new object, perhaps locked, through a block, and then reads it. Deoptimization may have to make it.
func (m *method) temporary() {
	field := pick(m.generator, []string{"z Z", "b B", "c C", "s S", "i I", "j J", "j J", "f F", "d D", "o " + object})
	_, descriptor, _ := strings.Cut(field, " ")
	k := kindOf(descriptor)
	m.expand("new %,dup,$I,invokespecial % <init> (I)V,dup,$"+string(k)+",putfield Subject "+field, 1)
	if m.push('P'); m.oneIn(3) && m.mayLock() {
		m.emit("dup")
		m.synchronize()
	} else {
		m.block()
	}
	m.pop()
	m.emit("getfield Subject " + field)
	m.fold(k)
}

// A shuffle takes so many slots from the top. It may put them back above, and beneath so many more.
type shuffle struct {
	mnemonic    string
	takes, past int
	above       bool
	beneath     bool
}

var shuffles = []shuffle{
	{"pop", 1, 0, false, false}, {"pop2", 2, 0, false, false}, {"swap", 1, 1, false, true},
	{"dup", 1, 0, true, true}, {"dup_x1", 1, 1, true, true}, {"dup_x2", 1, 2, true, true},
	{"dup2", 2, 0, true, true}, {"dup2_x1", 2, 1, true, true}, {"dup2_x2", 2, 2, true, true},
}

// split parts a stack beneath so many slots, unless that would cut a value in two.
func split(stack []kind, slots int) (rest, top []kind, ok bool) {
	at := len(stack)
	for ; slots > 0 && at > 0; slots -= width(stack[at]) {
		at--
	}
	return stack[:at], stack[at:], slots == 0
}

func (m *method) shuffle() {
	for len(m.shape.stack) < 1+m.IntN(4) {
		m.keep()
	}
	for range 4 {
		s := pick(m.generator, shuffles)
		rest, taken, whole := split(m.shape.stack, s.takes)
		rest, passed, alsoWhole := split(rest, s.past)
		if !whole || !alsoWhole || s.above && len(m.shape.stack) > maxKept {
			continue
		}
		copied := map[bool][]kind{true: taken}
		m.shape.stack = slices.Concat(rest, copied[s.beneath], passed, copied[s.above])
		m.emit(s.mnemonic)
	}
}
