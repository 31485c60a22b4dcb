// Parts of the grammar that each dwell on one optimization.

package generate

// A theme has more rules of the kinds that grammar.go gives.
type theme struct{ loops, loopSteps, compounds []string }

var themes = []theme{hotExceptions, mergedObjects, invariantConditions}

var hotExceptions = theme{
	loops: []string{
		"for (int @1 = 0; @1 < 9; @1++) {=c@1 try { $W $_} catch (RuntimeException @2) { #i += code(@2); } }",
		"for (int @1 = 0; @1 < 9; @1++) {=c@1 try {$_ $W #i++; $W } catch ($E @2) {$_} catch (Exception @3) { #l += @1; } }",
		"for (int @1 = 0; @1 < 9; @1++) {=c@1 try { try { $W } finally {$_} } catch (RuntimeException @2) { so = @2; } }",
		"for (int @1 = 0; @1 < 9; @1++) {=c@1 Node @2 = $n; try { synchronized (@2) { $W $_} } catch (RuntimeException @3) { mix(digest(@2)); } }",
		"for (int @1 = 0; @1 < 9; @1++) {=c@1 Node @2 = new Node(@1);=n@2 try { synchronized (@2) { @2.j++; $W @2.i = $i; $_} } catch (RuntimeException @3) { #i += @2.i + @2.j; } }",
		"for (int @1 = 0; @1 < 9; @1++) {=c@1 try (Guard @2 = new Guard($i)) { $W $_} catch (RuntimeException @3) { #i += code(@3); } }",
		"try { for (int @1 = 0; @1 < $b; @1++) {=c@1 $_ $W } } catch (RuntimeException @2) { #i += code(@2); }",
	},
	loopSteps: []string{
		"try { $W } catch (RuntimeException @1) { #i ^= code(@1); }",
		"try { $W } catch (Failure @1) { if ($z) continue; #i += @1.code; } catch (RuntimeException @2) { if ($z) break $L; }",
		"try { try { $W } catch ($E @1) { #i++; if ($z) throw @1; $W } } catch (RuntimeException @2) { mix(code(@2)); }",
		"try { $W } finally { if ($c < 50) continue; }",
	},
	compounds: []string{
		"try { #i = $i; $W #d = $d; $W #n = $n; $W } catch (RuntimeException @1) {$_}",
		"try { synchronized ($n) { synchronized (FIXED) { $W } $_} } catch (RuntimeException @1) { mix(Thread.holdsLock(FIXED) ? 1 : 2); }",
	},
}

