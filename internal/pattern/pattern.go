// Package pattern matches the names of classes and methods, as HotSpot's -XX:CompileCommand spells them.
package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Name matches a name. It may start or end with *, which stands for any text.
type Name string

// Matches reports whether name fits.
func (n Name) Matches(name string) bool {
	core, anyStart := strings.CutPrefix(string(n), "*")
	core, anyEnd := strings.CutSuffix(core, "*")
	switch {
	case anyStart && anyEnd:
		return strings.Contains(name, core)
	case anyStart:
		return strings.HasSuffix(name, core)
	case anyEnd:
		return strings.HasPrefix(name, core)
	}
	return name == core
}

func parseName(text string) (Name, error) {
	if text == "" {
		return "", errors.New("a name is missing")
	}
	if strings.Contains(strings.TrimSuffix(strings.TrimPrefix(text, "*"), "*"), "*") {
		return "", fmt.Errorf("* may only start or end a name, and is inside %s", text)
	}
	return Name(text), nil
}

// ParseClass parses a pattern whose packages end in dots or slashes. It matches internal names.
func ParseClass(text string) (Name, error) { return parseName(strings.ReplaceAll(text, ".", "/")) }

// A Method matches methods.
type Method struct {
	Class, Name Name
	Descriptor  string // its start, or empty for any
}

// ParseMethod parses a class and a method, which "::", a dot, a comma or a space separates, and perhaps a descriptor.
func ParseMethod(text string) (m Method, err error) {
	if i := strings.IndexByte(text, '('); i >= 0 {
		text, m.Descriptor = text[:i], strings.ReplaceAll(text[i:], ".", "/")
	}
	text = strings.Trim(strings.ReplaceAll(text, "::", "."), " ,")
	i := strings.LastIndexAny(text, "., ")
	if i < 0 {
		return m, errors.New("a method is named as Class::method, where either may be *")
	}
	if m.Class, err = ParseClass(text[:i]); err == nil {
		m.Name, err = parseName(text[i+1:])
	}
	return m, err
}

// Methods matches what any of its patterns does.
type Methods []Method

// Match reports whether a method fits. The class has its internal name.
func (ms Methods) Match(class, name, descriptor string) bool {
	return slices.ContainsFunc(ms, func(m Method) bool {
		return m.Class.Matches(class) && m.Name.Matches(name) && strings.HasPrefix(descriptor, m.Descriptor)
	})
}
