// Starting under the name of another of the JDK's commands.

package options

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTools(t *testing.T) {
	jar := filepath.Join(t.TempDir(), "a.jar")
	if err := os.WriteFile(jar, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	jars := filepath.Dir(jar) + "/*"
	env := map[string]string{"CLASSPATH": jars, launcherVariable: "-jar"}
	o, err := ParseAs("javac", []string{"-cp", jars, "-J-Xint", "--class-path=x:" + jars, "@files", jars}, func(name string) string { return env[name] })
	equal(t, all(err, o.Main, o.Execution, len(o.Notices)), all(nil, Tools["javac"], Interpreted, 0))
	equal(t, o.Args, []string{"-cp", jar, "--class-path=x:" + jar, "@files", jars})
	equal(t, all(o.Properties["env.class.path"], o.Properties[classPathProperty]), all(jar, ""))

	if _, err := ParseAs("jar", []string{"-J", "-Xint"}, os.Getenv); err == nil || !strings.Contains(err.Error(), "-J must not") {
		t.Errorf("a lone -J gives %v", err)
	}
}
