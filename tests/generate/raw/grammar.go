// The kinds of values, and the templates of expressions and side effects.
//
// A template is instructions separated by commas, among which these stand for more:
//
//	$I   an expression of that kind         #    an index, mostly in range
//	=I   a constant                         /I   a divisor, mostly not zero
//	?@a  a branch to the label @a           !P   makes the reference on top non-null, mostly
//	>I   stores the top in a variable       ++   increments a variable
//	&    a mask of low bits                 late a branch to @a that early calls do not take

package raw

import "strings"

// A kind is the type of a value: I, J, F or D, P for the program's class, O for Object, m for int[][],
// or for any other array the letter of its element in lower case.
type kind = byte

const allKinds = "IJFDPOzbcsijfdom"

var descriptors = map[kind]string{
	'I': "I", 'J': "J", 'F': "F", 'D': "D", 'P': "L%;", 'O': "Ljava/lang/Object;",
	'z': "[Z", 'b': "[B", 'c': "[C", 's': "[S", 'i': "[I", 'j': "[J", 'f': "[F", 'd': "[D", 'o': "[Ljava/lang/Object;", 'm': "[[I",
}

// kindOf returns zero for void.
func kindOf(descriptor string) kind {
	if strings.Contains("ZBCS", descriptor) {
		return 'I'
	}
	for k, d := range descriptors {
		if d == descriptor {
			return k
		}
	}
	return 0
}

func width(k kind) int {
	if k == 'J' || k == 'D' {
		return 2
	}
	return 1
}

func isReference(k kind) bool { return strings.IndexByte("IJFD", k) < 0 }

// prefix returns the letter that starts the mnemonics for k.
func prefix(k kind) string {
	if isReference(k) {
		return "a"
	}
	return string("ilfd"[strings.IndexByte("IJFD", k)])
}

// elements has, for each array of primitives, the kind of an element on the stack, the prefix of its mnemonics, and its atype.
var elements = map[kind]struct {
	kind          kind
	prefix, atype string
}{
	'z': {'I', "b", "4"}, 'c': {'I', "c", "5"}, 'f': {'F', "f", "6"}, 'd': {'D', "d", "7"},
	'b': {'I', "b", "8"}, 's': {'I', "s", "9"}, 'i': {'I', "i", "10"}, 'j': {'J', "l", "11"},
}

const (
	math    = "invokestatic java/lang/Math "
	integer = "invokestatic java/lang/Integer "
	long    = "invokestatic java/lang/Long "
	object  = "Ljava/lang/Object;"
	digest  = "invokestatic Subject digest (" + object + ")I"
	// The bits of a NaN are the processor's choice, so only these two, which hide them, may look at a number's.
	floatBits  = "invokestatic java/lang/Float floatToIntBits (F)I"
	doubleBits = "invokestatic java/lang/Double doubleToLongBits (D)J"
)

func list(text string) []string {
	all := strings.FieldsFunc(text, func(r rune) bool { return r == '|' || r == '\n' })
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return all
}

// operators turn the value on top of the stack into another of its kind. They cannot throw.
var operators = map[kind][]string{
	'I': list(`$I,iadd | $I,isub | $I,imul | $I,iand | $I,ior | $I,ixor | $I,ishl | $I,ishr | $I,iushr | ineg | i2b | i2c | i2s
		=I,iadd | =I,isub | =I,imul | =I,iand | =I,ior | =I,ixor | =I,ishl | =I,ishr | =I,iushr | $I,swap,isub | dup,imul
		$I,&,iand,ishl | $I,&,iand,iushr | &,iand | dup,bipush 7,ishl,swap,bipush 25,iushr,ior
		$I,` + math + `min (II)I | $I,` + math + `max (II)I | ` + math + `abs (I)I | ` + integer + `bitCount (I)I`),
	'J': list(`$J,ladd | $J,lsub | $J,lmul | $J,land | $J,lor | $J,lxor | $I,lshl | $I,lshr | $I,lushr | lneg | l2i,i2l
		=J,ladd | =J,lsub | =J,lmul | =J,land | =J,lor | =J,lxor | =I,lshl | =I,lshr | =I,lushr | $J,dup2_x2,pop2,lsub
		$I,&,iand,lshl | $I,&,iand,lshr | &,i2l,land | dup2,bipush 13,lshl,dup2_x2,pop2,bipush 51,lushr,lxor
		$J,` + math + `min (JJ)J | $J,` + math + `max (JJ)J | ` + math + `abs (J)J`),
	'F': list(`$F,fadd | $F,fsub | $F,fmul | $F,fdiv | fneg | =F,fadd | =F,fmul | =F,fdiv | $F,swap,fsub
		$F,` + math + `min (FF)F | $F,` + math + `max (FF)F | ` + math + `abs (F)F`),
	'D': list(`$D,dadd | $D,dsub | $D,dmul | $D,ddiv | dneg | =D,dadd | =D,dmul | =D,ddiv | d2f,f2d
		$D,` + math + `min (DD)D | $D,` + math + `max (DD)D | ` + math + `abs (D)D | ` + math + `sqrt (D)D`),
}

