// The one table that describes each instruction. The analyses, the printer and the compiler read it.

package regcode

import (
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
)

// A Form says how an instruction uses its operands, and where it may go next.
type Form uint16

// The parts of a form.
const (
	DefinesA Form = 1 << iota // unless the kind in its Note is void
	UsesA
	UsesB
	UsesC
	UsesArgs // the B slots from A on
	Immediate
	Jumps // by X bytes
	Ends  // it does not go on to the next instruction
	Calls
	Unlinked

	unary   = DefinesA | UsesB
	binary  = unary | UsesC
	binaryK = unary | Immediate
	branch  = UsesB | UsesC | Jumps
	branchK = UsesB | Immediate | Jumps
	body    = DefinesA | UsesArgs
	call    = body | Calls
)

// Has reports whether f has any of the given parts.
func (f Form) Has(parts Form) bool { return f&parts != 0 }

// An Operator is the arithmetic that an instruction does, whatever the type.
type Operator uint8

// The operators.
const (
	NoOperator Operator = iota
	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	Ushr
	Min
	Max
	MulHigh
	RotateLeft // by a constant; only the optimizer finds these
	MulHighUnsigned
	DivUnsigned
	Compress // the bits that a mask has, as Integer.compress
	Expand
	MultiplyAdd // with one rounding
	Neg
	Abs
	Sqrt
	Floor
	Ceil
	Rint
	ReverseBytes
	ReverseBits
	BitCount
	LeadingZeros
	TrailingZeros
	Convert
	CompareL // NaN gives -1
	CompareG // NaN gives 1
)

func (o Operator) String() string {
	return strings.Fields(`None Add Sub Mul Div Rem And Or Xor Shl Shr Ushr Min Max MulHigh RotateLeft MulHighUnsigned DivUnsigned Compress Expand MultiplyAdd
		Neg Abs Sqrt Floor Ceil Rint ReverseBytes ReverseBits BitCount LeadingZeros TrailingZeros Convert CompareL CompareG`)[o]
}

// A Cond is the condition of a branch. NotLt and NotLe differ from Ge and Gt in holding for NaN.
type Cond uint8

// The conditions, in the order of the bytecodes ifeq to ifle.
const (
	Eq Cond = iota
	Ne
	Lt
	Ge
	Gt
	Le
	NotLt
	NotLe
)

// Info describes an Op.
type Info struct {
	Name     string
	Form     Form
	Type     classfile.Kind // of the operands of arithmetic and comparisons
	Operator Operator
	Cond     Cond
}

// Info returns the description of op.
func (op Op) Info() *Info { return &infos[op] }

// ConvertsTo returns the kind that a conversion makes, which ends its name.
func (op Op) ConvertsTo() classfile.Kind { return classfile.Kind(infos[op].Name[2]) }

func (op Op) String() string { return infos[op].Name }

