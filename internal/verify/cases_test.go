// Small methods, each with HotSpot's verdict on it as version 61 and as version 49. Where JDK 17 and 25 differ, it is one of the two.

package verify_test

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/classtest"
)

type method = classtest.Class

const (
	ok        = ""
	object    = "java/lang/Object"
	list      = "java/util/AbstractList"
	initSuper = " invokespecial java/lang/Object <init> ()V"
	badType   = "Bad type on operand stack"
	noJsr     = "Bad instruction: a8"
)

var ints256 = "(" + strings.Repeat("I", 256) + ")V"

var cases = map[string]struct {
	method
	checked, inferred string // the first line of the message, without the names of the class and method
}{
	"underflow":       {method{Code: "pop, return"}, "Operand stack underflow", "Unable to pop operand off an empty stack"},
	"overflow":        {method{Stack: 1, Code: "lconst_0, return"}, "Operand stack overflow", "Stack size too large"},
	"float as int":    {method{Code: "fconst_0, ineg, return"}, badType, "Expecting to find integer on stack"},
	"int as object":   {method{Code: "iconst_0, astore_0, return"}, badType, "Expecting to find object/array on stack"},
	"split long":      {method{Code: "lconst_0, iconst_0, swap, return"}, badType, "Attempt to split long or double on the stack"},
	"dup over a long": {method{Code: "lconst_0, fconst_0, dup_x2, fneg, pop, lneg, pop2, fneg, return"}, ok, ok},
	"falls off":       {method{Code: "nop"}, "Control flow falls through code end", "Falling off the end of the code"},
	"unknown opcode":  {method{Code: "bytes 250"}, "Bad instruction", "Illegal instruction found at offset 0"},
	"dead code":       {method{Code: "return, iadd"}, "Expecting a stack map frame", ok},
	"wrong result":    {method{Method: "static m ()I", Code: "fconst_0, freturn"}, "Bad return type", "Wrong return type in function"},
	"256 arguments": {
		method{Stack: 256, Code: strings.Repeat("iconst_0, ", 256) + "invokestatic T m " + ints256 + ", return"},
		ok, "Signature " + ints256 + " has too many arguments",
	},

	"unset local":       {method{Code: "iload_1, return"}, "Bad local variable type", "Accessing value from uninitialized register 1"},
	"beyond the locals": {method{Locals: 1, Code: "lconst_0, lstore_0, return"}, "Local variable table overflow", "Illegal local variable number"},
	"broken long": {
		method{Code: "lconst_0, lstore_0, iconst_0, istore_1, lload_0, return"},
		"Bad local variable type", "Register pair 0/1 contains wrong type",
	},

	"into an instruction": {
		method{Code: "bytes 167 0 1, return"}, "Expecting a stackmap frame at branch target 1", "Illegal target of jump or branch",
	},
	"unsorted switch": {
		method{Code: "iconst_0, lookupswitch L 2 L 1 L, L: frame /, return"}, "Bad lookupswitch instruction", "Unsorted lookup switch",
	},
	"growing loop": {
		method{Code: "L: frame /, iconst_0, goto L"}, "Inconsistent stackmap frames at branch target 0", "Inconsistent stack height 1 != 0",
	},
	"dead value of two kinds": {
		method{Code: "iconst_0, iconst_0, ifeq L, pop, aconst_null, L: frame / top, return"}, ok, "Mismatched stack types",
	},
	"untrue frame": {method{Code: "iconst_0, istore_0, frame F /, return"}, "Instruction type does not match stack map", ok},
	"handler sees a store": {
		method{Method: "static m (I)V", Code: `A: fconst_0, fstore_0, nop, B: return
			H: frame I / java/lang/Throwable, iload_0, return, catch A B H`},
		"Stack map does not match the one at exception handler 4", "Accessing value from uninitialized register 0",
	},
	"handler misses the last store": {
		method{Method: "static m (I)V", Code: `A: fconst_0, fstore_0, B: return
			H: frame I / java/lang/Throwable, iload_0, return, catch A B H`}, ok, ok,
	},
	"catch a string": {
		method{Code: "A: return, H: frame / java/lang/String, return, catch A H H java/lang/String"},
		"Catch type is not a subclass of Throwable in exception handler 1", "catch_type not a subclass of Throwable",
	},

	"booleans as bytes": {method{Method: "static m ([Z)I", Code: "aload_0, iconst_0, baload, ireturn"}, ok, ok},
	"chars as shorts": {
		method{Method: "static m ([C)I", Code: "aload_0, iconst_0, saload, ireturn"},
		badType + " in saload", "Expecting to find array of shorts on stack",
	},
	"covariant array":       {method{Method: "static m ([[Ljava/lang/Long;)[[Ljava/lang/Number;", Code: "aload_0, areturn"}, ok, ok},
	"array as Cloneable":    {method{Method: "static m ([[I)[Ljava/lang/Cloneable;", Code: "aload_0, areturn"}, ok, ok},
	"array as an interface": {method{Method: "static m ([I)Ljava/lang/Runnable;", Code: "aload_0, areturn"}, "Bad return type", ok},
	"class as an interface": {method{Method: "static m (Ljava/lang/Long;)Ljava/lang/Runnable;", Code: "aload_0, areturn"}, ok, ok},
	"too many dimensions": {
		method{Code: "iconst_0, dup, multianewarray [I 2, return"},
		"Illegal dimension in multianewarray instruction: 2", "Illegal dimension argument",
	},
	"common superclass": {
		method{Method: "static m ([Ljava/lang/Long;[Ljava/lang/Byte;)[Ljava/lang/Number;", Code: `aload_0, dup, ifnull L
			pop, aload_1, L: frame / [Ljava/lang/Number;, areturn`}, ok, ok,
	},
	"wrong argument": {
		method{Method: "static m (Ljava/lang/Number;)V", Code: "aload_0, invokestatic T take (Ljava/lang/Long;)V, return"},
		badType, "Incompatible argument to function",
	},

	"use before construction": {method{Code: "new T, getfield T own I, return"}, badType, "Expecting to find object/array on stack"},
	"construct twice": {
		method{Code: "new java/lang/Object, dup," + initSuper + "," + initSuper + ", return"},
		"Bad operand type when invoking <init>", "Expecting to find unitialized object on stack",
	},
	"construct as another class": {
		method{Code: "new T," + initSuper + ", return"}, "Call to wrong <init> method", "Call to wrong initialization method",
	},
	"loop while uninitialized": {
		method{Code: "N: new java/lang/Object, L: frame / @N, iconst_0, ifne L," + initSuper + ", return"}, ok, ok,
	},
	"lock before construction": {method{Code: "new T, monitorenter, return"}, ok, "Expecting to find object/array on stack"},
	"no super call": {
		method{Method: "<init> ()V", Code: "return"},
		"Constructor must call super() or this() before return", "Constructor must call super() or this()",
	},
	"skip the superclass": {
		method{Super: list, Method: "<init> ()V", Code: "aload_0," + initSuper + ", return"},
		"Bad <init> method call", "Call to wrong initialization method",
	},
	"own field first": {method{Method: "<init> ()V", Code: "aload_0, iconst_0, putfield T own I, aload_0," + initSuper + ", return"}, ok, ok},
	"inherited field first": {
		method{Super: list, Method: "<init> ()V", Code: "aload_0, iconst_0, putfield T modCount I, aconst_null, athrow"},
		badType + " in putfield", "Expecting to find object/array on stack",
	},
	"retry a failed super call": {
		method{Method: "<init> ()V", Code: `A: frame this /, aload_0,` + initSuper + `, B: return
			H: frame this / java/lang/Throwable, pop, goto A, catch A B H`},
		"Stack map does not match the one at exception handler 5", "Accessing value from uninitialized register 0",
	},

	"protected field of this": {method{Super: list, Method: "m ()I", Code: "aload_0, getfield " + list + " modCount I, ireturn"}, ok, ok},
	"protected field of another": {
		method{Super: list, Method: "m (Ljava/util/Vector;)I", Code: "aload_1, getfield " + list + " modCount I, ireturn"},
		"Bad access to protected data in getfield", "Bad access to protected data",
	},
	"clone a string": {
		method{Method: "m (Ljava/lang/String;)V", Code: "aload_1, invokevirtual " + object + " clone ()Ljava/lang/Object;, return"},
		"Bad access to protected data in invokevirtual", "Bad access to protected data",
	},
	"clone an array": {method{Method: "m ([I)V", Code: "aload_1, invokevirtual " + object + " clone ()Ljava/lang/Object;, return"}, ok, ok},
	"protected constructor": {
		method{Super: list, Code: "new " + list + ", invokespecial " + list + " <init> ()V, return"},
		"Bad access to protected <init> method", "Bad access to protected data",
	},
	"special call of a stranger": {
		method{Method: "m ()V", Code: "aload_0, invokespecial java/lang/Thread run ()V, return"},
		"Bad invokespecial instruction: current class isn't assignable to reference class.", "Illegal use of nonvirtual function call",
	},

	"subroutine keeps other locals": {
		method{Code: "iconst_0, istore_0, jsr S, iload_0, i2f, fstore_0, jsr S, fload_0, return, S: astore_1, ret 1"}, noJsr, ok,
	},
	"subroutine changes a local": {
		method{Code: "iconst_0, istore_0, jsr S, iload_0, return, S: astore_1, fconst_0, fstore_0, ret 1"},
		noJsr, "Register 0 contains wrong type",
	},
	"return from two subroutines": {method{Code: "jsr S, return, S: astore_0, jsr U, iadd, U: astore_1, ret 0"}, noJsr, ok},
	"address stored further in":   {method{Code: "jsr S, return, S: jsr U, ret 0, U: astore_1, dup, astore_0, astore_2, ret 1"}, noJsr, ok},
	"recursive subroutine":        {method{Code: "jsr S, return, S: astore_0, jsr S, ret 0"}, noJsr, "Recursive call to jsr entry"},
	"return twice":                {method{Code: "jsr S, ret 0, S: astore_0, ret 0"}, noJsr, "Multiple returns to single jsr"},
	"load a return address":       {method{Code: "jsr S, S: astore_0, aload_0, return"}, noJsr, "Cannot load return address from register 0"},
	"uninitialized across a subroutine": {
		method{Code: "new java/lang/Object, jsr S," + initSuper + ", return, S: astore_0, ret 0"},
		noJsr, "Expecting to find unitialized object on stack",
	},
}
