// What machine code embeds and assumes.

package event

// A Link is one thing of the running VM that a compilation relied on, whether or not it shows in the code.
type Link struct {
	Kind  LinkKind `json:"k"`
	Name  string   `json:"n"`
	Value int64    `json:"v,omitzero"` // the number that stands for it in this run
	Size  int      `json:"s,omitzero"` // if it is a range of so many bytes from there
	// An offset is too small a number to mean the same everywhere, so these give the instruction that uses it.
	Method MethodID `json:"m,omitzero"`
	Index  int32    `json:"i,omitzero"`
}

// A LinkKind says what the Value of a Link is.
type LinkKind string

// The kinds.
const (
	ClassRecord  LinkKind = "class"
	MethodRecord LinkKind = "method" // with its entry cells
	RegisterCode LinkKind = "code of"
	Counters     LinkKind = "counters of"
	FieldOffset  LinkKind = "field"
	VtableOffset LinkKind = "vtable slot of"
	TableIndex   LinkKind = "hash of"
	Object       LinkKind = "object" // its root
	Value        LinkKind = "value of"
	Target       LinkKind = "target of" // the record of the method that a method handle runs

	// These have no value.
	Initialized   LinkKind = "initialized"
	NotOverridden LinkKind = "not overridden"
)

// IsAssumption reports whether l says what state the VM is in, rather than where something is.
func (l Link) IsAssumption() bool { return l.Kind == Initialized || l.Kind == NotOverridden }

func (l Link) String() string {
	switch {
	case l.IsAssumption():
		return l.Name + " is " + string(l.Kind)
	case l.Kind == Object:
		return l.Name
	}
	return string(l.Kind) + " " + l.Name
}