var mergedObjects = theme{
	loops: []string{
		"Node @2 = new Node($i);=n@2 for (int @1 = 0; @1 < $b; @1++) {=c@1 @2 = new Node(@2.i + $i); $_} #i += @2.i + @2.j;",
		"Node @2 = new Node($i, null); for (int @1 = 0; @1 < $b; @1++) {=c@1 if ($z) @2 = new Node(@2.i ^ @1, null); @2.j += @1; $_ if ($u) so = @2; } #i += @2.i + @2.j;",
		"Pair @2 = new Pair($i, $l); for (int @1 = 0; @1 < $b; @1++) {=c@1 $_ @2 = new Pair((int) @2.second() + @1, @2.first() + $l); } #l += @2.first() + @2.second();",
		"Pair @2 = new Pair(0, 0), @3 = @2; for (int @1 = 0; @1 < $b; @1++) {=c@1 if ($z) @2 = new Pair(@1, @2.first()); if (@2 == @3) #i++; $_} #l += @2.second();",
		"Node @2 = new Node($i), @3 = new Node($i); for (int @1 = 0; @1 < $b; @1++) {=c@1 Node @4 = @2; @2 = @3; @3 = $z ? @4 : @2; @2.i += @3.j++; $_} #i += @2 == @3 ? @2.i : @3.j;",
		"Node @2 = null; for (int @1 = 0; @1 < $b; @1++) {=c@1 Node @3 = new Node($i); if (@2 != null) #i += @2.i - @3.i; $_ @2 = @3; }",
		"Node @2 = new Node($i); for (int @1 = 0; @1 < 5; @1++) {=c@1 @2 = new Node(@1, $z ? @2 : @2.next); $_} mix(digest(@2));",
		"Integer @2 = (int) $i; Long @3 = $l; for (int @1 = 0; @1 < $b; @1++) {=c@1 @2 += $i; if ($z) @3 ^= @2; $_ if ($u) so = @2; } #l += @2 + @3;",
		"Double @2 = $d; for (int @1 = 0; @1 < $b; @1++) {=c@1 @2 = $z ? @2 : Double.valueOf(@2 + @1); $_} #d += @2;",
		"int[] @2 = new int[] {$i, 1}; for (int @1 = 0; @1 < $b; @1++) {=c@1 @2 = new int[] {@2[1], @2[0] + @2[1]}; $_} #i += @2[$k & 1];",
	},
	loopSteps: []string{"#n = $z ? new Node($c) : $n;", "{ Node @1 = $n, @2 = $z ? @1 : new Node($c); @2.j++; #i += @1.j + (@1 == @2 ? 5 : 0); }"},
	compounds: []string{
		"Node @1 = $z ? new Node($i) : new Node($l, $d);=n@1 {$_} #i += @1.i + @1.l;",
		"Node @1 = $z ? new Node($i) : new Twig($i, $n);=n@1 {$_} #i += @1.get();",
		"Node @1 = new Node($i), @2 = new Node($i), @3 = $z ? @1 : @2; @3.j = $i; {$_} #i += @1.j - @2.j + (@3 == @1 ? 7 : 0);",
		"Pair @1 = $z ? new Pair($i, $l) : null; {$_} #l += @1 == null ? 3 : @1.second();",
		"Node @1 = $z ? new Node($i) : $n; synchronized (@1) {$_} #i += @1.j;",
		"Object @1 = $z ? (Object) new Pair($i, 1) : $z ? (Object) ($i) : new Square($i); {$_} #i += @1 instanceof Pair @2 ? @2.first() : digest(@1);",
		"Integer @1 = (int) (byte) $i, @2 = $z ? @1 : Integer.valueOf((byte) $i); {$_} if (@1 == @2) #i++;",
	},
}

var invariantConditions = theme{
	loops: []string{
		"boolean @2 = $z; for (int @1 = 0; @1 < $b; @1++) {=c@1 if (@2) {$_} else {$_} }",
		"boolean @2 = $z, @3 = $z; for (int @1 = 0; @1 < $b; @1++) {=c@1 if (@2) #i += $a[@1]; if (@3 && @1 > 2) #l ^= #i; else if (@2) continue; $_}",
		"int @2 = $i; for (int @1 = 0; @1 < $b; @1++) {=c@1 #i += @2 $< $k ? @1 : $w[@1]; if ((@2 & 8) != 0 && $z) break; $_}",
		"int @2 = round % 3; for (int @1 = 0; @1 < $b; @1++) {=c@1 switch (@2) { case 0: #i += @1; break; case 1: {$_} default: #l++; } }",
		"Node @2 = $z ? $n : null; for (int @1 = 0; @1 < $b; @1++) {=c@1 if (@2 != null) @2.j += @1; $_}",
		"Object @2 = $o; for (int @1 = 0; @1 < $b; @1++) {=c@1 if (@2 instanceof Node @3) #i += @3.i; else #i--; $_}",
		"Node @2 = $n; for (int @1 = 0; @1 < $b; @1++) {=c@1 if (@2.z) #i += @1; else #l--; if (@1 == 5) $n.z ^= true; $_}",
		"double @2 = $d; for (int @1 = 0; @1 < $b; @1++) {=c@1 if (@2 $< 4) #d += @1; else $w[@1]++; }",
	},
	loopSteps: []string{"if ((round & 1) == 0) #i += $c; else #l -= $c;", "if (skew > 0) break;"},
	compounds: []string{"if (round % 3 == 0) {$_} else {$_}"},
}
