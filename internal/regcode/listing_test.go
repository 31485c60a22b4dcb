package regcode

import (
	"strings"
	"testing"

	"github.com/lungo-vm/lungo/internal/classtest"
)

// Each listing has semicolons for the ends of its lines.
var listings = []struct{ name, method, code, want string }{
	{"result goes straight to its local", "static m (II)V", "iload_0, iload_1, iadd, istore_2, return", `
		0: Enter; 1: l2 = AddI l0 l1; 2: Return`},
	{"constants fold into operands", "static m (I)I", "iconst_3, iload_0, imul, bipush 7, isub, bipush 33, ishl, ireturn", `
		0: Enter; 1: s0 = MulIK l0 3; 2: s0 = AddIK s0 -7; 3: s0 = ShlIK s0 1; 4: Return32 s0`},
	{"wide constant", "static m (J)J", "lload_0, ldc2_w 5000000000, land, lreturn", `
		0: Enter; 1: s0 = AndJK l0 5000000000; 2: Return64 s0`},
	{"divisors that may trap do not fold", "static m (I)I", "iload_0, iconst_m1, idiv, iconst_0, irem, iconst_2, idiv, ireturn", `
		0: Enter; 1: s1 = Const32 -1; 2: s0 = DivI l0 s1; 3: s1 = Const32 0; 4: s0 = RemI s0 s1; 5: s0 = DivIK s0 2;
		6: Return32 s0`},
	{"a load outlives a change of its local", "static m (I)I", "iload_0, iinc 0 1, iload_0, iadd, ireturn", `
		0: Enter; 1: s0 = Move32 l0; 2: l0 = AddIK l0 1; 3: s0 = AddI s0 l0; 4: Return32 s0`},
	{"narrow result", "static m (I)Z", "iload_0, ireturn", `
		0: Enter; 1: s0 = AndIK l0 1; 2: Return32 s0`},
	{"comparison joins its branch", "static m (DD)V", "dload_0, dload_2, dcmpg, ifge L, iinc 4 1, L: return", `
		0: Enter; 1: IfNotLtD l0 l2 →3; 2: l4 = AddIK l4 1; 3: Return`},
	{"backward branch polls", "static m (I)V", "L: iinc 0 -1, iload_0, ifgt L, return", `
		0: Enter; 1: l0 = AddIK l0 -1; 2: IfLeIK l0 0 →4; 3: Loop →1; 4: Return`},

	{"dup of a local is free", "static m (I)I", "iload_0, dup, imul, ireturn", `
		0: Enter; 1: s0 = MulI l0 l0; 2: Return32 s0`},
	{"swap", "static m (II)I", "iload_0, ineg, iload_1, ineg, swap, isub, ireturn", `
		0: Enter; 1: s0 = NegI l0; 2: s1 = NegI l1; 3: s2 = Move32 s1; 4: s1 = Move32 s0; 5: s0 = Move32 s2;
		6: s0 = SubI s0 s1; 7: Return32 s0`},
	{"dup_x1", "static m (II)I", "iload_0, ineg, iload_1, dup_x1, isub, idiv, ireturn", `
		0: Enter; 1: s0 = NegI l0; 2: s1 = Move32 s0; 3: s1 = SubI s1 l1; 4: s0 = DivI l1 s1; 5: Return32 s0`},
	{"dup_x2 over a long", "static m (JI)V", "lload_0, lneg, iload_2, ineg, dup_x2, invokestatic T take (IJI)V, return", `
		0: Enter; 1: s0 = NegJ l0; 2: s2 = NegI l2; 3: s3 = Move32 s2; 4: s1 = Move64 s0; 5: s0 = Move32 s3;
		6: LinkStatic s0 s1 s2 s3 #6; 7: Return`},
	{"dup2 of two ints", "static m (II)V", "iload_0, ineg, iload_1, dup2, invokestatic T take (IIII)V, return", `
		0: Enter; 1: s0 = NegI l0; 2: s1 = Move32 l1; 3: s2 = Move32 s0; 4: s3 = Move32 l1; 5: LinkStatic s0 s1 s2 s3 #6;
		6: Return`},
	{"dup2_x1", "static m (IJ)V", "iload_0, ineg, lload_1, lneg, dup2_x1, invokestatic T take (JIJ)V, return", `
		0: Enter; 1: s0 = NegI l0; 2: s1 = NegJ l1; 3: s3 = Move64 s1; 4: s2 = Move32 s0; 5: s0 = Move64 s3;
		6: LinkStatic s0 s1 s2 s3 s4 #6; 7: Return`},
	{"dup2_x2", "static m (JJ)V", "lload_0, lneg, lload_2, lneg, dup2_x2, invokestatic T take (JJJ)V, return", `
		0: Enter; 1: s0 = NegJ l0; 2: s2 = NegJ l2; 3: s4 = Move64 s2; 4: s2 = Move64 s0; 5: s0 = Move64 s4;
		6: LinkStatic s0 s1 s2 s3 s4 s5 #6; 7: Return`},

	{"table switch", "static m (I)I", "iload_0, tableswitch D 1 A 2 D, A: iconst_1, ireturn, D: iload_0, ireturn", `
		0: Enter; 1: TableSwitch l0 →4 →2 →4; 2: s0 = Const32 1; 3: Return32 s0; 4: Return32 l0`},
	{"switch with a backward case", "static m (I)V", "L: iinc 0 1, iload_0, lookupswitch D -5 L 900 D, D: return", `
		0: Enter; 1: l0 = AddIK l0 1; 2: LookupSwitch l0 →4 →3 →4; 3: Loop →1; 4: Return`},
	{"subroutine is copied for each call", "static m (I)V", "jsr S, jsr S, return, S: astore_1, iinc 0 1, ret 1", `
		0: Enter; 1: s0 = Const32 0; 2: l1 = Const32 0; 3: l0 = AddIK l0 1; 4: s0 = Const32 0; 5: l1 = Const32 0;
		6: l0 = AddIK l0 1; 7: Return`},
	{"outer handler is not copied", "static m (I)V", "A: jsr S, return, S: astore_1, ret 1, H: athrow, catch A H H", `
		0: Enter; 1: s0 = Const32 0; 2: l1 = Const32 0; 3: Return; 4: Throw s0`},

	{"synchronized", "synchronized m ()I", "iconst_1, ireturn", `
		0: Enter; 1: l8 = Move32 l0; 2: MonitorEnter l8; 3: s0 = Const32 1; 4: MonitorExit l8; 5: Return32 s0;
		6: MonitorExit l8; 7: Throw s0`},
	{"synchronized static", "static synchronized m ()V", "return", `
		0: Enter; 1: l8 = LinkConstant #2; 2: MonitorEnter l8; 3: MonitorExit l8; 4: Return; 5: MonitorExit l8; 6: Throw s0`},
	{"synchronized statement", "m ()V", synchronizedStatement, `
		0: Enter; 1: l1 = Move32 l0; 2: MonitorEnter l1; 3: LinkStatic #6; 4: MonitorExit l1; 5: Return; 6: l2 = Move32 s0;
		7: MonitorExit l1; 8: Throw l2`},
	{"unbalanced", "synchronized m ()V", "aload_0, monitorenter, return", `
		0: Enter; 1: l9 = MarkLocks; 2: l8 = Move32 l0; 3: MonitorEnter l8; 4: MonitorEnter l0; 5: CheckedExit l8 l9;
		6: CheckLocks l9; 7: Return; 8: ReleaseLocks l9 1; 9: Throw s0`},
}

func TestListings(t *testing.T) {
	for _, c := range listings {
		code := translated(t, classtest.Class{Method: c.method, Code: c.code})
		got := strings.ReplaceAll(strings.TrimSpace(code.String()), "\n", "; ")
		if want := strings.Join(strings.Fields(c.want), " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, want)
		}
	}
}
