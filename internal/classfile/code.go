// The Code attribute (JVMS 4.7.3) and its line numbers.

package classfile

// Code is the body of a method.
type Code struct {
	MaxStack, MaxLocals int
	Bytes               []byte
	Handlers            []Handler
	Attributes          Attributes
}

// Handler is an entry of an exception table. It covers the range [Start, End).
type Handler struct {
	Start, End, Target uint16
	CatchType          Index // 0 catches everything
}

// Code returns the body of a method that is neither abstract nor native.
func (m *Member) Code() (Code, bool) {
	r, ok := m.Attributes().open("Code")
	if !ok {
		return Code{}, false
	}
	return r.code(m.pool), true
}

func (r *reader) code(pool *Pool) Code {
	c := Code{MaxStack: int(r.u2()), MaxLocals: int(r.u2()), Bytes: r.bytes(int(r.u4()))}
	c.Handlers = make([]Handler, r.count(8))
	for i := range c.Handlers {
		c.Handlers[i] = Handler{r.u2(), r.u2(), r.u2(), r.index()}
	}
	c.Attributes = r.attributes(pool)
	return c
}

// Line returns the source line of the instruction at bci, or -1 if it is unknown.
func (c *Code) Line(bci int) int {
	// There may be several tables, in any order. Among equal starts HotSpot takes the first
	// for an exact match and the last otherwise.
	line, nearest := -1, 0
	for start, number := range c.Lines() {
		if start == bci {
			return number
		}
		if nearest <= start && start < bci {
			line, nearest = number, start
		}
	}
	return line
}
