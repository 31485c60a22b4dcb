// Good and bad patterns.

package pattern

import "testing"

func TestMethods(t *testing.T) {
	for text, want := range map[string]bool{
		"a.b.Main::sum": true, "a/b/Main.sum": true, "a.b.Main.sum": true, "a/b/Main,sum": true, "a/b/Main sum": true,
		"*::*": true, "*.*": true, "*Main::s*": true, "a.*::*u*": true, "*::sum(I)J": true, "*::sum,(I)": true,
		"Main::sum": false, "a.b.Main::su": false, "*::sum(J)J": false, "b*::*": false, "*::*x": false,
	} {
		m, err := ParseMethod(text)
		if got := (Methods{m}).Match("a/b/Main", "sum", "(I)J"); err != nil || got != want {
			t.Errorf("%s: matches is %v, error %v", text, got, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, text := range []string{"", "Main", "Main::", "::sum", "a*b::sum", "Main::s*m", "(I)V"} {
		if m, err := ParseMethod(text); err == nil {
			t.Errorf("%q is taken as %v", text, m)
		}
	}
}
