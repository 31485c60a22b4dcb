// How a class is refused. First lines are HotSpot's, since programs and their users match on them.

package verify

import (
	"fmt"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A refusal carries an error out of the verifier, in a panic.
type refusal struct {
	class   throw.Class
	message string
	fatal   error // in place of those, after which inference does not get to try a class of version 50
}

// nowhere is the position of no instruction.
const nowhere = -1

// A rule is something that code can break. It is written as the two messages for that: the one of type checking,
// a bar, and the one of type inference. Without a bar it is the same for both, or only one of them applies it.
type rule string

const stackMapFormat = "StackMapTable format error: "

// The static constraints.
const (
	badInstruction        rule = "Bad instruction|Illegal instruction found at offset %d"
	cutInstruction        rule = "Bad instruction|Code stops in the middle of instruction  starting at offset %d"
	hasSubroutine         rule = "Bad instruction: %02x"
	badTarget             rule = "Illegal target of jump or branch"
	badDefault            rule = "Illegal default target in switch"
	badCase               rule = "Illegal branch in tableswitch"
	badPadding            rule = "Nonzero padding byte in lookupswitch or tableswitch|Non zero padding bytes in switch"
	unsortedSwitch        rule = "Bad lookupswitch instruction|Unsorted lookup switch"
	badEntryIndex         rule = "Illegal constant pool index %d in class %s|Illegal constant pool index"
	badEntryType          rule = "Illegal type at constant pool entry %d in class %s|Illegal type in constant pool"
	fieldOfArray          rule = "Expecting reference to class in class %s at constant pool index %d"
	newOfArray            rule = "Illegal new instruction|Illegal creation of multi-dimensional array"
	badArrayCode          rule = "Illegal newarray instruction|Bad type passed to newarray"
	tooManyDimensions     rule = "Illegal anewarray instruction, array has more than 255 dimensions|Array with too many dimensions"
	multiNotArray         rule = "Illegal constant pool index in multianewarray instruction|Illegal dimension argument"
	badDimensions         rule = "Illegal dimension in multianewarray instruction: %d|Illegal dimension argument"
	dynamicTooEarly       rule = "invokedynamic bytecode is not supported in this class file version"
	badDynamicPadding     rule = "Third and fourth operand bytes of invokedynamic must be zero"
	badInterfacePadding   rule = "Fourth operand byte of invokeinterface must be zero"
	badArgumentCount      rule = "Inconsistent args count operand in invokeinterface|Inconsistent args_size for invokeinterface"
	constructorNotSpecial rule = "Illegal call to internal method|Must call initializers using invokespecial"
	callsInitializer      rule = "Illegal call to internal method"
	specialIndirect       rule = "Bad invokespecial instruction: interface method reference is in an indirect superinterface."
	specialNotInherited   rule = "Bad invokespecial instruction: current class isn't assignable to reference class." +
		"|Illegal use of nonvirtual function call"
)

// The tables of a method.
const (
	badGuardStart     rule = "Illegal exception table start_pc %d|Illegal exception table range"
	badGuardEnd       rule = "Illegal exception table end_pc %d|Illegal exception table range"
	badGuardTarget    rule = "Illegal exception table handler_pc %d|Illegal exception table handler"
	badCatchType      rule = "Catch type is not a subclass of Throwable in exception handler %d|catch_type not a subclass of Throwable"
	badVariableStart  rule = "Illegal local variable table start_pc %d"
	badVariableLength rule = "Illegal local variable table length %d"
	badFrameOffset    rule = "StackMapTable error: bad offset"
	badFrameSize      rule = stackMapFormat + "bad type array size"
	badFrameNew       rule = stackMapFormat + "bad offset for Uninitialized"
)

// The flow of control.
const (
	fallsOff            rule = "Control flow falls through code end|Falling off the end of the code"
	noFrame             rule = "Expecting a stack map frame"
	noFrameAtTarget     rule = "Expecting a stackmap frame at branch target %d"
	frameMismatch       rule = "Instruction type does not match stack map"
	jumpMismatch        rule = "Inconsistent stackmap frames at branch target %d"
	handlerMismatch     rule = "Stack map does not match the one at exception handler %d"
	stackHeights        rule = "Inconsistent stack height %d != %d"
	stackTypes          rule = "Mismatched stack types"
	recursiveSubroutine rule = "Recursive call to jsr entry"
	multipleReturns     rule = "Multiple returns to single jsr"
	badReturn           rule = "Illegal return from subroutine"
)

// The operand stack and the locals.
const (
	overflow           rule = "Operand stack overflow|Stack size too large"
	underflow          rule = "Operand stack underflow|Unable to pop operand off an empty stack"
	badOperand         rule = "Bad type on operand stack"
	badOperandIn       rule = "Bad type on operand stack in %s"
	expecting          rule = "Expecting to find %s on stack"
	splitsValue        rule = "Bad type on operand stack|Attempt to split long or double on the stack"
	badLocalIndex      rule = "Local variable table overflow|Illegal local variable number"
	badLocal           rule = "Bad local variable type|Register %d contains wrong type"
	badLocalPair       rule = "Bad local variable type|Register pair %d/%d contains wrong type"
	unsetLocal         rule = "Bad local variable type|Accessing value from uninitialized register %d"
	unsetLocalPair     rule = "get long/double overflows locals|Accessing value from uninitialized register pair %d/%d"
	loadsReturnAddress rule = "Cannot load return address from register %d"
)

// Objects, members and results.
const (
	badResult            rule = "Bad return type|Wrong return type in function"
	missingResult        rule = "Method expects a return value|Wrong return type in function"
	unexpectedResult     rule = "Method does not expect a return value|Wrong return type in function"
	notThrowable         rule = "Can only throw Throwable objects"
	badFieldValue        rule = "Bad type in putfield/putstatic"
	badFieldHolder       rule = "Incompatible type for getting or setting field"
	badReceiver          rule = "Incompatible object argument for function call"
	badSpecialReceiver   rule = "Incompatible object argument for invokespecial"
	tooManyArguments     rule = "Signature %s has too many arguments"
	badArgument          rule = "Incompatible argument to function"
	protectedAccess      rule = "Bad access to protected data in %s|Bad access to protected data"
	protectedConstructor rule = "Bad access to protected <init> method|Bad access to protected data"
	newTwice             rule = "Uninitialized object on stack at creating point"
	alreadyInitialized   rule = "Bad operand type when invoking <init>|Expecting to find unitialized object on stack"
	wrongConstructor     rule = "Call to wrong <init> method|Call to wrong initialization method"
	badSuperCall         rule = "Bad <init> method call|Call to wrong initialization method"
	noSuperCall          rule = "Constructor must call super() or this() before return|Constructor must call super() or this()"
	returnAfterFailure   rule = "Cannot return normally"
)

// word returns the message for a broken rule, with as many of args as it mentions.
func (v *verifier) word(broken rule, args []any) string {
	format, other, differ := strings.Cut(string(broken), "|")
	if differ && v.inferring {
		format = other
	}
	message := fmt.Sprintf(format, args[:strings.Count(format, "%")]...)
	if v.inferring {
		return fmt.Sprintf("(class: %s, method: %s signature: %s) %s", v.Class().Name(), v.method.Name, v.method.Descriptor, message)
	}
	return message
}

// fail refuses the class with a VerifyError.
func (v *verifier) fail(broken rule, args ...any) {
	v.failBecause("Error exists in the bytecode", broken, args...)
}

// mismatch is fail for a value of the wrong type.
func (v *verifier) mismatch(broken rule, have, want vtype, args ...any) {
	v.failBecause("Type "+v.spell(have)+" is not assignable to "+v.spell(want), broken, args...)
}

// failBecause adds the location and the reason to a message of type checking. One of inference is a single line.
func (v *verifier) failBecause(reason string, broken rule, args ...any) {
	message := v.word(broken, args)
	if !v.inferring {
		at := max(0, v.bci)
		instruction := "<invalid>"
		if at < len(v.code.Bytes) {
			instruction = bytecode.Opcode(v.code.Bytes[at]).String()
		}
		message += fmt.Sprintf("\nException Details:\n  Location:\n    %s.%s%s @%d: %s\n  Reason:\n    %s\n",
			v.Class().Name(), v.method.Name, v.method.Descriptor, at, instruction, reason)
	}
	panic(refusal{class: throw.VerifyError, message: message})
}

// malformed refuses the class with a ClassFormatError.
func (v *verifier) malformed(broken rule, args ...any) {
	message := v.word(broken, args)
	if !v.inferring {
		message += " in method '" + v.Describe(v.method) + "'"
	}
	panic(refusal{class: throw.ClassFormatError, message: message})
}

// javaName returns the name of the subject as source code spells it.
func (v *verifier) javaName() string { return strings.ReplaceAll(v.Class().Name(), "/", ".") }

// spellExpected names a primitive type after either of its slots.
func (v *verifier) spellExpected(t vtype) string { return strings.TrimSuffix(v.spell(t), "_2nd") }

func spellComponents(t vtype) string {
	return [...]string{
		integer: "ints", float: "floats", double: "doubles", long: "longs",
		byteType: "bytes or Booleans", char: "chars", short: "shorts", anyReference: "objects or arrays",
	}[t]
}
