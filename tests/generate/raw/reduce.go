// Making a failing program smaller.

package raw

import (
	"cmp"
	"slices"
	"strings"
)

// A cut replaces the instructions on some lines. Their labels stay, since other lines may name them.
// What is left need not pass the verifier.
type cut struct {
	from, to    int
	replacement string
}

// cuttable notes that what write emits may be replaced.
func (m *method) cuttable(replacement string, write func()) {
	from := len(m.lines)
	if write(); len(m.lines) > from {
		m.cuts = append(m.cuts, cut{from, len(m.lines), replacement})
	}
}

func (m *method) optional(lines ...string) { m.cuttable("", func() { m.emit(lines...) }) }

func instructions(lines []string) (count int) {
	for _, line := range lines {
		if line != "" && !isLabel(line) {
			count++
		}
	}
	return count
}

// Size counts the instructions and handlers.
func (p *Program) Size() (size int) {
	for _, b := range p.methods {
		size += instructions(b.lines)
	}
	return size
}

// Reduce makes every cut after which p still fails, the largest first.
func (p *Program) Reduce(fails func() bool) {
	for size := p.Size() + 1; p.Size() < size; {
		size = p.Size()
		for i, b := range slices.Backward(p.methods) {
			all := p.methods
			if p.methods = slices.Delete(slices.Clone(all), i, i+1); len(b.cuts) > 0 && fails() {
				continue
			}
			p.methods = all
			slices.SortStableFunc(b.cuts, func(x, y cut) int { return cmp.Compare(y.to-y.from, x.to-x.from) })
			for _, c := range b.cuts {
				b.try(c, fails)
			}
			b.tidy(fails)
		}
	}
}

func (b *body) try(c cut, fails func() bool) {
	lines := b.lines[c.from:c.to]
	if instructions(lines) <= instructions([]string{c.replacement}) {
		return
	}
	before, replacement := slices.Clone(lines), c.replacement
	for i, line := range lines {
		if !isLabel(line) {
			lines[i], replacement = replacement, ""
		}
	}
	if !fails() {
		copy(lines, before)
	}
}

// tidy cuts the code that nothing leads to, the jumps to the next instruction, and the values that are pushed only to be dropped.
func (b *body) tidy(fails func() bool) {
	named := strings.Fields(b.text())
	isTarget := func(line string) bool { return isLabel(line) && slices.Contains(named, line[:len(line)-1]) }
	for i, line := range b.lines {
		mnemonic, operand, _ := strings.Cut(line, " ")
		rest := b.lines[i+1:]
		next := slices.IndexFunc(rest, func(line string) bool { return line != "" && !isLabel(line) })
		switch {
		case next < 0:
		case strings.HasPrefix(mnemonic, "goto") && slices.Contains(rest[:next], operand+":"):
			b.try(cut{from: i, to: i + 1}, fails)
		case strings.HasPrefix(mnemonic, "goto"), strings.HasSuffix(mnemonic, "return"), mnemonic == "athrow":
			b.try(cut{from: i + 1, to: i + 1 + max(slices.IndexFunc(rest, isTarget), 0)}, fails)
		case strings.HasPrefix(rest[next], "pop") && line != "" && !isLabel(line):
			b.try(cut{from: i, to: i + next + 2}, fails)
		}
	}
}
