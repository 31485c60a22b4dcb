// The attributes of a class (JVMS 4.7).

package classfile

// SourceFile returns the name of the source file, or "" if it is unknown.
func (c *Class) SourceFile() string {
	i, _ := c.Attributes.index("SourceFile")
	return c.Pool.optionalUtf8(i)
}

// Bootstrap is an entry of BootstrapMethods.
type Bootstrap struct {
	Method Index // a MethodHandle entry
	Args   []Index
}

// Bootstrap returns entry i of BootstrapMethods.
func (c *Class) Bootstrap(i int) Bootstrap {
	r := reader{data: c.bootstraps[i]}
	return Bootstrap{r.index(), r.indexes()}
}

// bootstrapMethods splits the body of BootstrapMethods, whose entries vary in size.
func (r *reader) bootstrapMethods() [][]byte {
	list := make([][]byte, r.count(4))
	for i := range list {
		start := r.pos
		r.index()
		r.bytes(2 * r.count(2))
		list[i] = r.data[start:r.pos]
	}
	return list
}

// NestHost returns the Class entry of the host that this class claims.
func (c *Class) NestHost() (Index, bool) { return c.Attributes.index("NestHost") }

// NestMembers returns the Class entries of the classes that may claim this one as their host.
func (c *Class) NestMembers() []Index { return c.Attributes.indexes("NestMembers") }

// PermittedSubclasses returns the Class entries of a sealed class's subclasses. It is nil only if the class is not sealed.
func (c *Class) PermittedSubclasses() []Index { return c.Attributes.indexes("PermittedSubclasses") }

// InnerClass is an entry of InnerClasses.
type InnerClass struct {
	Inner Index
	Outer Index // 0 unless Inner is a member class
	Name  Index // the simple name; 0 for an anonymous class
	Flags Flags
}

// InnerClasses returns the nested classes that this class is, declares or mentions.
func (c *Class) InnerClasses() []InnerClass {
	r, _ := c.Attributes.open("InnerClasses")
	return r.innerClasses(innerFlags, c.Major)
}

func (r *reader) innerClasses(known Flags, major uint16) []InnerClass {
	list := make([]InnerClass, r.count(8))
	for i := range list {
		list[i] = InnerClass{r.index(), r.index(), r.index(), normalClassFlags(Flags(r.u2()), known, major)}
	}
	return list
}

// EnclosingMethod returns where a local or anonymous class is declared: a Class entry,
// and a NameAndType entry that is 0 if the declaration is in an initializer.
func (c *Class) EnclosingMethod() (class, method Index, ok bool) {
	r, ok := c.Attributes.open("EnclosingMethod")
	return r.index(), r.index(), ok
}

// RecordComponent is an entry of the Record attribute.
type RecordComponent struct {
	Name, Descriptor string
	Attributes       Attributes
}

// RecordComponents returns the components of a record. It is nil only if there is no Record attribute.
func (c *Class) RecordComponents() []RecordComponent {
	r, ok := c.Attributes.open("Record")
	if !ok {
		return nil
	}
	list := make([]RecordComponent, r.count(6))
	for i := range list {
		list[i] = RecordComponent{c.Pool.Utf8(r.index()), c.Pool.Utf8(r.index()), r.attributes(&c.Pool)}
	}
	return list
}
