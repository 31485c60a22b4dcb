// Finding a JDK among folders that look more or less like one.

package classpath

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fakeJDK(t *testing.T, release string) string {
	t.Helper()
	dir, err := realPath(t.TempDir())
	check(t, err)
	home := filepath.Join(dir, "mön jdk")
	for name, content := range map[string]string{"release": release, "lib/modules": "", "bin/java": ""} {
		path := filepath.Join(home, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(content), 0o755))
	}
	return home
}

func linkAsJava(t *testing.T, target string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	check(t, os.Symlink(target, filepath.Join(dir, "java")))
	return dir
}

func TestFindJDK(t *testing.T) {
	onPath := fakeJDK(t, "JAVA_VERSION_DATE=\"2025\"\r\nJAVA_VERSION=\"17.0.15\"\r\n")
	named := fakeJDK(t, `JAVA_VERSION="26-ea"`)
	self, err := os.Executable()
	check(t, err)
	t.Setenv("PATH", t.TempDir()+":"+linkAsJava(t, self)+":"+linkAsJava(t, onPath+"/bin/java"))
	for javaHome, want := range map[string]JDK{"": {onPath, "17.0.15", 17, "17.0.15", "2025"}, named + "/": {named, "26-ea", 26, "26-ea", ""}} {
		t.Setenv("JAVA_HOME", javaHome)
		if got, err := FindJDK(); got != want {
			t.Errorf("got %v, %v, want %v", got, err, want)
		}
	}
}

func TestNoJDK(t *testing.T) {
	noImage := fakeJDK(t, `JAVA_VERSION="17"`)
	check(t, os.Remove(noImage+"/lib/modules"))
	t.Setenv("PATH", t.TempDir())
	for javaHome, want := range map[string]string{
		"":                                   "no java on PATH",
		t.TempDir():                          "release: no such file",
		noImage:                              "lib/modules: no such file",
		fakeJDK(t, ""):                       "has no JAVA_VERSION",
		fakeJDK(t, `JAVA_VERSION="new"`):     `gives the version as "new"`,
		fakeJDK(t, `JAVA_VERSION="1.8.0_4"`): "1.8.0_4 is too old",
	} {
		t.Setenv("JAVA_HOME", javaHome)
		if _, err := FindJDK(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