var expressions = completed(map[kind][]string{
	'I': list(`$I,/I,idiv | $I,/I,irem | $I,dup,/I,dup_x1,idiv,dup_x2,pop,irem,iadd | $J,l2i | $F,f2i | $D,d2i
		$J,$J,lcmp | $F,$F,fcmpl | $F,$F,fcmpg | $D,$D,dcmpl | $D,$D,dcmpg | ?@a,iconst_0,goto @b,@a:,iconst_1,@b:
		$P,getfield Subject z Z | $P,getfield Subject b B | $P,getfield Subject c C | $P,getfield Subject s S
		$P,getfield Subject i I | $P,getfield % i I | $P,dup,getfield Subject i I,$I,iadd,dup_x1,putfield Subject i I
		$i,#,dup2,iaload,dup_x2,iconst_1,iadd,iastore | $o,arraylength | $i,arraylength | $I,++,$I,isub
		$O,instanceof % | $O,instanceof [I | $O,instanceof java/lang/Comparable | $O,instanceof [` + object + ` | $O,` + digest + `
		$I,` + integer + `valueOf (I)Ljava/lang/Integer;,invokevirtual java/lang/Integer intValue ()I
		$P,invokestatic java/lang/Thread holdsLock (` + object + `)Z | $F,` + floatBits + `
		$I,` + integer + `numberOfLeadingZeros (I)I | $J,` + long + `numberOfTrailingZeros (J)I | $I,` + integer + `reverseBytes (I)I
		$I,$I,` + integer + `rotateLeft (II)I | $I,$I,` + integer + `compareUnsigned (II)I | $I,/I,` + math + `floorMod (II)I
		$I,$I,` + math + `addExact (II)I | $P,$I,invokeinterface java/util/function/IntUnaryOperator applyAsInt (I)I`),
	'J': list(`$J,/J,ldiv | $J,/J,lrem | $I,i2l | $I,i2l | $I,i2l,ldc2_w 4294967295,land | $F,f2l | $D,d2l | $P,getfield Subject j J
		$j,#,$J,dup2_x2,lastore | $P,$J,dup2_x1,putfield Subject j J | $D,` + doubleBits + `
		$J,$J,` + math + `multiplyHigh (JJ)J | $J,$I,` + long + `rotateRight (JI)J
		$J,` + long + `valueOf (J)Ljava/lang/Long;,invokevirtual java/lang/Long longValue ()J`),
	'F': list(`$I,i2f | $J,l2f | $D,d2f | $F,$F,frem | $P,getfield Subject f F | $I,invokestatic java/lang/Float intBitsToFloat (I)F`),
	'D': list(`$I,i2d | $J,l2d | $F,f2d | $D,$D,drem | $P,getfield Subject d D
		$D,` + math + `floor (D)D | $D,` + math + `ceil (D)D | $D,` + math + `rint (D)D`),
	'P': list(`new %,dup,$I,invokespecial % <init> (I)V | $I,new %,dup_x1,swap,invokespecial % <init> (I)V
		new %,dup,?@a,$I,invokespecial % <init> (I)V,goto @b,@a:,=I,invokespecial % <init> (I)V,@b:
		new %,dup,$I,invokespecial % <init> (I)V,dup,$P,putfield % next L%;
		new %,dup,$I,invokespecial % <init> (I)V,dup,$J,putfield Subject j J
		late,$P,goto @b,@a:,new %Late,dup,$I,invokespecial %Late <init> (I)V,checkcast %,@b:
		$P,getfield % next L%;,!P | getstatic % shared L%;,!P | $O,dup,instanceof %,ifne @a,pop,$P,@a:,checkcast %
		late,$P,goto @b,@a:,$O,checkcast %,@b:`),
	'O': list(`$P | $P | $i | $o | aconst_null | $o,#,aaload | $P,getfield Subject o ` + object + `
		$I,` + integer + `valueOf (I)Ljava/lang/Integer; | $J,` + long + `valueOf (J)Ljava/lang/Long;`),
	'i': list(`getstatic Subject is2 [I | getstatic % TABLE [I | $m,#,bipush 7,iand,aaload | $i,invokevirtual [I clone ()` + object + `,checkcast [I`),
	'o': list(`bipush 20,anewarray java/lang/Object | late,$o,goto @b,@a:,bipush 20,anewarray %,@b:`),
	'm': list(`bipush 8,#,bipush 20,iadd,bipush 63,iand,multianewarray [[I 2`),
})

