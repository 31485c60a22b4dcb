// Deriving a class from a class file (JVMS 5.3.5).

package class

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/classfile/bytecode"
	"github.com/lungo-vm/lungo/internal/event"
	"github.com/lungo-vm/lungo/internal/journal"
	"github.com/lungo-vm/lungo/internal/thread"
	"github.com/lungo-vm/lungo/internal/throw"
)

// A Definition is a request to make a class.
type Definition struct {
	Loader *Loader
	Name   string // what the class must be called, if it is not empty or Named is set
	Named  bool
	Data   []byte // kept, and never to be changed
	Source string // where it came from, for the log

	ProtectionDomain, ClassData thread.Handle

	External   bool // it is the boot loader's, but not the JDK's
	Generated  bool // the VM has made it, and it needs no checks
	Hidden     bool
	Strong     bool   // it is hidden, but lasts as long as its loader
	NestHost   *Class // of a hidden class that joins a nest
	Privileged bool   // obey its annotations, whatever its loader
}

// hiddenSeparator stands, in the internal name of a hidden class, for the slash before its suffix.
const hiddenSeparator = '+'

// hiddenSuffixLength counts the separator too.
const hiddenSuffixLength = len("+0x") + 16

// The class file version of Java n is n plus this.
const versionOffset = 44

// Define makes a class and, unless it is hidden, gives it to its loader.
func (u *Universe) Define(t *thread.Thread, d *Definition) (*Class, error) {
	if err := u.makeRoom(t, len(d.Data)); err != nil {
		return nil, err
	}
	c, err := u.derive(t, d)
	if err != nil || d.Hidden {
		return c, err
	}
	if first, err := u.record(d.Loader, c); err != nil {
		return nil, err
	} else if first != c {
		return nil, throw.Newf(throw.LinkageError, "loader %s attempted duplicate %s definition for %s. (%s)",
			u.DescribeLoader(d.Loader), c.sort(), c, u.Whereabouts(c))
	}
	return c, nil
}

func (u *Universe) derive(t *thread.Thread, d *Definition) (*Class, error) {
	content := u.contentKey(d.Data)
	file, err := u.parse(t, d, content)
	if err != nil {
		return nil, err
	}
	if d.Loader == u.Boot {
		addStandIns(file)
	}
	privileged := u.isPrivileged(d.Loader)
	if !privileged && strings.HasPrefix(file.Name, reservedPrefix) {
		return nil, throw.Newf("java/lang/SecurityException", "Prohibited package name: %s", dotted(packageOf(file.Name)))
	}
	c := &Class{
		Name: file.Name, Flags: file.Flags, Kind: classfile.Reference, File: file, data: d.Data,
		Loader: d.Loader, Module: u.moduleOf(d.Loader, packageOf(file.Name)),
		Hidden: d.Hidden, generated: d.Generated, Privileged: d.Privileged || privileged,
		pool: newPoolCells(&file.Pool), cohort: u.cohortFor(d),
	}
	defer u.enroll(c)
	c.pool.at(file.This).Store(&resolution{class: c})
	c.nestHost.Store(d.NestHost)
	if err := whileDefining(t, c, func() error { return u.loadSupertypes(t, c) }); err != nil {
		return nil, err
	}
	c.layOutFields()
	c.key = u.identify(c, content)
	c.declareMethods()
	if err := u.newMethodRecords(c.key, c.Methods); err != nil {
		return nil, err
	}
	overridden, err := c.buildVtable()
	if err != nil {
		return nil, err
	}
	if err := u.newRecord(c); err != nil {
		return nil, err
	}
	if d.Hidden {
		c.Name = fmt.Sprintf("%s%c0x%016x", c.Name, hiddenSeparator, c.Word)
	}
	if u.Class != nil {
		if err := u.newMirror(t, c, d); err != nil {
			return nil, err
		}
	}
	for _, m := range overridden {
		if m.set(isOverridden); u.OnOverride != nil {
			u.OnOverride(t, m)
		}
		m.set(overrideHandled)
	}
	if u.Events.On() {
		u.Events.EmitFrom(t.ID, event.ClassLoaded{Name: c.String(), Source: d.Source, Word: uint32(c.Word)})
	}
	return c, nil
}

func (u *Universe) parse(t *thread.Thread, d *Definition, content journal.Key) (*classfile.Class, error) {
	trusted := d.Generated || d.Loader == u.Boot && !d.External || u.isFromImage(d.Loader, d.Data) || u.Space.Journal.Has(content)
	strict := !trusted && !u.isPrivileged(d.Loader)
	file, err := classfile.Parse(d.Data, classfile.Options{
		Name: d.Name, MaxVersion: uint16(u.JDK.Feature + versionOffset), Preview: u.Preview, Trusted: trusted, Identifiers: strict,
	})
	if format, ok := errors.AsType[*classfile.FormatError](err); ok {
		if format.Module {
			return nil, throw.New(throw.NoClassDefFoundError, format.Message)
		}
		if err := u.checkHeader(t, d, format.Partial); err != nil {
			return nil, err
		}
		return nil, throw.New(throw.ClassFormatError, format.Message)
	}
	if err != nil {
		return nil, throw.New(throw.UnsupportedClassVersionError, err.Error())
	}
	if strict { // so the verdict holds for any loader
		u.Space.Journal.Mark(content)
	}
	return file, d.checkName(file)
}

// checkName holds file to the name that d asks for, or gives that name to a hidden class.
func (d *Definition) checkName(file *classfile.Class) error {
	if (d.Name != "" || d.Named) && d.Name != file.Name {
		if !d.Hidden {
			return throw.Newf(throw.NoClassDefFoundError, "%s (wrong name: %s)", d.Name, file.Name)
		}
		file.Name = d.Name
	}
	return nil
}

// checkHeader looks at what came before the fault of a malformed file. HotSpot reports a wrong name
// or a bad interface first, since it checks them as it reads.
func (u *Universe) checkHeader(t *thread.Thread, d *Definition, file *classfile.Class) error {
	isMalformed := func(name string) bool { return !classfile.ValidClassName(name) || name[0] == '[' }
	if file == nil || isMalformed(file.Name) {
		return nil
	}
	if err := d.checkName(file); err != nil || slices.ContainsFunc(file.Interfaces, isMalformed) {
		return err
	}
	c := &Class{Name: file.Name, Loader: d.Loader, File: file}
	return whileDefining(t, c, func() error { return u.loadInterfaces(t, c) })
}

// isFromImage reports whether the platform or application loader has a class file straight from the run-time image,
// as it has those of javac. They need no more checking than the boot loader's.
func (u *Universe) isFromImage(l *Loader, data []byte) bool {
	return l != u.Boot && len(u.BootPaths) == 0 && u.isBuiltin(l) && u.Image.ExtentOf(data).Size > 0
}

// declareMethods makes the methods of c, as yet without records.
func (c *Class) declareMethods() {
	c.Methods = make([]Method, len(c.File.Methods))
	for i := range c.Methods {
		m := &c.Methods[i]
		m.Member, m.Class, m.Index, m.VtableIndex = &c.File.Methods[i], c, int32(i), -1
		if m.Name == "finalize" && m.Descriptor == "()V" && !m.IsStatic() {
			code, _ := m.Member.Code()
			c.HasFinalizer = !slices.Equal(code.Bytes, []byte{byte(bytecode.Return)})
		}
	}
}
