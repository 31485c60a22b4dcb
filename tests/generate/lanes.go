// The grammar of the array loops. The notation is that of grammar.go, but the sorts are its own:
//
//	$e $g $h $j  are int, long, float and double expressions, and $E $Q $F $D loads of those types
//	$t  is a condition, $X a store, $O the array that it goes to, and $Y an index
//
// The counter is i. The variables x, y, u and w do not change, and r, q, fsum and dsum accumulate.

package generate

const arrayLoopClass = `
class %[1]s extends Loop {
%[1]s() { super("%[2]s", %[3]d, %[4]d); }
long run(int from, int to, int offset, int x, long y, float u, double w) {
%[5]sint r = x, r2 = 0; long q = y; float fsum = u; double dsum = w;
%[6]s
return (((r * 31L + r2) * 31 + q) * 31 + bits(fsum)) * 31 + bits(dsum);
}
}
`

var (
	laneTypes = map[sort]string{'e': "int", 'g': "long", 'h': "float", 'j': "double"}
	laneLoads = map[sort]sort{'e': 'E', 'g': 'Q', 'h': 'F', 'j': 'D'}
)

// The heads of loops, in which i goes over the range from from up to to, or over a part of it.
var (
	ascendingHeads = []string{
		"for (int i = from; i < to; i++) {BODY}",
		"for (int i = from; i < to; i++) {BODY}",
		"for (int i = from; i <= to - 1; i++) {BODY}",
		"for (int i = REACH; i < to; i++) {BODY}",
		"for (int i = REACH; i < LENGTH / STRIDE - REACH; i++) {BODY}",
		"int i = from; for (; i < to; i++) {BODY} r2 += i;",
	}
	descendingHeads = []string{
		"for (int i = to - 1; i >= from; i--) {BODY}",
		"for (int i = to; --i >= REACH; ) {BODY}",
		"int i = to - 1; for (; i > from; i--) {BODY} r2 += i;",
		"for (int i = to - 1; i >= from; i -= 2) {BODY}",
		"for (long k = to - 1; k >= from; k--) { int i = (int) k;BODY}",
	}
	otherHeads = []string{
		"for (int i = from; i < to; i += 2) {BODY}",
		"for (int i = from; i < to; i += 3) {BODY}",
		"for (long k = from; k < to; k++) { int i = (int) k;BODY}",
		"for (long k = from; k < to; k++) { int i = (int) k; q += k;BODY}",
		"for (long k = y + Math.min(from, to); k < y + to; k++) { int i = (int) (k - y);BODY}",
		"for (int k = x + Math.min(from, to); k < x + to; k++) { int i = k - x;BODY}",
		"for (int i = from, left = to - from; left > 0; left--, i++) {BODY}",
		"int i = from; do {BODY} while (++i < to);",
		"for (int i = REACH; i < REACH + 16; i++) {BODY}",
		"for (int k = from; k < to; k += 40) for (int i = k; i < Math.min(k + 40, to); i++) {BODY}",
	}
)

// surroundings show what the variables held when a loop threw.
var surroundings = []string{
	"%s", "%s", "%s",
	"try {\n%s\n} catch (RuntimeException e) { r2 ^= 77; }",
	"try {\n%s\n} finally { last += r + (int) q; }",
}

var laneLeaves = map[sort][]string{
	'e': {"$E", "$E", "$E", "$E", "$E", "$E", "x", "$K", "$k", "i"},
	'g': {"$Q", "$Q", "$Q", "$Q", "$Q", "y", "$J", "((long) i)"},
	'h': {"$F", "$F", "$F", "$F", "$F", "u", "0.3f", "-0f"},
	'j': {"$D", "$D", "$D", "$D", "$D", "w", "0.1", "4d"},
	'O': {"0", "0", "0", "0", "1"},
	'k': leaves['k'], 'K': leaves['K'], 'J': leaves['J'], 'P': leaves['P'], 'N': leaves['N'], 'M': leaves['M'],
	'+': leaves['+'], '~': {"+", "-", "*"}, '>': leaves['>'], '/': leaves['/'], '<': leaves['<'], 'U': leaves['U'],
}

