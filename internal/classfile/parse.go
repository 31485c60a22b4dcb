// The ClassFile structure (JVMS 4.1): one pass that finds where everything is.

package classfile

import (
	"fmt"
	"slices"
)

const magic = 0xCAFEBABE

// Options control Parse.
type Options struct {
	Name       string // the expected name, for messages
	MaxVersion uint16 // the highest major version accepted; 0 accepts any
	Preview    bool   // accept classes that depend on preview features
	Trusted    bool   // skip the format checks of JVMS 4.8 that only untrusted input needs
	// Identifiers holds a class file from before Java 5 to the rule of its time, that names are those of the language.
	Identifiers bool
}

// parser holds the state of one Parse. Its methods report a malformed file by panicking with a *FormatError.
type parser struct {
	in      reader
	class   *Class
	pool    *Pool
	name    string // for messages
	trusted bool
	// identifiers is Options.Identifiers, if the version is that old.
	identifiers bool
	// bodies reads the attributes that are being checked. Code and Record have tables of their own, and those have none.
	bodies    *[2]reader
	depth     int
	variables []variable // of the method that is being checked
}

// Parse parses a class file, and keeps views of data. The error is a *FormatError or a *VersionError.
func Parse(data []byte, opts Options) (class *Class, err error) {
	defer func() {
		if r := recover(); r != nil {
			malformed, ok := r.(*FormatError)
			if !ok {
				panic(r)
			}
			class, err = nil, malformed
		}
	}()
	if opts.Name == "" {
		opts.Name = "<Unknown>"
	}
	c := new(Class)
	p := parser{in: reader{data: data}, class: c, pool: &c.Pool, name: opts.Name, trusted: opts.Trusted}

	found := p.in.u4()
	c.Minor, c.Major = p.in.u2(), p.in.u2()
	if found != magic || p.in.short {
		p.fail("Incompatible magic value %d", found)
	}
	if err := checkVersion(c.Major, c.Minor, opts); err != nil {
		return nil, err
	}
	p.identifiers = opts.Identifiers && c.Major < Java5
	p.parsePool()
	p.parseHeader()
	c.Fields = p.parseMembers("field", fieldFlags)
	c.Methods = p.parseMembers("method", methodFlags)
	c.Attributes = p.in.attributes(p.pool)
	if !p.in.done() {
		p.refuse("Extra bytes at the end of class file %s", p.name)
	}
	if !p.trusted {
		p.checkClass()
	}
	r, _ := c.Attributes.open("BootstrapMethods")
	c.bootstraps = r.bootstrapMethods()
	if !p.trusted {
		p.checkBootstraps()
	}
	return c, nil
}

// refuse abandons the parse. Once the input has run out, that is the cause of whatever else looks wrong.
func (p *parser) refuse(format string, args ...any) {
	if p.in.short {
		format, args = "Truncated class file", nil
	}
	panic(&FormatError{Message: fmt.Sprintf(format, args...), Partial: p.class})
}

// refuseModule fails if flags, of the class or of an inner class, are those of a module.
func (p *parser) refuseModule(flags Flags) {
	if flags.Is(Module) && p.class.Major >= Java9 {
		panic(&FormatError{Message: p.name + " is not a class because access_flag ACC_MODULE is set", Module: true})
	}
}

// fail is refuse with the usual ending.
func (p *parser) fail(format string, args ...any) {
	p.refuse("%s in class file %s", fmt.Sprintf(format, args...), p.name)
}

// expect fails unless entry i has the given tag. The message is a format for the index.
func (p *parser) expect(i Index, tag Tag, message string) Index {
	if p.pool.Tag(i) != tag {
		p.fail(message, i)
	}
	return i
}

// optional is expect for the places that allow index 0.
func (p *parser) optional(i Index, tag Tag, message string) Index {
	if i != 0 {
		p.expect(i, tag, message)
	}
	return i
}

func (p *parser) utf8(i Index, message string) string {
	return p.pool.Utf8(p.expect(i, TagUtf8, message))
}

func (p *parser) className(i Index, message string) string {
	return p.utf8(p.pool.first(p.expect(i, TagClass, message)), badIndex)
}

func (p *parser) parsePool() {
	n := int(p.in.u2())
	if n == 0 {
		p.fail("Illegal constant pool size %d", n)
	}
	*p.pool = Pool{data: slices.Clip(p.in.data), low: make([]uint16, n), major: p.class.Major} // clipped, so that adding an entry copies it
	for i := 1; i < n; i++ {
		tag := Tag(p.in.u1())
		p.pool.setOffset(Index(i), p.in.pos)
		switch info := &tags[tag]; {
		case tag == TagUtf8:
			p.in.bytes(int(p.in.u2()))
		case info.size == 0:
			p.fail("Unknown constant tag %d", tag)
		case p.class.Major < uint16(info.since):
			p.fail("Class file version does not support constant tag %d", tag)
		default:
			p.in.bytes(int(info.size))
		}
		if tag == TagLong || tag == TagDouble {
			if i++; i == n {
				p.fail("Invalid constant pool entry %d", i-1)
			}
		}
	}
}

// parseHeader reads from access_flags to the interfaces.
func (p *parser) parseHeader() {
	c := p.class
	flags := Flags(p.in.u2())
	if p.in.short {
		p.refuse("")
	}
	c.Flags = normalClassFlags(flags, classFlags, c.Major)
	if !p.trusted {
		p.checkPool(flags.Is(Module))
	}
	if p.refuseModule(flags); !p.trusted {
		p.checkClassFlags(c.Flags)
	}
	c.This = p.in.index()
	c.Name = p.className(c.This, "Invalid this class index %d in constant pool")
	p.name = c.Name
	if super := p.in.index(); super != 0 || c.Name != objectName {
		c.Super = p.className(super, "Invalid superclass index %d")
	}
	count := int(p.in.u2())
	c.Interfaces = make([]string, 0, min(count, len(p.in.data)/2))
	for range count {
		c.Interfaces = append(c.Interfaces, p.className(p.in.index(), "Interface name has bad constant pool index %d"))
	}
}

func (p *parser) parseMembers(what string, known Flags) []Member {
	members := make([]Member, p.in.count(8))
	for i := range members {
		m := &members[i]
		m.Flags = Flags(p.in.u2()) & known
		name, descriptor := p.in.index(), p.in.index()
		if p.pool.Tag(name) != TagUtf8 {
			p.fail("Invalid constant pool index %d for %s name", name, what)
		}
		if p.pool.Tag(descriptor) != TagUtf8 {
			p.fail("Invalid constant pool index %d for %s signature", descriptor, what)
		}
		m.Name, m.Descriptor = p.pool.Utf8(name), p.pool.Utf8(descriptor)
		table := p.in.attributes(p.pool)
		m.pool, m.attributes = table.pool, table.start
		if known == methodFlags && m.Name == initializerName {
			// An initializer's other flags are ignored, and Static is implied before Java 7 (JVMS 2.9.2, 4.6).
			m.Flags &= Static | Strict
			if p.class.Major < Java7 {
				m.Flags = Static
			}
		}
	}
	return members
}
