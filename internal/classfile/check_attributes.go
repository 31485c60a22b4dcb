// Format checking (JVMS 4.8) of attributes. The content of annotations and stack maps is left to their readers.

package classfile

import (
	"cmp"
	"slices"
)

const maxCodeLength = 65535

// checkTable checks an attributes table. It calls check to consume the body of each attribute,
// or to return false if the attribute has no meaning in this place.
func (p *parser) checkTable(table Attributes, check func(name string, r *reader) bool) {
	seen := make([]string, 0, 8)
	if p.bodies == nil {
		p.bodies = new([2]reader)
	}
	r := &p.bodies[p.depth]
	p.depth++
	for i, body := range table.entries() {
		name := p.utf8(i, "Invalid attribute name at %d")
		*r = body
		if p.class.Major < since(name) || !check(name, r) {
			continue
		}
		if !r.done() {
			p.fail("Wrong %s attribute length", name)
		}
		if repeatable(name) {
			continue
		}
		if slices.Contains(seen, name) {
			p.fail("Multiple %s attributes", name)
		}
		seen = append(seen, name)
	}
	p.depth--
}

func repeatable(attribute string) bool {
	switch attribute {
	case "LineNumberTable", "LocalVariableTable", "LocalVariableTypeTable", "Synthetic", "Deprecated":
		return true
	}
	return false
}

// checkCommon checks the attributes that any declaration may have.
func (p *parser) checkCommon(name string, r *reader) bool {
	switch name {
	case "Synthetic", "Deprecated":
	case "Signature":
		p.expect(r.index(), TagUtf8, "Invalid constant pool index %d in Signature attribute")
	case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations",
		"RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations":
		r.rest()
	default:
		return false
	}
	return true
}

func (p *parser) checkClassList(r *reader, message string) {
	for range r.count(2) {
		p.expect(r.index(), TagClass, message)
	}
}

func (p *parser) checkFieldAttributes(m *Member) {
	p.checkTable(m.Attributes(), func(name string, r *reader) bool {
		if name != "ConstantValue" || !m.Flags.Is(Static) {
			return p.checkCommon(name, r)
		}
		switch i := r.index(); {
		case i == 0 || int(i) >= p.pool.Len():
			p.fail("Bad initial value index %d in ConstantValue attribute", i)
		case !constantFits(p.pool.Tag(i), m.Descriptor):
			p.fail("Inconsistent constant value type")
		}
		return true
	})
}

func constantFits(tag Tag, descriptor string) bool {
	switch KindOf(descriptor) {
	case Long:
		return tag == TagLong
	case Float:
		return tag == TagFloat
	case Double:
		return tag == TagDouble
	case Reference:
		return tag == TagString && descriptor == "Ljava/lang/String;"
	}
	return tag == TagInteger
}

func (p *parser) checkMethodAttributes(m *Member, argumentSlots int) {
	needsCode, hasCode := !m.Flags.Is(Native|Abstract), false
	p.checkTable(m.Attributes(), func(name string, r *reader) bool {
		switch name {
		case "Code":
			if hasCode = true; !needsCode {
				p.fail("Code attribute in native or abstract methods")
			}
			if code := r.code(p.pool); !r.short {
				p.checkCode(&code, argumentSlots)
			}
		case "Exceptions":
			p.checkClassList(r, "Exception name has bad type at constant pool %d")
		case "MethodParameters":
			r.bytes(4 * int(r.u1()))
		case "AnnotationDefault", "RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations":
			r.rest()
		default:
			return p.checkCommon(name, r)
		}
		return true
	})
	if needsCode && !hasCode {
		p.fail("Absent Code attribute in method that is not native or abstract")
	}
}

func (p *parser) checkCode(code *Code, argumentSlots int) {
	length := len(code.Bytes)
	if length == 0 || length > maxCodeLength {
		p.fail("Invalid method Code length %d", length)
	}
	if argumentSlots > code.MaxLocals {
		p.fail("Arguments can't fit into locals")
	}
	for _, h := range code.Handlers {
		if h.Start >= h.End || int(h.End) > length {
			p.fail("Illegal exception table range")
		}
		if int(h.Target) >= length {
			p.fail("Illegal exception table handler")
		}
		p.optional(h.CatchType, TagClass, "Catch type in exception table has bad constant type at index %d")
	}
	p.variables = p.variables[:0]
	p.checkTable(code.Attributes, func(name string, r *reader) bool {
		switch name {
		case "LineNumberTable":
			for range r.count(4) {
				if start, _ := r.u2(), r.u2(); int(start) >= length {
					p.fail("Invalid pc in LineNumberTable")
				}
			}
		case "LocalVariableTable", "LocalVariableTypeTable":
			for range r.count(10) {
				p.checkLocalVariable(code, name, r)
			}
		case "StackMapTable":
			r.rest()
		default:
			return false
		}
		return true
	})
	if p.class.Major >= Java5 {
		p.matchVariables()
	}
}

