// The grammar of the generated methods.

package generate

// A sort is a kind of phrase, named by one character. In a rule:
//
//	$x  is a phrase of the sort x
//	#x  is a variable of the sort x that may be assigned
//	@n  is a new name, the same wherever the rule has that digit
//	+x@n declares it as a variable of the sort x from there to the end of the block, and =x@n as one that is only read
//	$_  is some statements
//	$H  is a call of a helper, $R a return, $L the label of a loop, and $V one of laneSteps
//	$v  is an int variable, $w an int[] variable, $c the counter of a loop, and $C that of the innermost
type sort = byte

// javaTypes has the sorts that variables can have.
var javaTypes = map[sort]string{
	'i': "int", 'l': "long", 'f': "float", 'd': "double", 'z': "boolean", 'n': "Node", 's': "Shape", 'o': "Object", 'a': "int[]",
}

// leaves end a phrase, where no variable does.
var leaves = map[sort][]string{
	'i': {"$K", "$k", "$k", "si"},
	'l': {"$J", "sl"},
	'f': {"0f", "-0f", "1.5f", "0.1f", "-3f", "Float.NaN", "1e30f"},
	'd': {"0d", "-0d", "0.5", "2d", "-8d", "0.1", "3d", "1e300", "Double.NaN", "sd"},
	'z': {"(round % 3 == 0)", "(si < sj)"},
	'n': {"sn"},
	's': {"new Square(2)"},
	'o': {"so"},
	'a': {"ints", "others", "TABLE"},

	'k': {"0", "1", "1", "2", "3", "4", "5", "7", "8"},
	'K': {"-1", "-2", "-7", "10", "15", "16", "24", "31", "32", "33", "63", "64", "127", "128", "255", "256", "-128", "1000", "32767", "65535",
		"65536", "0x40000000", "0x55555555", "1000000007", "Integer.MAX_VALUE", "Integer.MIN_VALUE", "(Integer.MAX_VALUE - 3)", "(Integer.MIN_VALUE + 3)"},
	'J': {"0L", "1L", "-1L", "3L", "8L", "10L", "-64L", "255L", "0x7fffffffL", "0x80000000L", "0xffffffffL", "0x100000000L", "1000000007L",
		"0x123456789abcdefL", "0x4000000000000000L", "Long.MAX_VALUE", "Long.MIN_VALUE"},
	'P': {"1", "2", "2", "3", "4", "7"},
	'+': {"+", "+", "-", "-", "*", "&", "|", "^"},
	'~': {"+", "-", "*", "/"},
	'>': {"<<", ">>", ">>>"},
	'/': {"/", "%"},
	'<': {"<", "<=", ">", ">=", "==", "!="},
	'N': {"(byte)", "(short)", "(char)"},
	'M': {"Math.min", "Math.max"},
	'A': {"$a", "$a", "$a", "$a", "bytes", "shorts", "chars"},
	'F': {"i", "i", "i", "j", "j", "b", "s", "c", "v"},
	'T': {"Node", "Twig", "Shape", "Square", "Cube", "int[]", "Integer", "Comparable"},
	'E': {"RuntimeException", "RuntimeException", "Failure", "ArithmeticException", "IndexOutOfBoundsException", "NullPointerException"},
	// An index, which is mostly in range.
	'x': {"$k", "$k", "$i & 15", "$i & 7", "$i & 15", "($i >>> 1) % 40", "$c", "$c", "$c", "$c + 1", "39 - $c", "skew", "skew + $k"},
	// An index that the counter of a loop decides.
	'y': {"$c", "$c", "$c", "$c + $k", "$c + skew", "$c + skew", "$c - skew", "$c * 2 + skew", "($c << 1) + 1", "39 - $c", "39 + skew - $c", "$c * (skew + 1)", "$c + ($v & 7)"},
	// The int, long, float, double, byte and 16-bit operands of a loop that may be vectorized, and their index.
	'e': {"$w[$Y]", "$w[$Y]", "$w[$Y]", "bytes[$Y]", "chars[$Y]", "shorts[$Y]", "$C", "$v", "$K"},
	'g': {"longs[$Y]", "longs[$Y]", "$J", "((long) $v)", "((long) $e)"},
	'h': {"floats[$Y]", "floats[$Y]", "0.3f", "-0f", "((float) $v)"},
	'j': {"doubles[$Y]", "doubles[$Y]", "0.1", "4d", "sd"},
	'p': {"bytes[$Y]", "bytes[$Y]", "$v", "$K"},
	'q': {"chars[$Y]", "shorts[$Y]", "$v", "$K"},
	'Y': {"$C", "$C", "$C", "$C", "$C + 1", "$C + 4", "$C + (skew & 3)", "$C + (round & 3)"},
	'U': {"+=", "+=", "-=", "^=", "|=", "&="},
	// A condition that does not hold until the method has been optimized.
	'u': {"round > 100", "round == 90", "(round > 80 && $z)", "round % 37 + round / 70 > 36", "$v < 0", "$v > 1000", "$v == Integer.MAX_VALUE"},
	// A statement that throws on some of a loop's trips.
	'W': {"if (($c & 3) == 1) throw new Failure($i);", "if ($z) throw STOCK;", "if ($c == 2) throw new IllegalStateException();", "#i += 100 / ($c & 3);",
		"#l %= $c & 7;", "#i += TABLE[$c * 5 - 3];", "#i += (($c & 3) > 0 ? $n : null).i;", "#i += ((Node) (($c & 3) == 0 ? FIXED : (Object) $n)).j;",
		"#i += picky($c + $v);", "#i += picky($i) + picky($c);", "#i += descend($k, $c);", "#i += $n.take($c);", "#i += new int[($c & 7) - 1].length;",
		"((Object[]) nodes)[7] = ($c & 3) == 0 ? FIXED : $n;", "#i = Math.multiplyExact($c, 0x10000000);", "#i += SHAPES[$c & 3].area($c);", "#i += $H;"},
	// The arguments of Wide.apply.
	'B': {"$i, $d, $l, $f, $n, (byte) $i, $d, $f, $o, (char) $i, $d, $l, $z, $f, $d, (short) $i, $d, $i, $f, $l, $d, $a"},
	// The limit of a loop.
	'b': {"$a.length", "$a.length / 2 - 1", "($i & 15)", "Math.min((byte) $i, 19)", "(19 + skew % 25)", "(17 + skew % 25)", "19", "16", "3"},
}

