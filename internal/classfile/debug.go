// The tables that javac writes for debuggers (JVMS 4.7.12 and 4.7.13).

package classfile

import "iter"

// tables yields each entry of every table of that name, of which a method may have several.
func (c *Code) tables(name string, entrySize int) iter.Seq[reader] {
	return func(yield func(reader) bool) {
		for found, r := range c.Attributes.entries() {
			if c.Attributes.pool.Utf8(found) != name {
				continue
			}
			for range r.count(entrySize) {
				if !yield(reader{data: r.bytes(entrySize)}) {
					return
				}
			}
		}
	}
}

// Lines yields where the code of each source line starts, and that line, in no particular order.
func (c *Code) Lines() iter.Seq2[int, int] {
	return func(yield func(bci, line int) bool) {
		for r := range c.tables("LineNumberTable", 4) {
			if !yield(int(r.u2()), int(r.u2())) {
				return
			}
		}
	}
}

// A LocalVariable is a variable of the source, which has its slot in the range [Start, End) of the bytecode.
type LocalVariable struct {
	Start, End       int
	Name, Descriptor string
	Slot             int
}

// LocalVariables yields the variables of a method that was compiled with -g.
func (c *Code) LocalVariables() iter.Seq[LocalVariable] {
	return func(yield func(LocalVariable) bool) {
		pool := c.Attributes.pool
		for r := range c.tables("LocalVariableTable", 10) {
			start := int(r.u2())
			if !yield(LocalVariable{start, start + int(r.u2()), pool.Utf8(r.index()), pool.Utf8(r.index()), int(r.u2())}) {
				return
			}
		}
	}
}