// completed adds what all kinds have, and all arrays.
func completed(all map[kind][]string) map[kind][]string {
	for _, k := range []kind(allKinds) {
		e := "$" + string(k)
		for _, operator := range operators[k] {
			all[k] = append(all[k], e+","+operator)
		}
		if constant := "=" + string(k); !isReference(k) {
			all[k] = append(all[k], "?@a,"+constant+",goto @b,@a:,"+constant+",@b:")
		}
		dup := map[int]string{1: "dup", 2: "dup2"}[width(k)]
		all[k] = append(all[k], "?@a,"+e+",goto @b,@a:,"+e+",@b:", e+","+dup+",>"+string(k))
	}
	for _, k := range []kind("zbcsiiijjffdd") {
		e := elements[k]
		all[e.kind] = append(all[e.kind], "$"+string(k)+",#,"+e.prefix+"aload")
		all[k] = append(all[k], "bipush 20,newarray "+e.atype, "#,bipush 63,iand,bipush 20,iadd,newarray "+e.atype)
	}
	return all
}

var effects = list(`$P,$I,putfield Subject z Z | $P,$I,putfield Subject b B | $P,$I,putfield Subject c C | $P,$I,putfield Subject s S
	$P,$I,putfield Subject i I | $P,$I,putfield % i I | $P,$J,putfield Subject j J | $P,$F,putfield Subject f F | $P,$D,putfield Subject d D
	$P,$O,putfield Subject o ` + object + ` | $P,$P,putfield % next L%; | $P,putstatic % shared L%; | ++ | ++
	$z,#,$I,bastore | $b,#,$I,bastore | $c,#,$I,castore | $s,#,$I,sastore | $i,#,$I,iastore | $i,#,$I,iastore
	$j,#,$J,lastore | $f,#,$F,fastore | $d,#,$D,dastore | $o,#,$O,aastore | $i,#,dup2,iaload,$I,iadd,iastore
	$P,dup,$I,putfield Subject i I,$P,getfield Subject i I,>I,$I,putfield Subject i I
	$i,#,dup2,$I,iastore,$i,#,$I,iastore,iaload,>I | $i,#,dup2,iconst_1,iadd,iaload,dup_x2,pop,iaload,iadd,>I
	$P,dup,getfield Subject i I,swap,$P,$I,putfield Subject i I,getfield Subject i I,isub,>I
	$i,#,$i,#,iconst_1,invokestatic java/lang/System arraycopy (` + object + `I` + object + `II)V
	$i,iconst_0,$i,iconst_1,#,invokestatic java/lang/System arraycopy (` + object + `I` + object + `II)V
	$I,/I,idiv,pop | $i,#,iaload,pop | $P,getfield Subject j J,pop2 | #,bipush 100,irem,newarray 10,pop | nop`)

// tests end with a branch that lacks its target, and a ~ in it stands for any comparison.
var tests = list(`$I,if~ | $I,$I,if_icmp~ | $I,$I,if_icmp~ | $I,=I,if_icmp~ | $I,iconst_1,iand,ifeq | $I,iconst_3,iand,ifne | $I,iconst_3,irem,if~
	$J,$J,lcmp,if~ | $J,=J,lcmp,if~ | $F,$F,fcmpl,if~ | $F,$F,fcmpg,if~ | $D,$D,dcmpl,if~ | $D,$D,dcmpg,if~
	$O,ifnull | $O,ifnonnull | $P,$P,if_acmpeq | $P,$P,if_acmpne | $O,instanceof %,ifeq`)

var (
	comparisons = list("eq | ne | lt | ge | gt | le")
	wholeEdges  = []int64{
		0, 1, -1, 2, 3, 7, 8, 10, 16, 31, 32, 33, 63, 64, 127, 128, -128, 255, 256, 4095, 4096, 32767, -32768, 65535, 65536,
		1<<31 - 1, -1 << 31, 1 << 31, 1<<32 - 1, 1 << 32, 1<<63 - 1, -1 << 63,
	}
	realEdges = list("0 | -0 | 1 | -1 | 2 | 0.5 | 0.1 | 3 | -7.25 | 1e10 | 1e-40 | 3e38 | 2147483648 | NaN | Inf | -Inf")
	// caught has the empty string for a handler of any exception.
	caught = []string{
		"", "", "java/lang/Throwable", "java/lang/RuntimeException", "java/lang/RuntimeException", "java/lang/ArithmeticException", "java/lang/NullPointerException",
		"java/lang/IndexOutOfBoundsException", "java/lang/ArrayIndexOutOfBoundsException", "java/lang/ClassCastException", "java/lang/IllegalStateException",
	}
)
