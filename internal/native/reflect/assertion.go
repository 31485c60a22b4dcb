// Telling the JDK of the -ea and -da options.

package reflect

import (
	"github.com/lungo-vm/lungo/internal/classfile"
	"github.com/lungo-vm/lungo/internal/heap"
	"github.com/lungo-vm/lungo/internal/native"
	"github.com/lungo-vm/lungo/internal/options"
)

type assertionOptions struct{ *options.Assertions }

func (a assertionOptions) classNatives() native.Methods {
	return native.Methods{"desiredAssertionStatus0(Ljava/lang/Class;)Z": func(c *native.Call) error {
		k := self(c)
		return c.ReturnBool(k.File != nil && a.Enabled(k.Name, k.Loader == c.U.Boot))
	}}
}

func (a assertionOptions) loaderNatives() native.Methods {
	return native.Methods{"retrieveDirectives()Ljava/lang/AssertionStatusDirectives;": func(c *native.Call) error {
		return c.ReturnNew(build(c, "java/lang/AssertionStatusDirectives", func(b *builder) {
			b.rules("classes", "classEnabled", a.Classes)
			b.rules("packages", "packageEnabled", a.Packages)
			b.value("deflt", heap.BoolValue(a.User))
		}))
	}}
}

// rules sets two parallel arrays, of names and of their status.
func (b *builder) rules(namesField, enabledField string, rules []options.AssertionRule) {
	c := b.c
	names, enabled := make([]string, len(rules)), make([]bool, len(rules))
	for i, rule := range rules {
		names[i], enabled[i] = rule.Name, rule.Enabled
	}
	b.ref(namesField, func() (heap.Ref, error) { return c.NewStrings(names) })
	b.ref(enabledField, func() (heap.Ref, error) { return native.NewPrimitives(c, classfile.Boolean, enabled) })
}