var infos = [OpCount]Info{
	Enter: {Name: "Enter"},

	Move32:   {Name: "Move32", Form: unary},
	Move64:   {Name: "Move64", Form: unary},
	Const32:  {Name: "Const32", Form: DefinesA | Immediate},
	Const64:  {Name: "Const64", Form: DefinesA | Immediate},
	LoadRoot: {Name: "LoadRoot", Form: DefinesA | Immediate},

	AddI:     {Name: "AddI", Form: binary, Type: classfile.Int, Operator: Add},
	SubI:     {Name: "SubI", Form: binary, Type: classfile.Int, Operator: Sub},
	MulI:     {Name: "MulI", Form: binary, Type: classfile.Int, Operator: Mul},
	DivI:     {Name: "DivI", Form: binary, Type: classfile.Int, Operator: Div},
	RemI:     {Name: "RemI", Form: binary, Type: classfile.Int, Operator: Rem},
	AndI:     {Name: "AndI", Form: binary, Type: classfile.Int, Operator: And},
	OrI:      {Name: "OrI", Form: binary, Type: classfile.Int, Operator: Or},
	XorI:     {Name: "XorI", Form: binary, Type: classfile.Int, Operator: Xor},
	ShlI:     {Name: "ShlI", Form: binary, Type: classfile.Int, Operator: Shl},
	ShrI:     {Name: "ShrI", Form: binary, Type: classfile.Int, Operator: Shr},
	UshrI:    {Name: "UshrI", Form: binary, Type: classfile.Int, Operator: Ushr},
	AddJ:     {Name: "AddJ", Form: binary, Type: classfile.Long, Operator: Add},
	SubJ:     {Name: "SubJ", Form: binary, Type: classfile.Long, Operator: Sub},
	MulJ:     {Name: "MulJ", Form: binary, Type: classfile.Long, Operator: Mul},
	DivJ:     {Name: "DivJ", Form: binary, Type: classfile.Long, Operator: Div},
	RemJ:     {Name: "RemJ", Form: binary, Type: classfile.Long, Operator: Rem},
	AndJ:     {Name: "AndJ", Form: binary, Type: classfile.Long, Operator: And},
	OrJ:      {Name: "OrJ", Form: binary, Type: classfile.Long, Operator: Or},
	XorJ:     {Name: "XorJ", Form: binary, Type: classfile.Long, Operator: Xor},
	ShlJ:     {Name: "ShlJ", Form: binary, Type: classfile.Long, Operator: Shl},
	ShrJ:     {Name: "ShrJ", Form: binary, Type: classfile.Long, Operator: Shr},
	UshrJ:    {Name: "UshrJ", Form: binary, Type: classfile.Long, Operator: Ushr},
	AddF:     {Name: "AddF", Form: binary, Type: classfile.Float, Operator: Add},
	SubF:     {Name: "SubF", Form: binary, Type: classfile.Float, Operator: Sub},
	MulF:     {Name: "MulF", Form: binary, Type: classfile.Float, Operator: Mul},
	DivF:     {Name: "DivF", Form: binary, Type: classfile.Float, Operator: Div},
	RemF:     {Name: "RemF", Form: binary, Type: classfile.Float, Operator: Rem},
	AddD:     {Name: "AddD", Form: binary, Type: classfile.Double, Operator: Add},
	SubD:     {Name: "SubD", Form: binary, Type: classfile.Double, Operator: Sub},
	MulD:     {Name: "MulD", Form: binary, Type: classfile.Double, Operator: Mul},
	DivD:     {Name: "DivD", Form: binary, Type: classfile.Double, Operator: Div},
	RemD:     {Name: "RemD", Form: binary, Type: classfile.Double, Operator: Rem},
	MinI:     {Name: "MinI", Form: binary, Type: classfile.Int, Operator: Min},
	MaxI:     {Name: "MaxI", Form: binary, Type: classfile.Int, Operator: Max},
	MulHighJ: {Name: "MulHighJ", Form: binary, Type: classfile.Long, Operator: MulHigh},

	AddIK:  {Name: "AddIK", Form: binaryK, Type: classfile.Int, Operator: Add},
	MulIK:  {Name: "MulIK", Form: binaryK, Type: classfile.Int, Operator: Mul},
	DivIK:  {Name: "DivIK", Form: binaryK, Type: classfile.Int, Operator: Div},
	RemIK:  {Name: "RemIK", Form: binaryK, Type: classfile.Int, Operator: Rem},
	AndIK:  {Name: "AndIK", Form: binaryK, Type: classfile.Int, Operator: And},
	OrIK:   {Name: "OrIK", Form: binaryK, Type: classfile.Int, Operator: Or},
	XorIK:  {Name: "XorIK", Form: binaryK, Type: classfile.Int, Operator: Xor},
	ShlIK:  {Name: "ShlIK", Form: binaryK, Type: classfile.Int, Operator: Shl},
	ShrIK:  {Name: "ShrIK", Form: binaryK, Type: classfile.Int, Operator: Shr},
	UshrIK: {Name: "UshrIK", Form: binaryK, Type: classfile.Int, Operator: Ushr},
	AddJK:  {Name: "AddJK", Form: binaryK, Type: classfile.Long, Operator: Add},
	MulJK:  {Name: "MulJK", Form: binaryK, Type: classfile.Long, Operator: Mul},
	DivJK:  {Name: "DivJK", Form: binaryK, Type: classfile.Long, Operator: Div},
	RemJK:  {Name: "RemJK", Form: binaryK, Type: classfile.Long, Operator: Rem},
	AndJK:  {Name: "AndJK", Form: binaryK, Type: classfile.Long, Operator: And},
	OrJK:   {Name: "OrJK", Form: binaryK, Type: classfile.Long, Operator: Or},
	XorJK:  {Name: "XorJK", Form: binaryK, Type: classfile.Long, Operator: Xor},
	ShlJK:  {Name: "ShlJK", Form: binaryK, Type: classfile.Long, Operator: Shl},
	ShrJK:  {Name: "ShrJK", Form: binaryK, Type: classfile.Long, Operator: Shr},
	UshrJK: {Name: "UshrJK", Form: binaryK, Type: classfile.Long, Operator: Ushr},

	NegI:           {Name: "NegI", Form: unary, Type: classfile.Int, Operator: Neg},
	NegJ:           {Name: "NegJ", Form: unary, Type: classfile.Long, Operator: Neg},
	NegF:           {Name: "NegF", Form: unary, Type: classfile.Float, Operator: Neg},
	NegD:           {Name: "NegD", Form: unary, Type: classfile.Double, Operator: Neg},
	AbsD:           {Name: "AbsD", Form: unary, Type: classfile.Double, Operator: Abs},
	SqrtD:          {Name: "SqrtD", Form: unary, Type: classfile.Double, Operator: Sqrt},
	FloorD:         {Name: "FloorD", Form: unary, Type: classfile.Double, Operator: Floor},
	CeilD:          {Name: "CeilD", Form: unary, Type: classfile.Double, Operator: Ceil},
	BitCountI:      {Name: "BitCountI", Form: unary, Type: classfile.Int, Operator: BitCount},
	LeadingZerosI:  {Name: "LeadingZerosI", Form: unary, Type: classfile.Int, Operator: LeadingZeros},
	TrailingZerosI: {Name: "TrailingZerosI", Form: unary, Type: classfile.Int, Operator: TrailingZeros},
	BitCountJ:      {Name: "BitCountJ", Form: unary, Type: classfile.Long, Operator: BitCount},
	LeadingZerosJ:  {Name: "LeadingZerosJ", Form: unary, Type: classfile.Long, Operator: LeadingZeros},
	TrailingZerosJ: {Name: "TrailingZerosJ", Form: unary, Type: classfile.Long, Operator: TrailingZeros},

	I2J: {Name: "I2J", Form: unary, Type: classfile.Int, Operator: Convert},
	I2F: {Name: "I2F", Form: unary, Type: classfile.Int, Operator: Convert},
	I2D: {Name: "I2D", Form: unary, Type: classfile.Int, Operator: Convert},
	J2I: {Name: "J2I", Form: unary, Type: classfile.Long, Operator: Convert},
	J2F: {Name: "J2F", Form: unary, Type: classfile.Long, Operator: Convert},
	J2D: {Name: "J2D", Form: unary, Type: classfile.Long, Operator: Convert},
	F2I: {Name: "F2I", Form: unary, Type: classfile.Float, Operator: Convert},
	F2J: {Name: "F2J", Form: unary, Type: classfile.Float, Operator: Convert},
	F2D: {Name: "F2D", Form: unary, Type: classfile.Float, Operator: Convert},
	D2I: {Name: "D2I", Form: unary, Type: classfile.Double, Operator: Convert},
	D2J: {Name: "D2J", Form: unary, Type: classfile.Double, Operator: Convert},
	D2F: {Name: "D2F", Form: unary, Type: classfile.Double, Operator: Convert},
	I2B: {Name: "I2B", Form: unary, Type: classfile.Int, Operator: Convert},
	I2C: {Name: "I2C", Form: unary, Type: classfile.Int, Operator: Convert},
	I2S: {Name: "I2S", Form: unary, Type: classfile.Int, Operator: Convert},

	CmpJ:  {Name: "CmpJ", Form: binary, Type: classfile.Long, Operator: CompareL},
	CmplF: {Name: "CmplF", Form: binary, Type: classfile.Float, Operator: CompareL},
	CmpgF: {Name: "CmpgF", Form: binary, Type: classfile.Float, Operator: CompareG},
	CmplD: {Name: "CmplD", Form: binary, Type: classfile.Double, Operator: CompareL},
	CmpgD: {Name: "CmpgD", Form: binary, Type: classfile.Double, Operator: CompareG},

	IfEqI:    {Name: "IfEqI", Form: branch, Type: classfile.Int, Cond: Eq},
	IfNeI:    {Name: "IfNeI", Form: branch, Type: classfile.Int, Cond: Ne},
	IfLtI:    {Name: "IfLtI", Form: branch, Type: classfile.Int, Cond: Lt},
	IfLeI:    {Name: "IfLeI", Form: branch, Type: classfile.Int, Cond: Le},
	IfEqJ:    {Name: "IfEqJ", Form: branch, Type: classfile.Long, Cond: Eq},
	IfNeJ:    {Name: "IfNeJ", Form: branch, Type: classfile.Long, Cond: Ne},
	IfLtJ:    {Name: "IfLtJ", Form: branch, Type: classfile.Long, Cond: Lt},
	IfLeJ:    {Name: "IfLeJ", Form: branch, Type: classfile.Long, Cond: Le},
	IfEqF:    {Name: "IfEqF", Form: branch, Type: classfile.Float, Cond: Eq},
	IfNeF:    {Name: "IfNeF", Form: branch, Type: classfile.Float, Cond: Ne},
	IfLtF:    {Name: "IfLtF", Form: branch, Type: classfile.Float, Cond: Lt},
	IfLeF:    {Name: "IfLeF", Form: branch, Type: classfile.Float, Cond: Le},
	IfNotLtF: {Name: "IfNotLtF", Form: branch, Type: classfile.Float, Cond: NotLt},
	IfNotLeF: {Name: "IfNotLeF", Form: branch, Type: classfile.Float, Cond: NotLe},
	IfEqD:    {Name: "IfEqD", Form: branch, Type: classfile.Double, Cond: Eq},
	IfNeD:    {Name: "IfNeD", Form: branch, Type: classfile.Double, Cond: Ne},
	IfLtD:    {Name: "IfLtD", Form: branch, Type: classfile.Double, Cond: Lt},
	IfLeD:    {Name: "IfLeD", Form: branch, Type: classfile.Double, Cond: Le},
	IfNotLtD: {Name: "IfNotLtD", Form: branch, Type: classfile.Double, Cond: NotLt},
	IfNotLeD: {Name: "IfNotLeD", Form: branch, Type: classfile.Double, Cond: NotLe},
	IfEqIK:   {Name: "IfEqIK", Form: branchK, Type: classfile.Int, Cond: Eq},
	IfNeIK:   {Name: "IfNeIK", Form: branchK, Type: classfile.Int, Cond: Ne},
	IfLtIK:   {Name: "IfLtIK", Form: branchK, Type: classfile.Int, Cond: Lt},
	IfLeIK:   {Name: "IfLeIK", Form: branchK, Type: classfile.Int, Cond: Le},
	IfGtIK:   {Name: "IfGtIK", Form: branchK, Type: classfile.Int, Cond: Gt},
	IfGeIK:   {Name: "IfGeIK", Form: branchK, Type: classfile.Int, Cond: Ge},
	IfEqJK:   {Name: "IfEqJK", Form: branchK, Type: classfile.Long, Cond: Eq},
	IfNeJK:   {Name: "IfNeJK", Form: branchK, Type: classfile.Long, Cond: Ne},
	IfLtJK:   {Name: "IfLtJK", Form: branchK, Type: classfile.Long, Cond: Lt},
	IfLeJK:   {Name: "IfLeJK", Form: branchK, Type: classfile.Long, Cond: Le},
	IfGtJK:   {Name: "IfGtJK", Form: branchK, Type: classfile.Long, Cond: Gt},
	IfGeJK:   {Name: "IfGeJK", Form: branchK, Type: classfile.Long, Cond: Ge},

	Goto:         {Name: "Goto", Form: Jumps | Ends},
	Loop:         {Name: "Loop", Form: Jumps | Ends},
	TableSwitch:  {Name: "TableSwitch", Form: UsesB | Jumps | Ends},
	LookupSwitch: {Name: "LookupSwitch", Form: UsesB | Jumps | Ends},

	Return:   {Name: "Return", Form: Ends},
	Return32: {Name: "Return32", Form: UsesB | Ends},
	Return64: {Name: "Return64", Form: UsesB | Ends},
	Throw:    {Name: "Throw", Form: UsesB | Ends},

	LoadByte:  {Name: "LoadByte", Form: binary},
	LoadChar:  {Name: "LoadChar", Form: binary},
	LoadShort: {Name: "LoadShort", Form: binary},
	Load32:    {Name: "Load32", Form: binary},
	Load64:    {Name: "Load64", Form: binary},
	Store8:    {Name: "Store8", Form: UsesA | UsesB | UsesC},
	Store16:   {Name: "Store16", Form: UsesA | UsesB | UsesC},
	Store32:   {Name: "Store32", Form: UsesA | UsesB | UsesC},
	Store64:   {Name: "Store64", Form: UsesA | UsesB | UsesC},
	StoreRef:  {Name: "StoreRef", Form: UsesA | UsesB | UsesC},
	Length:    {Name: "Length", Form: unary},

	GetField8:    {Name: "GetField8", Form: unary | Immediate},
	GetField32:   {Name: "GetField32", Form: unary | Immediate},
	GetField64:   {Name: "GetField64", Form: unary | Immediate},
	GetFieldAny:  {Name: "GetFieldAny", Form: unary | Immediate},
	PutField32:   {Name: "PutField32", Form: UsesA | UsesB | Immediate},
	PutField64:   {Name: "PutField64", Form: UsesA | UsesB | Immediate},
	PutFieldRef:  {Name: "PutFieldRef", Form: UsesA | UsesB | Immediate},
	PutFieldAny:  {Name: "PutFieldAny", Form: UsesA | UsesB | Immediate},
	GetStatic32:  {Name: "GetStatic32", Form: DefinesA | Immediate},
	GetStatic64:  {Name: "GetStatic64", Form: DefinesA | Immediate},
	GetStaticAny: {Name: "GetStaticAny", Form: DefinesA | Immediate},
	PutStatic32:  {Name: "PutStatic32", Form: UsesA | Immediate},
	PutStatic64:  {Name: "PutStatic64", Form: UsesA | Immediate},
	PutStaticAny: {Name: "PutStaticAny", Form: UsesA | Immediate},

	New:           {Name: "New", Form: DefinesA | Immediate},
	NewArray:      {Name: "NewArray", Form: unary | Immediate},
	NewMultiArray: {Name: "NewMultiArray", Form: DefinesA | UsesArgs | Immediate},
	CheckCast:     {Name: "CheckCast", Form: UsesB | Immediate},
	InstanceOf:    {Name: "InstanceOf", Form: unary | Immediate},

	MarkLocks:    {Name: "MarkLocks", Form: DefinesA},
	CheckedExit:  {Name: "CheckedExit", Form: UsesB | UsesC},
	CheckLocks:   {Name: "CheckLocks", Form: UsesC},
	ReleaseLocks: {Name: "ReleaseLocks", Form: UsesC | Immediate},

	MonitorEnter: {Name: "MonitorEnter", Form: UsesB},
	MonitorExit:  {Name: "MonitorExit", Form: UsesB},

	Call:              {Name: "Call", Form: call},
	CallOn:            {Name: "CallOn", Form: call},
	CallCached:        {Name: "CallCached", Form: call},
	CallVirtual:       {Name: "CallVirtual", Form: call},
	CallInterface:     {Name: "CallInterface", Form: call},
	CallLinked:        {Name: "CallLinked", Form: call},
	CallLinkedOn:      {Name: "CallLinkedOn", Form: call},
	CallBasic:         {Name: "CallBasic", Form: call},
	CallMember:        {Name: "CallMember", Form: call},
	CallMemberSpecial: {Name: "CallMemberSpecial", Form: call},
	CallMemberOn:      {Name: "CallMemberOn", Form: call},

	Native:                   {Name: "Native", Form: body},
	GetClass:                 {Name: "GetClass", Form: body},
	IdentityHash:             {Name: "IdentityHash", Form: body},
	CurrentThread:            {Name: "CurrentThread", Form: body},
	AllocateInstance:         {Name: "AllocateInstance", Form: body},
	RegisterFinalizer:        {Name: "RegisterFinalizer", Form: body},
	UnsafeGet:                {Name: "UnsafeGet", Form: body},
	UnsafePut:                {Name: "UnsafePut", Form: body},
	UnsafeCompareAndSet:      {Name: "UnsafeCompareAndSet", Form: body},
	UnsafeCompareAndExchange: {Name: "UnsafeCompareAndExchange", Form: body},
	Fence:                    {Name: "Fence", Form: body},

	Trace: {Name: "Trace", Form: UsesArgs | Immediate},

	LinkConstant:       {Name: "LinkConstant", Form: DefinesA | Unlinked},
	LinkGetField:       {Name: "LinkGetField", Form: unary | Unlinked},
	LinkPutField:       {Name: "LinkPutField", Form: UsesA | UsesB | Unlinked},
	LinkGetStatic:      {Name: "LinkGetStatic", Form: DefinesA | Unlinked},
	LinkPutStatic:      {Name: "LinkPutStatic", Form: UsesA | Unlinked},
	LinkNew:            {Name: "LinkNew", Form: DefinesA | Unlinked},
	LinkPrimitiveArray: {Name: "LinkPrimitiveArray", Form: unary | Unlinked},
	LinkReferenceArray: {Name: "LinkReferenceArray", Form: unary | Unlinked},
	LinkMultiArray:     {Name: "LinkMultiArray", Form: DefinesA | UsesArgs | Unlinked},
	LinkCheckCast:      {Name: "LinkCheckCast", Form: UsesB | Unlinked},
	LinkInstanceOf:     {Name: "LinkInstanceOf", Form: unary | Unlinked},
	LinkVirtual:        {Name: "LinkVirtual", Form: call | Unlinked},
	LinkSpecial:        {Name: "LinkSpecial", Form: call | Unlinked},
	LinkStatic:         {Name: "LinkStatic", Form: call | Unlinked},
	LinkInterface:      {Name: "LinkInterface", Form: call | Unlinked},
	LinkDynamic:        {Name: "LinkDynamic", Form: call | Unlinked},
}