// A variable is what identifies an entry of a LocalVariableTable or a LocalVariableTypeTable.
type variable struct {
	place   uint64 // its start, length, local and name, 16 bits each
	generic int    // 1 in the second table
}

// matchVariables checks that no table lists a variable twice, and that the first has each one of the second.
func (p *parser) matchVariables() {
	if !slices.ContainsFunc(p.variables, func(v variable) bool { return v.generic == 0 }) {
		return // HotSpot then ignores the second
	}
	slices.SortFunc(p.variables, func(a, b variable) int { return cmp.Or(cmp.Compare(a.place, b.place), a.generic-b.generic) })
	var previous variable
	for _, v := range p.variables {
		switch name := Index(v.place); {
		case v == previous:
			p.fail("Duplicated %s attribute entry for '%s'", [...]string{"LocalVariableTable", "LocalVariableTypeTable"}[v.generic], p.pool.Utf8(name))
		case v.generic == 1 && v.place != previous.place:
			p.fail("LVTT entry for '%s' does not match any LVT entry", p.pool.Utf8(name))
		}
		previous = v
	}
}

func (p *parser) checkLocalVariable(code *Code, table string, r *reader) {
	start, length := int(r.u2()), int(r.u2())
	if start >= len(code.Bytes) {
		p.fail("Invalid pc %d in %s", start, table)
	}
	if start+length > len(code.Bytes) {
		p.fail("Invalid length %d in %s", length, table)
	}
	nameIndex := r.index()
	name := p.utf8(nameIndex, "Name index %d in LocalVariableTable has bad constant type")
	descriptor := p.utf8(r.index(), "Signature index %d in LocalVariableTable has bad constant type")
	local, slots := int(r.u2()), 1
	v := variable{uint64(start)<<48 | uint64(length)<<32 | uint64(local)<<16 | uint64(nameIndex), 1}
	if table == "LocalVariableTable" { // the other table holds generic signatures
		p.checkFieldSignature(name, descriptor)
		slots, v.generic = KindOf(descriptor).Slots(), 0
	}
	p.variables = append(p.variables, v)
	if local+slots > code.MaxLocals {
		p.fail("Invalid index %d in %s", local, table)
	}
}

func (p *parser) checkClassAttributes() {
	c := p.class
	p.checkTable(c.Attributes, func(name string, r *reader) bool {
		switch name {
		case "SourceFile":
			p.expect(r.index(), TagUtf8, "Invalid SourceFile attribute at constant pool index %d")
		case "SourceDebugExtension":
			r.rest()
		case "InnerClasses":
			p.checkInnerClasses(r.innerClasses(innerFlags|Module, c.Major))
			if c.Major < Java5 {
				r.rest() // some early compilers padded this attribute
			}
		case "EnclosingMethod":
			p.expect(r.index(), TagClass, "Invalid or out-of-range class index %d in EnclosingMethod attribute")
			p.optional(r.index(), TagNameAndType, "Invalid or out-of-range method index %d in EnclosingMethod attribute")
		case "BootstrapMethods":
			r.bootstrapMethods()
		case "NestHost":
			p.expect(r.index(), TagClass, "Nest-host class_info_index %d has bad constant type")
		case "NestMembers":
			p.checkClassList(r, "Nest member class_info_index %d has bad constant type")
		case "PermittedSubclasses":
			if c.Flags.Is(Final) {
				p.fail("PermittedSubclasses attribute in final class")
			}
			p.checkClassList(r, "Permitted subclass class_info_index %d has bad constant type")
		case "Record":
			p.checkRecord(r)
		default:
			return p.checkCommon(name, r)
		}
		return true
	})
	if _, ok := c.NestHost(); ok && c.NestMembers() != nil {
		p.fail("Conflicting NestMembers and NestHost attributes")
	}
}

func (p *parser) checkInnerClasses(list []InnerClass) {
	for _, e := range list {
		p.expect(e.Inner, TagClass, "inner_class_info_index %d has bad constant type")
		p.optional(e.Outer, TagClass, "outer_class_info_index %d has bad constant type")
		p.optional(e.Name, TagUtf8, "inner_name_index %d has bad constant type")
		if e.Outer != 0 && isArray(p.pool.ClassName(e.Outer)) {
			p.fail("Outer class is an array class in InnerClasses attribute")
		}
		if e.Inner == e.Outer {
			p.fail("Class is both outer and inner class")
		}
		p.refuseModule(e.Flags)
		p.checkClassFlags(e.Flags)
	}
	if _, ok := duplicate(list, func(e InnerClass) InnerClass { return e }); ok && p.class.Major >= Java5 {
		p.fail("Duplicate entry in InnerClasses attribute")
	}
}

func (p *parser) checkRecord(r *reader) {
	for range r.count(6) {
		name := p.utf8(r.index(), "Invalid constant pool index %d for name in Record attribute")
		descriptor := p.utf8(r.index(), "Invalid constant pool index %d for descriptor in Record attribute")
		p.checkFieldSignature(name, descriptor)
		p.checkTable(r.attributes(p.pool), p.checkCommon)
	}
}
