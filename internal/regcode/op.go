// The instruction set.

package regcode

// An Op says what an instruction does. A suffix names the type of its operands, by descriptor
// or by width, and K marks an immediate one.
type Op uint8

// The instructions.
const (
	// Enter starts every method. Calls skip it unless the stack, a safepoint or the profiler needs attention.
	Enter Op = iota

	// A ← B, A ← K, or A ← the object in root K.
	Move32
	Move64
	Const32
	Const64
	LoadRoot

	// A ← B op C.
	AddI
	SubI
	MulI
	DivI
	RemI
	AndI
	OrI
	XorI
	ShlI
	ShrI
	UshrI
	AddJ
	SubJ
	MulJ
	DivJ
	RemJ
	AndJ
	OrJ
	XorJ
	ShlJ
	ShrJ
	UshrJ
	AddF
	SubF
	MulF
	DivF
	RemF
	AddD
	SubD
	MulD
	DivD
	RemD
	MinI
	MaxI
	MulHighJ

	// A ← B op K. A divisor is neither 0 nor -1, and a shift count is in range.
	AddIK
	MulIK
	DivIK
	RemIK
	AndIK
	OrIK
	XorIK
	ShlIK
	ShrIK
	UshrIK
	AddJK
	MulJK
	DivJK
	RemJK
	AndJK
	OrJK
	XorJK
	ShlJK
	ShrJK
	UshrJK

	// A ← op B.
	NegI
	NegJ
	NegF
	NegD
	AbsD
	SqrtD
	FloorD
	CeilD
	BitCountI
	LeadingZerosI
	TrailingZerosI
	BitCountJ
	LeadingZerosJ
	TrailingZerosJ

	// A ← B, converted. They are in the order of their bytecodes.
	I2J
	I2F
	I2D
	J2I
	J2F
	J2D
	F2I
	F2J
	F2D
	D2I
	D2J
	D2F
	I2B
	I2C
	I2S

	// A ← -1, 0 or 1, as lcmp, fcmpl and the rest.
	CmpJ
	CmplF
	CmpgF
	CmplD
	CmpgD

	// Go forward by X bytes if B compares so with C, or with K. References compare as ints.
	IfEqI
	IfNeI
	IfLtI
	IfLeI
	IfEqJ
	IfNeJ
	IfLtJ
	IfLeJ
	IfEqF
	IfNeF
	IfLtF
	IfLeF
	IfNotLtF
	IfNotLeF
	IfEqD
	IfNeD
	IfLtD
	IfLeD
	IfNotLtD
	IfNotLeD
	IfEqIK
	IfNeIK
	IfLtIK
	IfLeIK
	IfGtIK
	IfGeIK
	IfEqJK
	IfNeJK
	IfLtJK
	IfLeJK
	IfGtJK
	IfGeJK

	// Goto goes forward by X bytes. Loop is the only way back: it polls, and counts K down.
	// A switch on B has its table K bytes on, and its default X bytes on.
	Goto
	Loop
	TableSwitch
	LookupSwitch

	// A result goes from B to slot 0, where the caller put the first argument.
	Return
	Return32
	Return64
	Throw

	// A ← B[C], B[C] ← A, and A ← B.length.
	LoadByte
	LoadChar
	LoadShort
	Load32
	Load64
	Store8
	Store16
	Store32
	Store64
	StoreRef
	Length

	// A ← the field at offset K of B, or of the mirror in root X, and the reverse. C is an Access.
	GetField8
	GetField32
	GetField64
	GetFieldAny
	PutField32
	PutField64
	PutFieldRef
	PutFieldAny
	GetStatic32
	GetStatic64
	GetStaticAny
	PutStatic32
	PutStatic64
	PutStaticAny

	// K is a class. X is the size of New's object, the element shift of NewArray's, or the class's display offset.
	New
	NewArray
	NewMultiArray
	CheckCast
	InstanceOf

	// The locking of a method that was not proved balanced, which only the slow path runs. C is the frame's mark.
	MarkLocks    // A ← the mark: where the monitors of this frame will start
	CheckedExit  // MonitorExit of B, which must be one of them
	CheckLocks   // there must be none
	ReleaseLocks // exit them all; there must have been K

	// The object is in B. C of MonitorEnter is where it was just copied from, or else B.
	MonitorEnter
	MonitorExit

	// Calls take B slots of arguments from A on, and leave a result in A.
	Call              // method K
	CallOn            // method K, unless the receiver is null
	CallCached        // the method that inline cache K has for the receiver
	CallVirtual       // through the vtable, at offset X
	CallInterface     // through the table, with key X
	CallLinked        // method K, with the object in root X as an extra argument
	CallLinkedOn      // the same, unless the receiver is null
	CallBasic         // the entry of a method handle: field X of its field K
	CallMember        // the target of the last argument, a MemberName
	CallMemberSpecial // the same, unless the receiver is null
	CallMemberOn      // the method that the receiver selects for that target

	// The whole body of a native or intrinsic method. Where a fast path gives up, the native runs.
	// C is the Access of an Unsafe method. A Fence with none orders only stores, and may also end a constructor.
	Native
	GetClass
	IdentityHash
	CurrentThread
	AllocateInstance
	RegisterFinalizer // the constructor of Object, which does nothing unless the class has a finalizer
	UnsafeGet
	UnsafePut
	UnsafeCompareAndSet
	UnsafeCompareAndExchange
	Fence

	// Trace shows the frame at the bytecode K, with the B slots of its operand stack from A on. Only the slow path runs it.
	Trace

	// Instructions with a symbolic reference. The first run links each into one of those above.
	LinkConstant
	LinkGetField
	LinkPutField
	LinkGetStatic
	LinkPutStatic
	LinkNew
	LinkPrimitiveArray
	LinkReferenceArray
	LinkMultiArray
	LinkCheckCast
	LinkInstanceOf
	LinkVirtual
	LinkSpecial
	LinkStatic
	LinkInterface
	LinkDynamic

	// OpCount is the number of instructions.
	OpCount
)

// HasCache reports whether operand K is an inline cache.
func (op Op) HasCache() bool { return op >= CallCached && op <= CallInterface }
