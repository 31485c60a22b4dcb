// Package verify proves that the code of a class is type safe (JVMS 4.9 and 4.10).
//
// One set of rules says what each instruction does to a frame of types. Type checking runs them once over a
// method, against the frames of its StackMapTable. Type inference, for older class files, runs them to a fixed point.
// Where HotSpot departs from the specification, in what it accepts or in when it loads a class, this follows HotSpot.
package verify

import (
	"sync"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A Class is a class or interface that has been loaded. Two are equal if they are the same class.
type Class interface {
	// Name is the internal name. That of a hidden class differs from the one in its file.
	Name() string
	IsInterface() bool
	// Super returns nil for Object.
	Super() Class
}

// A Subject is the class to verify, and its view of other classes.
type Subject interface {
	Class() Class
	// Load asks the subject's loader for a class that is not an array. Verify passes on its error.
	Load(name string) (Class, error)
	// IsProtected reports whether the field or method that c declares or inherits is
	// protected, and is declared outside the subject's run-time package.
	IsProtected(c Class, name, descriptor string) bool
	// Describe spells one of the subject's methods for a message.
	Describe(method *classfile.Member) string
}

// A verifier holds the state of one Verify. Its buffers serve each method in turn, and then the next class.
type verifier struct {
	Subject
	file      *classfile.Class
	pool      *classfile.Pool
	inferring bool
	names
	this vtype

	method *classfile.Member
	code   classfile.Code
	result vtype  // top for void
	marks  []mark // by bytecode index, up to the end of the code
	guards []guard

	guardIndex classfile.HandlerIndex

	bci int
	in  bytecode.Instruction
	frame
	edits int // counts the changes to the frame that a handler would see
	kept  int // how many slots the method's other frames have

	stackMap
	inference
}

// verifiers keeps used ones, since a short program ends before Go collects, and so pays in memory for all its garbage.
var verifiers = sync.Pool{New: func() any { return &verifier{names: names{numbers: map[string]vtype{}}} }}

// A mark is what is known of a position in the code.
type mark struct {
	starts bool   // an instruction starts here
	frame  uint16 // one more than the index of its stack map frame, or of its block
}

// A guard is an exception handler.
type guard struct {
	classfile.Handler
	caught vtype
	edits  int // of the last frame that flowed to it
}

// Verify checks every method of file, which has passed format checking. The error is a VerifyError,
// a ClassFormatError for a malformed table, or one from Load.
func Verify(file *classfile.Class, subject Subject) error {
	v := verifiers.Get().(*verifier)
	defer v.release()
	v.Subject, v.file, v.pool, v.inferring = subject, file, &file.Pool, file.Major < classfile.Java6
	v.nameFirstClasses()
	r := v.verifyMethods()
	if r.class != "" && file.Major == classfile.Java6 {
		v.inferring = true
		message := r.message // it says more than the second would
		r = v.verifyMethods()
		r.message = message
	}
	if r.class != "" {
		return throw.New(r.class, r.message)
	}
	return r.fatal
}

func (v *verifier) release() {
	for _, c := range v.classes { // clear would take as long as for the largest class so far
		delete(v.numbers, c.name)
	}
	clear(v.classes)
	v.classes = v.classes[:0]
	verifiers.Put(v)
}

func (v *verifier) verifyMethods() (r refusal) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case refusal:
			r = problem
		default:
			panic(problem)
		}
	}()
	for i := range v.file.Methods {
		v.method = &v.file.Methods[i]
		var ok bool
		if v.code, ok = v.method.Code(); !ok {
			continue
		}
		v.enterMethod()
		v.markInstructions()
		if v.inferring {
			v.inferTypes()
		} else {
			v.checkTypes()
		}
	}
	return refusal{}
}

// enterMethod sets up the frame in which the method starts.
func (v *verifier) enterMethod() {
	v.bci, v.edits, v.kept = nowhere, 1, 0
	v.frame = frame{locals: v.locals[:0], stack: v.stack[:0]}
	switch {
	case v.method.Flags.Is(classfile.Static):
	case v.method.Name == constructor && v.this != object:
		v.locals, v.flags = append(v.locals, uninitializedThis), thisUninitialized
	default:
		v.locals = append(v.locals, v.this)
	}
	v.locals, v.result = v.appendParams(v.locals, v.method.Descriptor)
}

// maxKept bounds the memory for a method, whose every branch could otherwise cost a copy of 65,535 locals.
const maxKept = 1 << 25

// keep accounts for the slots of a new frame.
func (v *verifier) keep(slots int) {
	if v.kept += slots; v.kept > maxKept {
		panic(refusal{fatal: throw.Newf(throw.OutOfMemoryError, "method '%s' has too many branches and locals to verify", v.Describe(v.method))})
	}
}

// decode makes the instruction at bci the current one.
func (v *verifier) decode(bci int) (ok bool) {
	v.bci = bci
	v.in, ok = bytecode.Decode(v.code.Bytes, bci)
	return ok
}

// flowToHandlers calls flow for each handler of the current instruction that has not seen the present frame.
func (v *verifier) flowToHandlers(flow func(*verifier, *guard)) {
	for _, i := range v.guardIndex.Near(v.bci) {
		if g := &v.guards[i]; g.edits != v.edits && int(g.Start) <= v.bci && v.bci < int(g.End) {
			g.edits = v.edits
			flow(v, g)
		}
	}
}

// zeroed returns n zero values, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }
