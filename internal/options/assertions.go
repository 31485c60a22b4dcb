// Which classes run with assertions enabled.

package options

import (
	"slices"
	"strings"
)

// Assertions holds the -ea and -da options, in the shape of java.lang.AssertionStatusDirectives.
type Assertions struct {
	User, System      bool            // the defaults for other loaders and for the boot loader
	Classes, Packages []AssertionRule // in command-line order; a later rule wins
}

// AssertionRule sets the status of a class, or of a package and its subpackages.
type AssertionRule struct {
	Name    string // with dots; empty for the unnamed package
	Enabled bool
}

// add records the argument of -ea or -da: nothing, a class, or a package followed by "...".
func (a *Assertions) add(name string, enabled bool) {
	name = dotted(name)
	if pkg, ok := strings.CutSuffix(name, "..."); ok {
		a.Packages = append(a.Packages, AssertionRule{pkg, enabled})
	} else if name != "" {
		a.Classes = append(a.Classes, AssertionRule{name, enabled})
	} else {
		a.User = enabled
	}
}

// Enabled returns the status of a class, whose name may have slashes or dots. The most specific rule decides.
func (a *Assertions) Enabled(class string, bootLoader bool) bool {
	class = dotted(class)
	rule, ok := lastRule(a.Classes, class)
	for pkg := parent(class); !ok; {
		rule, ok = lastRule(a.Packages, pkg)
		if pkg = parent(pkg); pkg == "" {
			break // the unnamed package has no subpackages
		}
	}
	switch {
	case ok:
		return rule.Enabled
	case bootLoader:
		return a.System
	}
	return a.User
}

// ReachBootLoader reports whether assertions may be enabled in any class of the JDK's boot loader.
func (a *Assertions) ReachBootLoader() bool {
	return a.System || slices.ContainsFunc(slices.Concat(a.Classes, a.Packages), func(rule AssertionRule) bool {
		first, _, _ := strings.Cut(rule.Name, ".")
		return rule.Enabled && slices.Contains([]string{"java", "javax", "jdk", "sun", "com"}, first)
	})
}

func lastRule(rules []AssertionRule, name string) (AssertionRule, bool) {
	for _, rule := range slices.Backward(rules) {
		if rule.Name == name {
			return rule, true
		}
	}
	return AssertionRule{}, false
}

func dotted(name string) string { return strings.ReplaceAll(name, "/", ".") }
func parent(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }
