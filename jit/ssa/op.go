// The operations, and the one table that describes them.

package ssa

// An Op is what a value does. The comments list its arguments, and the fields of Value that matter.
type Op uint8

// The operations.
const (
	Const   Op = iota // Int holds the bits; an int's are sign-extended
	Object            // the object in the root Int
	Param             // what slot Int holds on entry
	Phi               // one argument for each predecessor
	Virtual           // an allocation that was removed; only points mention it. That of a Box has its cache

	Binary     // (a, b) Operator
	Unary      // (a) Operator
	Convert    // (a) to the kind of Access
	ZeroExtend // (a) from Int to Long
	Bitcast    // (a)
	Select     // (a, b, then, otherwise) Cond
	AddressOf  // (object)
	Length     // (array), or zero for null
	ClassOf    // (object), or zero for null
	Record     // (offset) Access, Int: something in metaspace that does not change while the frame lasts
	RootAt     // (offset): the object in a root that does not change
	OfThread   // the 32 bits at the offset Int of the thread's context, which do not change
	InstanceOf // (object) Class
	LookUp     // (class, key) in the class's table. If that lacks the key, it deoptimizes if it can, and is otherwise zero

	// A guard gives its first argument back, so that what relies on the guard stays behind it.
	Guard      // (a, b) Cond
	ClassGuard // (object) is exactly a Class
	CastGuard  // (object) is null or a Class
	StoreGuard // (object, array): it may be stored there, as it may if the class of array has the word Int
	Pinned     // (a) or (a, guard): a needless guard, which keeps its users behind the branch or the guard that made it so

	Load         // (object) Access, Alias, at offset Int
	Store        // (object, value) likewise
	LoadElement  // (array, index) Access, Alias, Int bytes further on
	StoreElement // (array, index, value) likewise
	UnsafeLoad   // (base, offset) Access
	UnsafeStore  // (base, offset, value) Access
	UnsafeSwap   // (base, offset, expected, replacement) Access: what it found
	Fence        // Access

	New          // Class
	NewArray     // (length) Class
	Box          // (number, cache, its length) Class, with a field as a Load has: valueOf
	MonitorEnter // (object)
	MonitorExit  // (object)
	Call         // (method, arguments...), which go to the slots from Int on
	Execute      // (operands...): Go runs the instruction, in the frame at slot Int
	Poll         //
	Tally        // counts up at the offset Int, and deoptimizes above zero
	KeepAlive    // (object)
	Threw        // not zero if the call just before it did
	Catch        // the exception of that call
	IdentityHash // (object), or zero for null
	NewMatrix    // (rows, columns) Class, or null if the thread's buffer lacks the room

	MultiplyAdd // (a, b, c)

	// These call the routine at Int, with the arguments that it uses.
	Function // which depends on nothing else
	Inspect  // which changes nothing that the graph can have read
	Routine  // which writes elements, and if its Access is ordered, anything

	// These work on Lanes of the kind Lane. No vector or Pointer outlives a safepoint, so none is Repeatable.
	Pointer     // (base, offset): a Long with the address that an unsafe access would have
	VectorLoad  // (pointer, index) Int bytes further on, in elements of Access; a VectorOp takes it as its last operand, after any third argument
	VectorStore // (pointer, index, value) likewise, or with a mask as well
	Broadcast   // (a)
	Lanewise    // (operands...) VectorOp
	FirstLane   // (a)
	MaskBits    // (mask)
	PollMargin  // a Long that is above zero unless a Poll would stop
	EndVectors  //

	// The ends of blocks.
	Jump
	If     // (a, b) Cond: to the first successor if it holds
	Switch // (key): see Block.Cases
	Return // (result), if there is one
	Throw  // (exception) in the caller, or if it has a Deopt, in the interpreter
	Trap   // deoptimizes

	opCount
)

// Traits are what passes need to know of an Op.
type Traits uint8

// The traits.
const (
	Repeatable Traits = 1 << iota // equal arguments give an equal result, so it may be shared or moved up
	Removable                     // if nothing uses it
	PassesOn                      // its result is its first argument
	Reads                         // the places of its Alias
	Writes                        // the places of its Alias
	Clobbers                      // it may change any place, or order accesses
	Safepoint                     // objects may move while it runs

	pure = Repeatable | Removable
)

