// Package throw carries Java exceptions through Go code as ordinary errors.
//
// An *Error only describes an exception. The object is made when the error reaches
// Java code, so any package can throw without knowing about threads or the heap.
package throw

import (
	"errors"
	"fmt"
	"strings"
)

// A Class is the internal name of a subclass of Throwable in the boot loader.
type Class string

// The exceptions that the VM itself throws.
const (
	AbstractMethodError            Class = "java/lang/AbstractMethodError"
	ArithmeticException            Class = "java/lang/ArithmeticException"
	ArrayIndexOutOfBoundsException Class = "java/lang/ArrayIndexOutOfBoundsException"
	ArrayStoreException            Class = "java/lang/ArrayStoreException"
	BootstrapMethodError           Class = "java/lang/BootstrapMethodError"
	ClassCastException             Class = "java/lang/ClassCastException"
	ClassCircularityError          Class = "java/lang/ClassCircularityError"
	ClassFormatError               Class = "java/lang/ClassFormatError"
	ClassNotFoundException         Class = "java/lang/ClassNotFoundException"
	CloneNotSupportedException     Class = "java/lang/CloneNotSupportedException"
	AnyError                       Class = "java/lang/Error"
	ExceptionInInitializerError    Class = "java/lang/ExceptionInInitializerError"
	IllegalAccessError             Class = "java/lang/IllegalAccessError"
	IllegalArgumentException       Class = "java/lang/IllegalArgumentException"
	IllegalMonitorStateException   Class = "java/lang/IllegalMonitorStateException"
	IllegalStateException          Class = "java/lang/IllegalStateException"
	IncompatibleClassChangeError   Class = "java/lang/IncompatibleClassChangeError"
	IndexOutOfBoundsException      Class = "java/lang/IndexOutOfBoundsException"
	InstantiationError             Class = "java/lang/InstantiationError"
	InstantiationException         Class = "java/lang/InstantiationException"
	InternalError                  Class = "java/lang/InternalError"
	InterruptedException           Class = "java/lang/InterruptedException"
	IOException                    Class = "java/io/IOException"
	LinkageError                   Class = "java/lang/LinkageError"
	NegativeArraySizeException     Class = "java/lang/NegativeArraySizeException"
	NoClassDefFoundError           Class = "java/lang/NoClassDefFoundError"
	NoSuchFieldError               Class = "java/lang/NoSuchFieldError"
	NoSuchMethodError              Class = "java/lang/NoSuchMethodError"
	NullPointerException           Class = "java/lang/NullPointerException"
	OutOfMemoryError               Class = "java/lang/OutOfMemoryError"
	StackOverflowError             Class = "java/lang/StackOverflowError"
	UnsatisfiedLinkError           Class = "java/lang/UnsatisfiedLinkError"
	UnsupportedClassVersionError   Class = "java/lang/UnsupportedClassVersionError"
	UnsupportedOperationException  Class = "java/lang/UnsupportedOperationException"
	VirtualMachineError            Class = "java/lang/VirtualMachineError"
	VerifyError                    Class = "java/lang/VerifyError"
)

// ErrPending says that the exception already exists, and that the current thread holds it.
var ErrPending = errors.New("a Java exception is pending")

// ErrDropped ends a call into Java whose frames have been dropped.
var ErrDropped = errors.New("the thread has been stopped")

// Error is an exception that has not been made yet.
type Error struct {
	Class   Class
	Message string // empty for null
	Cause   error  // nil, another *Error, or ErrPending
}

// New describes an exception with a message, or with none if message is empty.
func New(class Class, message string) error { return &Error{Class: class, Message: message} }

// Newf is New with a formatted message.
func Newf(class Class, format string, args ...any) error {
	return New(class, fmt.Sprintf(format, args...))
}

// Wrap describes an exception that has a cause.
func Wrap(class Class, message string, cause error) error { return &Error{class, message, cause} }

// NullPointer describes a NullPointerException.
func NullPointer() error { return New(NullPointerException, "") }

// Error returns what Throwable.toString would.
func (e *Error) Error() string {
	name := strings.ReplaceAll(string(e.Class), "/", ".")
	if e.Message == "" {
		return name
	}
	return name + ": " + e.Message
}

// UnsafeFault returns the error for touching, through Unsafe, memory that is not there.
func UnsafeFault() error {
	return New(InternalError, "a fault occurred in an unsafe memory access operation")
}

// Cancelled returns the error that stops a call from Go whose context has ended.
func Cancelled() error { return New(AnyError, "the call from Go has been cancelled") }
