// Superinstructions. The interpreter pays more to dispatch an instruction than to run it, so
// for the sequences that Java is full of, the first instruction tells it to run them all at once.
// The others stay as they are, for jumps into the sequence and for every reader but the interpreter.

package regcode

// The values of Instr.Run that stand for a sequence. Each name lists its instructions.
const (
	Move32Move32 = OpCount + iota
	Move32Call
	Move32CallOn
	Move32CallCached
	Move32AddIK
	AddIKCall
	AddIKLoad32
	AddIKLoad64
	AddIAddI
	AddIReturn32
	MulJKAddJK
	Const64MulD
	MulDMulD
	MulDAddD
	MulDSubD
	GetField32GetField32
	GetField32Load32
	GetField32Return32
	GetField64MulD
	Load32Load32
	Load32Load64
	LengthIfLeI

	// The end of a counted loop runs on into the test at its head.
	AddIKLoop
	AddIKLoopIfLeI
	AddIKLoopIfGeIK
	AddIKLoopLengthIfLeI
)

var pairs = [...]struct{ first, second, fused Op }{
	{Move32, Move32, Move32Move32}, {Move32, Call, Move32Call}, {Move32, CallOn, Move32CallOn},
	{Move32, CallCached, Move32CallCached}, {Move32, AddIK, Move32AddIK},
	{AddIK, Call, AddIKCall}, {AddIK, Load32, AddIKLoad32}, {AddIK, Load64, AddIKLoad64}, {AddIK, Loop, AddIKLoop},
	{AddI, AddI, AddIAddI}, {AddI, Return32, AddIReturn32}, {MulJK, AddJK, MulJKAddJK},
	{Const64, MulD, Const64MulD}, {MulD, MulD, MulDMulD}, {MulD, AddD, MulDAddD}, {MulD, SubD, MulDSubD},
	{GetField32, GetField32, GetField32GetField32}, {GetField32, Load32, GetField32Load32},
	{GetField32, Return32, GetField32Return32}, {GetField64, MulD, GetField64MulD},
	{Load32, Load32, Load32Load32}, {Load32, Load64, Load32Load64}, {Length, IfLeI, LengthIfLeI},
}

// sequence returns what the interpreter should run at index.
func (c *Code) sequence(index int) Op {
	run := c.Instrs[index].Op
	if index+1 == len(c.Instrs) {
		return run
	}
	for _, pair := range &pairs {
		if pair.first == run && pair.second == c.Instrs[index+1].Op {
			run = pair.fused
			break
		}
	}
	if run != AddIKLoop {
		return run
	}
	switch head := c.Target(index + 1); {
	case c.Instrs[head].Op == IfLeI:
		return AddIKLoopIfLeI
	case c.Instrs[head].Op == IfGeIK:
		return AddIKLoopIfGeIK
	case c.Instrs[head].Op == Length && c.Instrs[head+1].Op == IfLeI:
		return AddIKLoopLengthIfLeI
	}
	return run
}

// fuse sets Run in code that no thread has seen yet.
func (c *Code) fuse() {
	for i := range c.Instrs {
		c.Instrs[i].Run = c.sequence(i)
	}
}

// Rewrite turns the instruction at index into linked, which must have the same A and B. The opcodes change
// last, so a thread that is running it sees either the old one or all of the new. Writers must take turns.
func (c *Code) Rewrite(index int, linked Instr) {
	in := &c.Instrs[index]
	in.C, in.K, in.X = linked.C, linked.K, linked.X
	in.publish(linked.Op, linked.Op)
	for i := index - 1; i <= index; i++ {
		c.Instrs[i].publish(c.Instrs[i].Op, c.sequence(i))
	}
}

func (in *Instr) publish(op, run Op) { in.head().Store(uint32(run) | uint32(op)<<8 | uint32(in.A)<<16) }
