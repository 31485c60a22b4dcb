// Finding a class among folders.

package classpath

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestOtherFilesDoNotHideAClass(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	check(t, os.CopyFS(first, fstest.MapFS{"p": {}, "B.class/x": {}}))
	check(t, os.CopyFS(second, fstest.MapFS{"p/A.class": {Data: []byte("a")}, "B.class": {Data: []byte("b")}}))
	path := NewPath(first + ":" + second)
	for name, want := range map[string]string{"p/A": "a", "B": "b", strings.Repeat("n", 300): ""} {
		if data, _, err := path.Class(name); string(data) != want || err != nil {
			t.Errorf("%.10s: got %q and %v, want %q", name, data, err, want)
		}
	}
}