// phrases are the ways to make a larger expression. Each case uses a part of them, so that cases differ in kind.
var phrases = map[sort][]string{
	'i': {"($i $+ $i)", "($i $+ $i)", "($i $+ $i)", "($i $+ $K)", "($i $+ $k)", "($i $> $i)", "($i $> $K)", "($i $> $k)", "($i $/ $K)", "($i $/ $P)", "($i $/ ($i | 1))",
		"($i $/ (skew + 1))", "(- $i)", "(~$i)", "($N $i)", "((int) $l)", "((int) $f)", "((int) $d)", "($z ? $i : $i)", "($z ? 1 : 0)", "$M($i, $i)", "Math.abs($i)", "(new int[] {$i, $i, 2, $i})[$P & 3]",
		"(($i * $K + $K) * $K)", "(#i << 5 | #i >>> 27)", "(#i++)", "(#i $+= $i)", "Integer.bitCount($i)", "Long.numberOfLeadingZeros($l)",
		"Integer.numberOfTrailingZeros($i)", "Integer.rotateLeft($i, $i)", "Integer.reverseBytes($i)", "Long.compare($l, $l)", "Double.compare($d, $d)",
		"Integer.compareUnsigned($i, $i)", "Math.floorMod($i, $P)", "Float.floatToIntBits($f)", "$A[$x]", "$A[$x]", "$a[$x]", "$a.length", "$n.$F", "$n.$F", "$n.i", "sj", "sv",
		"$n.get()", "$n.add($i)", "$n.share($v)", "$s.area($i)", "$s.sides()", "$H", "$H", "self().hook($i)", "adder($i).applyAsInt($i)",
		"Integer.valueOf($i).intValue()", "new Pair($i, $l).first()", "($u ? $i : $i)", "($u ? fail($i) : $i)", `"generated".charAt($i & 7)`,
		"((int) I.get($n))", "((int) I.getAndAdd($n, (int) $i))", "PLUS_SEVEN.applyAsInt($i)", "new StringBuilder().append($i).length()", "((Object) $o instanceof Pair @1 ? @1.first() : 3)", "($u ? ((Pair) (Object) $o).first() : $i)"},
	'l': {"($l $+ $l)", "($l $+ $l)", "($l $+ $J)", "($l $+ $i)", "($l $> $i)", "($l $> $K)", "($l $/ $J)", "($l $/ $P)", "($l $/ ($l | 1))", "(- $l)", "((long) $i)",
		"($i & 0xffffffffL)", "((long) $d)", "((long) $f)", "($z ? $l : $l)", "$M($l, $l)", "Math.abs($l)", "Math.multiplyHigh($l, $l)", "(#l << 13 ^ #l >>> 51)",
		"Long.rotateRight($l, $i)", "longs[$x]", "$n.l", "bits($d)", "new Pair($i, $l).second()"},
	'f': {"($f $~ $f)", "($f $~ $f)", "((float) $i)", "((float) $l)", "((float) $d)", "(- $f)", "Math.abs($f)", "$M($f, $f)", "($z ? $f : $f)", "floats[$x]", "$n.f", "($f % $f)"},
	'd': {"($d $~ $d)", "($d $~ $d)", "($d $~ $i)", "((double) $l)", "((double) $f)", "(- $d)", "Math.abs($d)", "Math.sqrt($d)", "Math.floor($d)", "$M($d, $d)",
		"($z ? $d : $d)", "doubles[$x]", "$n.d", "($d % 7)"},
	'z': {"($i $< $i)", "($i $< $i)", "($i $< $K)", "($i $< $k)", "($v $< $v)", "($l $< $l)", "($l $< $J)", "($f $< $f)", "($d $< $d)", "(($i & $P) == 0)", "(($l & $J) != 0)", "($i % $P == 0)",
		"(!$z)", "($z && $z)", "($z || $z)", "($z ^ $z)", "($n == $n)", "($n != null)", "($n.next == null)", "((Object) $o == $o)", "((Object) $o instanceof $T)", "$n.z", "I.compareAndSet($n, (int) $i, (int) $i)", "flags[$x]", "($u)"},
	'n': {"new Node($i)", "new Node($i, $n)", "new Node($i, $n)", "new Node($l, $d)", "((Node) new Twig($i, $n))", "$n.with($i)", "$n.copy()", "$n.next", "nodes[$x]", "($z ? $n : $n)", "($u ? $n : $n)", "((Node) objects[$x])"},
	's': {"((Shape) new Square($i))", "((Shape) new Cube($i))", "((Shape) new Counter())", "($z ? $s : $s)", "($u ? new Slice() : $s)"},
	'o': {"((Object) $n)", "((Object) $n)", "((Object) $s)", "((Object) $a)", "((Object) ($i))", "FIXED", "((Object) new Pair($i, $l))", "objects[$x]", "($z ? $n.o : so)", "($z ? $o : $o)"},
	'e': {"($e $+ $e)", "($e $+ $e)", "($e $> $K)", "($e $> $v)", "(- $e)", "(~$e)", "($N $e)", "$M($e, $e)", "Math.abs($e)", "Integer.rotateLeft($e, $k)",
		"Integer.rotateLeft($e, $v)", "($e $< $e ? $v : $C)", "Float.floatToRawIntBits((float) $e)", "((int) $g)", "($e $/ 4)"},
	'g': {"($g $+ $g)", "($g $+ $g)", "($g $> $K)", "(- $g)", "($e & 0xffffffffL)", "Long.rotateLeft($g, $K)", "Math.abs($g)", "($g $< $g ? $J : 5L)"},
	'h': {"($h $~ $h)", "($h $~ $h)", "(- $h)", "Math.abs($h)", "((float) $e)", "((float) $j)", "$M($h, $h)"},
	'j': {"($j $~ $j)", "($j $~ $j)", "(- $j)", "Math.abs($j)", "Math.sqrt($j)", "((double) $e)", "((double) $h)"},
	'p': {"($p $+ $p)", "(~$p)", "($N $p)", "($p $> 1)"},
	'q': {"($q $+ $q)", "(- $q)", "($N $q)", "($q $> 9)"},
	'a': {"(new int[40])", "(new int[40 + skew % 45])", "($z ? $a : $a)", "($u ? $a : $a)", "$a.clone()", "Arrays.copyOf($a, 40)", "(new int[2][40])[$i & 1]"},
}

