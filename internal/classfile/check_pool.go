// Format checking (JVMS 4.8) of the constant pool.

package classfile

const badIndex = "Invalid constant pool index %d"

// checkPool takes two passes, since an entry may refer to a later one and content is read through references.
func (p *parser) checkPool(ofModule bool) {
	for i := Index(1); int(i) < p.pool.Len(); i++ {
		if tag := p.pool.Tag(i); !ofModule || tag != TagModule && tag != TagPackage {
			p.checkReferences(i)
		}
	}
	for i := Index(1); int(i) < p.pool.Len(); i++ {
		p.checkContent(i)
	}
}

func (p *parser) checkReferences(i Index) {
	pool := p.pool
	switch tag := pool.Tag(i); tag {
	case TagUtf8:
		if !validUTF(pool.Utf8(i), pool.major < Java4) {
			p.fail("Illegal UTF8 string in constant pool")
		}
	case TagClass, TagString, TagMethodType:
		p.expect(pool.first(i), TagUtf8, badIndex)
	case TagNameAndType:
		p.expect(pool.first(i), TagUtf8, badIndex)
		p.expect(pool.second(i), TagUtf8, badIndex)
	case TagFieldref, TagMethodref, TagInterfaceMethodref:
		p.expect(pool.first(i), TagClass, badIndex)
		p.expect(pool.second(i), TagNameAndType, badIndex)
	case TagDynamic, TagInvokeDynamic:
		p.expect(pool.second(i), TagNameAndType, badIndex)
	case TagMethodHandle:
		p.checkHandleTarget(i)
	case TagModule, TagPackage:
		p.fail("Unknown constant tag %d", tag)
	}
}

func (p *parser) checkHandleTarget(i Index) {
	kind, member := p.pool.MethodHandle(i)
	switch kind {
	case RefGetField, RefGetStatic, RefPutField, RefPutStatic:
		p.expect(member, TagFieldref, badIndex)
	case RefInvokeVirtual, RefNewInvokeSpecial:
		p.expect(member, TagMethodref, badIndex)
	case RefInvokeStatic, RefInvokeSpecial:
		if p.pool.major < Java8 || p.pool.Tag(member) != TagInterfaceMethodref {
			p.expect(member, TagMethodref, badIndex)
		}
	case RefInvokeInterface:
		p.expect(member, TagInterfaceMethodref, badIndex)
	default:
		p.fail("Bad method handle kind at constant pool index %d", i)
	}
}

func (p *parser) checkContent(i Index) {
	pool := p.pool
	switch tag := pool.Tag(i); tag {
	case TagClass:
		if name := pool.ClassName(i); !ValidClassName(name) || p.identifiers && !isOldClassName(name) {
			p.fail(`Illegal class name "%s"`, name)
		}
	case TagMethodType:
		p.checkMethodDescriptor("", pool.MethodType(i))
	case TagNameAndType:
		if name, descriptor := pool.NameAndType(i); isMethodDescriptor(descriptor) {
			p.checkMethodSignature(name, descriptor)
		} else {
			p.checkFieldSignature(name, descriptor)
		}
	case TagFieldref, TagDynamic:
		// The NameAndType is checked in its own right, so only its sort matters here.
		if name, descriptor := pool.NameAndType(pool.second(i)); isMethodDescriptor(descriptor) {
			p.illegalSignature("Field", name, descriptor)
		}
	case TagMethodref, TagInterfaceMethodref, TagInvokeDynamic:
		name, descriptor := pool.NameAndType(pool.second(i))
		if !isMethodDescriptor(descriptor) {
			p.illegalSignature("Method", name, descriptor)
		}
		if tag == TagMethodref && name == initializerName {
			p.fail("Bad method name at constant pool index %d", pool.first(pool.second(i)))
		}
	case TagMethodHandle:
		kind, member := pool.MethodHandle(i)
		name := pool.first(pool.second(member))
		switch isConstructor := pool.Utf8(name) == constructorName; {
		case kind == RefNewInvokeSpecial && !isConstructor:
			p.fail("Bad constructor name at constant pool index %d", name)
		case kind >= RefInvokeVirtual && kind != RefNewInvokeSpecial && isConstructor:
			p.fail("Bad method name at constant pool index %d", name)
		}
	}
}

func isMethodDescriptor(s string) bool { return s != "" && s[0] == '(' }

func (p *parser) checkFieldSignature(name, descriptor string) {
	if !validFieldName(name) || p.identifiers && !isIdentifier(name) {
		p.refuse(`Illegal field name "%s" in class %s`, name, p.name)
	}
	if !ValidFieldDescriptor(descriptor) || p.identifiers && !namesIdentifiers(descriptor) {
		p.illegalSignature("Field", name, descriptor)
	}
}

func (p *parser) checkMethodSignature(name, descriptor string) {
	if !validMethodName(name) || p.identifiers && name[0] != '<' && !isIdentifier(name) {
		p.refuse(`Illegal method name "%s" in class %s`, name, p.name)
	}
	p.checkMethodDescriptor(name, descriptor)
}

func (p *parser) checkMethodDescriptor(name, descriptor string) {
	switch {
	case !ValidMethodDescriptor(descriptor), p.identifiers && !namesIdentifiers(descriptor),
		(name == constructorName || name == initializerName) && Result(descriptor) != "V",
		name == initializerName && p.pool.major >= Java7 && descriptor != "()V":
		p.illegalSignature("Method", name, descriptor)
	}
}

func (p *parser) illegalSignature(what, name, descriptor string) {
	p.refuse(`%s "%s" in class %s has illegal signature "%s"`, what, name, p.name, descriptor)
}

// checkBootstraps checks BootstrapMethods and the constants that refer to it.
func (p *parser) checkBootstraps() {
	c := p.class
	for i := range c.bootstraps {
		b := c.Bootstrap(i)
		p.expect(b.Method, TagMethodHandle, "bootstrap_method_index %d has bad constant type")
		for _, arg := range b.Args {
			if !p.pool.Tag(arg).Loadable() {
				p.fail("argument_index %d has bad constant type", arg)
			}
		}
	}
	for i := Index(1); int(i) < p.pool.Len(); i++ {
		if tag := p.pool.Tag(i); (tag == TagDynamic || tag == TagInvokeDynamic) && int(p.pool.first(i)) >= len(c.bootstraps) {
			if len(c.bootstraps) == 0 {
				p.fail("Missing BootstrapMethods attribute")
			}
			p.fail("Short length on BootstrapMethods")
		}
	}
}
