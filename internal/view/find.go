// Finding methods by the names that people type.

package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lungo-vm/lungo/internal/event"
)

// Find returns the methods that a name means, the busiest first. The name is "Class.method" or
// "Class::method", with as much of the package and of the outer classes as is wanted. Parameters or a
// descriptor may follow, to choose among overloads. If there is none, the error says what there is.
func (r *Run) Find(name string) ([]*Method, error) {
	path, parameters, hasParameters := strings.Cut(name, "(")
	path, parameters = dotted(path), "("+strings.ReplaceAll(parameters, " ", "")
	found := r.filter(func(m *Method) bool {
		return endsWith(m.FullName(), path) && (!hasParameters ||
			strings.HasPrefix(m.Descriptor, parameters) && strings.Contains(parameters, ")") ||
			strings.ReplaceAll(m.Parameters(), " ", "") == parameters)
	})
	if exact := slices.DeleteFunc(slices.Clone(found), func(m *Method) bool { return dotted(m.FullName()) != path }); len(exact) > 0 {
		return exact, nil
	}
	if len(found) > 0 {
		return found, nil
	}

	dot := strings.LastIndexByte(path, '.')
	class, method := path[:max(dot, 0)], strings.ToLower(path[dot+1:])
	problem := fmt.Sprintf("no method %s ran in this recording", name)
	near := r.filter(func(m *Method) bool { return endsWith(m.FullName(), path) })
	if len(near) == 0 {
		near = r.filter(func(m *Method) bool { return endsWith(m.Class, class) || endsWith(m.Class, path) })
	}
	if len(near) == 0 {
		if slices.ContainsFunc(r.Classes, func(c Timed[event.ClassLoaded]) bool { return endsWith(c.Event.Name, class) }) {
			problem += ", though its class was loaded"
		}
		near = r.filter(func(m *Method) bool { return strings.Contains(strings.ToLower(m.FullName()), method) })
	}
	if len(near) > 0 {
		problem += ". These did:"
	}
	problem = Printable(problem)
	for _, m := range first(near, 10) {
		problem += "\n  " + Printable(m.Signature())
	}
	return nil, errors.New(problem)
}

func dotted(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("$/#", r) {
			return '.'
		}
		return r
	}, strings.ReplaceAll(strings.TrimSpace(name), "::", "."))
}

// endsWith reports whether the last parts of a name are those of a dotted path.
func endsWith(name, path string) bool {
	return path != "" && strings.HasSuffix("."+dotted(name), "."+path)
}

// filter returns the methods that pass a test, the busiest first.
func (r *Run) filter(keep func(*Method) bool) []*Method {
	kept := slices.DeleteFunc(slices.Clone(r.Methods), func(m *Method) bool { return !keep(m) })
	slices.SortStableFunc(kept, func(a, b *Method) int {
		return cmp.Or(b.Self.Sum()-a.Self.Sum(), b.Total-a.Total, len(b.Compilations)-len(a.Compilations))
	})
	return kept
}

func first[T any](all []T, n int) []T { return all[:min(n, len(all))] }