// steps are the statements that hold no others.
var steps = []string{
	"#i = $i;", "#i $+= $i;", "#i += $i;", "#l $+= $l;", "#l = #l * 31 + $i;", "#f = $f;", "#d $~= $d;", "#z = $z;", "#n = $n;", "#s = $s;", "#o = $o;", "#a = $a;",
	"int @1 = $i;+i@1", "long @1 = $l;+l@1", "double @1 = $d;+d@1", "Node @1 = $n;+n@1", "int[] @1 = $a;+a@1",
	"Node @1 = new Node($i);+n@1", "Node @1 = new Node($i, $n);+n@1", "Node @1 = new Node($i, new Node($i));+n@1 #i += @1.next.i;",
	"int[] @1 = new int[9]; @1[$k] = $i; @1[$k] += $i; if ($u) so = @1; #i += @1[$k] + @1[skew];",
	"{ int @1 = #i; #i = #i; #i = @1; }",
	"$A[$x] $+= $i;", "$a[$x] = $i;", "longs[$x] = $l;", "doubles[$x] = $d;", "floats[$x] = $f;", "flags[$x] = $z;", "nodes[$x] = $n;", "objects[$x] = $o;",
	"$n.$F $+= $i;", "$n.i = $i;", "$n.l = $l;", "$n.d = $d;", "$n.f = $f;", "$n.z = $z;", "$n.next = $n;", "$n.o = $o;",
	"si = $i;", "sj += $i;", "sv = $i;", "sl ^= $l;", "sd = $d;", "sn = $n;", "so = $o;", "mix($l);", "#i ^= $H;",
	"if ($u) sn = $n;", "if ($u) so = $o;", "if ($z) so = $n;", "if ($u) mix(digest($o));", "if ($u) $R", "if ($u) throw new Failure($i);",
	"if ($z) #i = $i;", "if ($z) #l += $k; else #i -= $v;", "if (round == 120 && $z) self = (Case) Late.make();",
	"if ((Object) $o instanceof Node @1) #i += @1.$F;", "if ((Object) $o instanceof int[] @1 && @1.length > 9) #i += @1[9];",
	"{ int[] @1 = $a; #i += @1[1]; System.arraycopy(@1, $k, @1, 0, 3); #i ^= @1[1]; }",
	"{ Node @1 = $n; #i += @1.i; I.set(@1, (int) $i); #i ^= @1.i; }", "I.setVolatile($n, (int) $i);", "Arrays.fill($a, 1, $k + 1, $i);",
	"System.arraycopy($a, $k, $a, $k, $i & 7);",
	"{ int @1 = $x; #i ^= bytes[@1] << 24 | (bytes[@1 + 1] & 255) << 16 | (bytes[@1 + 2] & 255) << 8 | bytes[@1 + 3] & 255; }",
	"{ int @1 = $x; #l ^= (bytes[@1] & 255L) + ((bytes[@1 + 1] & 255L) << 8) + ((bytes[@1 + 2] & 255L) << 16) + ((long) bytes[@1 + 3] << 24); }",
	"{ int @1 = $x, @2 = $i; bytes[@1] = (byte) (@2 $> 8); bytes[@1 + $P] = (byte) @2; #i += bytes[@1 + 1] << 8 | bytes[@1] & 255; }",
	"{ int @1 = $x; long @2 = $l; bytes[@1] = (byte) (@2 >> 16); bytes[@1 + 1] = (byte) (@2 $> 24); bytes[@1 + 2] = (byte) (@2 >>> 32); bytes[@1 + 3] = (byte) (@2 >> 40); }",
	"#l += Long.divideUnsigned($l, $l) ^ Long.remainderUnsigned($l, $l);", "#l += Math.round($d) + Math.round($f);",
	"{ Node @1 = $n; synchronized (@1) { @1.i++; } synchronized (@1) { #i += @1.j; } }",
	"#d += WIDE[round & 3].apply($B);", "#l ^= bits(WIDE[skew & 1].apply($B));",
}