var lanePhrases = map[sort][]string{
	'e': {"($e $+ $e)", "($e $+ $e)", "($e + $e)", "($e * $K)", "($e $> $K)", "($e $> $k)", "($e $> x)", "($e $> $e)", "(- $e)", "(~$e)", "($N $e)",
		"$M($e, $e)", "Math.abs($e)", "Math.abs($E - $E)", "Math.max(0, Math.min(255, $e))", "Math.min(32767, Math.max(-32768, $e))",
		"($E + $E + 1 >> 1)", "($E * $E >> 16)", "($E * $E)", "($e $/ $P)", "($e $/ $K)", "($e / ($E - 120))", "($t ? $e : $e)", "($t ? 1 : 0)",
		"Integer.bitCount($e)", "Integer.numberOfLeadingZeros($e)", "Integer.numberOfTrailingZeros($e)", "Integer.rotateLeft($e, $K)", "Integer.reverseBytes($e)", "Integer.signum($e)",
		"((int) ($g >> 20))", "((int) $h)", "Math.round($h)", "Float.floatToIntBits($h)"},
	'g': {"($g $+ $g)", "($g $+ $g)", "($g * $J)", "($g $> $K)", "($g $> x)", "($g $> $g)", "(- $g)", "(~$g)", "$M($g, $g)", "Math.abs($g)",
		"($e & 0xffffffffL)", "((long) $e * $e)", "($g $/ $P)", "($t ? $g : $g)", "((long) Long.bitCount($g))", "Long.rotateLeft($g, $K)",
		"Long.reverseBytes($g)", "((long) Long.numberOfLeadingZeros($g))", "((long) Long.numberOfTrailingZeros($g))", "((long) $j)"},
	'h': {"($h $~ $h)", "($h $~ $h)", "($h * $h + $h)", "($h / $h)", "(- $h)", "Math.abs($h)", "$M($h, $h)", "Math.max(-1f, Math.min(1f, $h))",
		"((float) Math.sqrt($h))", "($t ? $h : $h)", "((float) $e)", "((float) $j)", "((float) $g)"},
	'j': {"($j $~ $j)", "($j $~ $j)", "($j * $j + $j)", "($j / $j)", "(- $j)", "Math.abs($j)", "$M($j, $j)", "Math.sqrt($j)", "Math.floor($j)",
		"Math.rint($j)", "($t ? $j : $j)", "((double) $e)", "((double) $h)", "((double) $g)"},
}

// laneTests are the conditions on elements of each sort. Among tame values, only a marker is above 110.
var laneTests = map[sort][]string{
	'e': {"($E $< $E)", "($E $< x)", "($E $< 50)", "($E == 120)", "($E > 110)", "($E != $E)", "(($E & $P) == 0)", "($e $< $K)", "($E == 1)", "((i & 1) == 0)"},
	'g': {"($Q $< $Q)", "($Q $< y)", "($Q $< 50)", "($Q == 120)", "($Q != $Q)", "(($Q & $J) != 0)"},
	'h': {"($F $< $F)", "($F $< u)", "($F $< 50)", "($F > 110)", "(!($F $< 0))", "Float.isNaN($F)"},
	'j': {"($D $< $D)", "($D $< w)", "($D $< 50)", "($D > 110)", "(!($D $< 0))", "($D != $D)"},
}

var reductions = map[sort][]string{
	'e': {"r += $e;", "r $U $e;", "r $U $E;", "r *= $e | 1;", "q += $e;", "q += $E * $E;", "r += Math.abs($E - $E);", "r = $M(r, $e);",
		"r = 31 * r + $e;", "r = r * $K + $E;", "q = q * $J + $E;", "r = (r << 5) - r + $E;", "r = r * 33 ^ $E;", "r = (byte) (r + $E);", "r = $e - r;",
		"if ($t) r++;", "r += $t ? 1 : 0;", "{ int v = $e; if (v $< r) r = v; }", "{ int v = $E; if (v < r) r = v; if (v > r2) r2 = v; }",
		"{ int v = $E; if (v $< r) { r = v; r2 = i; } }", "r2 += r += $E;", "r = $e;", "last += $E;"},
	'g': {"q += $g;", "q $U $g;", "q = $M(q, $g);", "q = 31 * q + $g;", "r += Long.bitCount($g);", "r += (int) $g;", "if ($t) q++;", "if ($t) r++;",
		"{ long v = $g; if (v $< q) q = v; }"},
	'h': {"fsum += $h;", "dsum += $h;", "fsum = $M(fsum, $h);", "if ($t) r++;", "r += (int) $h;", "{ float v = $F; if (v $< fsum) fsum = v; }",
		"{ float v = $F; if (v > fsum) { fsum = v; r2 = i; } }"},
	'j': {"dsum += $j;", "dsum *= $j;", "dsum = $M(dsum, $j);", "if ($t) r++;", "q += (long) $j;", "{ double v = $D; if (v $< dsum) dsum = v; }"},
}

var conditionals = []string{
	"if ($t) $X", "if ($t) $X", "if ($t) $X else $X", "if ($t) $X else if ($t) $X else r++;", "if ($t) { $X r2++; }", "if ($t) { if ($t) $X }",
	"if ($t) continue;", "if (x > 50) $X else $X", "if ($t) r2 = i;",
}

var exits = []string{
	"if ($t) break;", "if ($t) return i;", "if ($E == 120) return i + 31L * r + q;", "if ($D > 110) { r2 = i; break; }", "if ($E == x) return i;",
	"if ($Q != $Q) return i;", "if ($F > 110 || $F < 0) break;", "if ($E == 120) throw new Failure(i);",
}

var objectLoads = []string{
	"source.at($Y)", "source.at(i)", "sources[$Y].at(i)", "(source instanceof Stored ? ((Stored) source).inner.cells[$Y] : 1)",
	"(sources[i] instanceof Scaled ? ((Scaled) sources[i]).base : 2)", "(source.getClass() == Stored.class ? source.at(i) : x)",
}
