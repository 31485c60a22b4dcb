// Manifests as people write them.

package options

import (
	"strings"
	"testing"
)

func TestFirstMistake(t *testing.T) {
	for _, test := range []struct {
		manifest string
		line     int
		mistake  string
	}{
		{"", 0, ""},
		{"Main-Class: A\r\nClass-Path: a.jar\r\n  b.jar\r\n\r\nName: x\rSealed: true\r", 0, ""},
		{"Manifest-Version: 1.0\nMain-Class: A", 2, "does not end with a newline"},
		{"\uFEFFMain-Class: A\n", 1, "byte order mark"},
		{"\xff\xfeM\x00", 1, "byte order mark"},
		{"Main-Class:A\n", 1, `"Main-Class:A"`},
		{"Main-Class: A\n\n more\n", 3, "not of the form"},
		{"Main-Class: A\nClass-Path: " + strings.Repeat("a.jar ", 100) + "\n", 2, "too long"},
	} {
		if line, mistake := firstMistake(test.manifest); line != test.line || !strings.Contains(mistake, test.mistake) {
			t.Errorf("%.40q: line %d %s", test.manifest, line, mistake)
		}
	}
}