// loopSteps are more of them, for the body of a loop.
var loopSteps = []string{
	"#i += $A[$y];", "#l += $a[$y];", "$A[$y] $+= $v;", "$a[$y] = $i;", "$a[$c] = $a[$y] + $v;", "#d += doubles[$y];", "longs[$y] += #l;", "#i += nodes[$y].i;", "nodes[$c] = $n;",
	"{ int[] @1 = $w; int @2 = $c; @1[@2 + 1] = @1[@2] * 3 + $v; }", "{ int @1 = $c; bytes[@1 + 1] = (byte) (bytes[@1] $+ $v); }",
	"{ int @1 = $c; doubles[@1] = doubles[@1 + 1] $~ 3; }",
	"#i = #i * 31 + $c;", "#l += $c $/ $P;", "if ($c $< $v) #i++;", "if ($c $< $K) #i += $c;", "if ($z) break;", "if ($z) continue;", "if ($u) break;", "if ($z) continue $L;", "if ($z) break $L;",
}

// laneSteps are the statements of a loop that may be vectorized.
var laneSteps = []string{
	"$w[$Y] = $e;", "$w[$Y] = $e;", "$w[$Y] $+= $e;", "bytes[$Y] = (byte) $e;", "chars[$Y] = (char) $e;", "longs[$Y] = $g;", "floats[$Y] = $h;", "doubles[$Y] = $j;",
	"bytes[$Y] = (byte) $p;", "shorts[$Y] = (short) $q;", "chars[$Y] += $q;", "flags[$Y] ^= flags[$Y];",
	"#i $U $e;", "#i $U $e;", "#l $U $g;", "#l += $e;", "#d += $j;", "{ int @1 = $e; if (@1 $< $k) #i $U @1; }",
}