var ops = [opCount]struct {
	name   string
	traits Traits
}{
	Const: {"Const", pure}, Object: {"Object", pure}, Param: {"Param", Removable}, Phi: {"Phi", Removable}, Virtual: {"Virtual", 0},

	Binary: {"Binary", pure}, Unary: {"Unary", pure}, Convert: {"Convert", pure}, ZeroExtend: {"ZeroExtend", pure},
	Bitcast: {"Bitcast", pure}, Select: {"Select", pure}, AddressOf: {"AddressOf", pure}, Length: {"Length", pure},
	ClassOf: {"ClassOf", pure}, Record: {"Record", pure}, RootAt: {"RootAt", pure}, OfThread: {"OfThread", pure},
	InstanceOf: {"InstanceOf", pure}, LookUp: {"LookUp", Repeatable},

	Guard: {"Guard", Repeatable | PassesOn}, ClassGuard: {"ClassGuard", Repeatable | PassesOn},
	CastGuard: {"CastGuard", Repeatable | PassesOn}, StoreGuard: {"StoreGuard", Repeatable | PassesOn},
	Pinned: {"Pinned", Removable | PassesOn},

	Load: {"Load", Reads | Removable}, Store: {"Store", Writes},
	LoadElement: {"LoadElement", Reads | Removable}, StoreElement: {"StoreElement", Writes},
	UnsafeLoad: {"UnsafeLoad", 0}, UnsafeStore: {"UnsafeStore", Clobbers}, UnsafeSwap: {"UnsafeSwap", Clobbers}, Fence: {"Fence", 0},

	New: {"New", Removable | Safepoint}, NewArray: {"NewArray", Removable | Safepoint}, Box: {"Box", Removable | Safepoint},
	MonitorEnter: {"MonitorEnter", Clobbers | Safepoint}, MonitorExit: {"MonitorExit", 0},
	Call: {"Call", Clobbers | Safepoint}, Execute: {"Execute", Clobbers | Safepoint},
	Poll: {"Poll", Safepoint}, Tally: {"Tally", 0}, KeepAlive: {"KeepAlive", 0}, Threw: {"Threw", Removable}, Catch: {"Catch", 0},
	IdentityHash: {"IdentityHash", Removable}, NewMatrix: {"NewMatrix", 0},

	MultiplyAdd: {"MultiplyAdd", pure}, Function: {"Function", pure}, Inspect: {"Inspect", 0}, Routine: {"Routine", 0},

	Pointer: {"Pointer", Removable}, VectorLoad: {"VectorLoad", Removable}, VectorStore: {"VectorStore", Clobbers},
	Broadcast: {"Broadcast", Removable}, Lanewise: {"Lanewise", Removable}, FirstLane: {"FirstLane", Removable},
	MaskBits: {"MaskBits", Removable}, PollMargin: {"PollMargin", Removable}, EndVectors: {"EndVectors", 0},

	Jump: {"Jump", 0}, If: {"If", 0}, Switch: {"Switch", 0}, Return: {"Return", 0}, Throw: {"Throw", 0}, Trap: {"Trap", 0},
}

// Has reports whether op has any of the traits.
func (op Op) Has(traits Traits) bool { return ops[op].traits&traits != 0 }

// IsCall reports whether op leaves the method, so that no register survives it.
func (op Op) IsCall() bool { return op >= Call && op <= Execute }

// IsRoutine reports whether op calls a routine.
func (op Op) IsRoutine() bool { return op >= Function && op <= Routine }

func (op Op) String() string { return ops[op].name }

// IsOrdered reports whether v is an access, or a fence, that other accesses may not pass.
func (v *Value) IsOrdered() bool { return v.Access>>8 != 0 }

// ClobbersMemory reports whether anything that was loaded before v must be loaded again after it.
func (v *Value) ClobbersMemory() bool { return v.Op.Has(Clobbers) && !v.IsOffHeap() || v.IsOrdered() }

// IsOffHeap reports whether v is a load or store by Unsafe at an absolute address, where no field or element is.
func (v *Value) IsOffHeap() bool {
	return (v.Op == UnsafeLoad || v.Op == UnsafeStore) && v.Args[0].Kind == Ref && v.Args[0].IsNumber(0)
}

// IsRemovable reports whether v can go if nothing uses it.
func (v *Value) IsRemovable() bool { return v.Op.Has(Removable) && !v.IsOrdered() }