// compounds hold other statements.
var compounds = []string{
	"if ($z) {$_}", "if ($z) {$_} else {$_}", "if ($z) {$_} else {$_}", "if ($u) {$_}",
	"switch ($i & 7) { case 0: {$_} case 1: {$_} break; case 2: case 5: {$_} break; case 3: break; default: {$_} }",
	"switch ((int) $i) { case -1: case 3: {$_} break; case 1000: {$_} case Integer.MAX_VALUE: case 7: {$_} }",
	"try {$_} catch ($E @1) { #i += code(@1); }", "try {$_} catch ($E @1) {$_}", "try {$_} finally { #i += $v; mix($l); }",
	"synchronized ($n) {$_}", "Node @1 = new Node($i);=n@1 synchronized (@1) {$_} #i += @1.$F;",
	"int[] @1 = new int[9]; @1[$k] = $i; {$_} @1[$k] -= $i; {$_} #i += @1[$k] ^ @1[$k];",
	"Node @1 = new Node($i), @2 = new Node($i, @1);=n@1=n@2 {$_} @2.next.j += $i; {$_} #i += @1.j + @2.i;",
	"@1: {$_ if ($z) break @1; $_}",
}

// loops make few trips. One whose counter may wrap indexes an array with it, or counts its trips.
var loops = []string{
	"for (int @1 = 0; @1 < $b; @1++) {=c@1$_}",
	"int[] @2 = $a;=a@2 for (int @1 = 0; @1 < @2.length; @1++) {=c@1 #i += @2[@1]; $_}",
	"int @2 = $b; for (int @1 = $k; @1 < @2; @1 += $P) {=c@1$_}",
	"int @2 = $b; for (int @1 = 0; @1 < @2; @1++) {=c@1$_}",
	"int @2 = $b; for (int @1 = $k; @1 <= @2; @1++) {=c@1$_}",
	"int[] @2 = $a, @3 = new int[@2.length + 1];=a@2 int @4 = @2.length - 1 + skew; for (int @1 = 0; @1 <= @2.length; @1++) {=c@1 #i += @3[@1]; if (@1 == @4) break; #i += @2[@1]; $_}",
	"for (int @1 = $b - 1; @1 >= 0; @1--) {=c@1$_}",
	"for (int @1 = $b; @1 > $k; @1 -= $P) {=c@1$_}",
	"int @2 = $v, @3 = @2 + ($b & 31); for (int @1 = @2; @1 < @3; @1++) {=i@1 int @4 = @1 - @2;=c@4$_}",
	"int @2 = $v, @3 = @2 - ($b & 31); for (int @1 = @2; @1 > @3; @1--) {=i@1 int @4 = @2 - @1;=c@4$_}",
	"int @2 = $v, @3 = @2 + $b; for (int @1 = @2; @1 <= @3; @1 += $P) {=i@1 int @4 = @1 - @2;=c@4 #i += $a[@4]; $_}",
	"int @2 = $v, @3 = @2 - $b; for (int @1 = @2; @1 >= @3; @1 -= $P) {=i@1 int @4 = @2 - @1;=c@4 #i += $a[@4]; $_}",
	"int @3 = $v, @2 = @3 - $b; for (int @1 = @2; @1 <= @3; @1++) {=i@1 int @4 = @1 - @2;=c@4 #i += $w[@4]; $_}",
	"int @3 = $v, @2 = @3 + $b; for (int @1 = @2; @1 >= @3; @1--) {=i@1 int @4 = @2 - @1;=c@4 #i += $w[@4]; $_}",
	"for (int @1 : new ArrayList<Integer>(List.of((int) $i, (int) $i, 300))) {=i@1$_}",
	"int @2 = $b | skew, @3 = skew + $P | 1; for (int @1 = $k; @1 < @2; @1 += @3) {=c@1 #i += TABLE[@1]; $_}",
	"for (long @1 = $l, @2 = @1 + ($b & 31); @1 < @2; @1++) {=l@1$_}",
	"int @2 = $b; for (int @1 = 0, @3 = $k + skew; @1 < @2; @1++, @3 += $P) {=c@1=c@3 #i += $w[@3]; $_}",
	"int @1 = 0; do {=c@1$_} while (++@1 < 20 && $z);",
	"int @1 = $i & 15; while (@1-- != 0) {=c@1$_}",
	"for (int @1 : $a) {=i@1$_}",
	"int @2 = 0; for (Node @1 = $n; @1 != null && @2++ < 6; @1 = @1.next) {=n@1$_}",
}

// laneLoops have no branches to keep them from being vectorized or unrolled.
var laneLoops = []string{
	"for (int @1 = 0; @1 < 36; @1++) {=c@1 $V}",
	"int @2 = 36 - (round & 3); for (int @1 = round & 1; @1 < @2; @1++) {=c@1 $V}",
	"Node @2 = new Node($i); try { for (int @1 = 0; @1 < 36; @1++) {=c@1 @2.j += $e; @2.i ^= $w[@1 + (@1 / 9 & skew) * 20]; } } finally { mix(@2.i + 3L * @2.j); }",
	"int @2 = 36 + skew % 1000; for (int @1 = 0; @1 < @2; @1++) {=c@1 $V $V}",
	"int @2 = 35 - (skew & 31), @3 = $i; for (int @1 = 0; @1 <= @2; @1++) {=c@1 $V @3 = $M(@3, $e);} #i += @3;",
}
