// Command lines, good and bad.

package options

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

type environment map[string]string

func parse(line string, env environment) (Options, error) {
	return Parse(strings.Fields(line), func(name string) string { return env[name] })
}

func mustParse(t *testing.T, line string, env environment) Options {
	t.Helper()
	o, err := parse(line, env)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return o
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func all(values ...any) []any { return values }

// inFolder moves the test into a new folder of sample files.
func inFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"app.jar": strings.Repeat("x", 70000) + "PK\x05\x06", "cut.jar": "PK\x03\x04", "Hello.java": "",
		"lib/b.JAR": "", "lib/a.jar": "", "lib/c.txt": "",
		"flags": "\uFEFF# flags\r\n\r\n-Dx=\"é 1\"\r\n-cp\r\n", "whole": "Main @flags", "utf16": "-\x00D\x00",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestProgram(t *testing.T) {
	inFolder(t)
	for line, want := range map[string][]any{
		"Main -cp @flags":                  {ModeClass, "Main -cp @flags", "."},
		"-cp lib/*:no/*::x Main":           {ModeClass, "Main", "lib/a.jar:lib/b.JAR:no/*::x"},
		"-classpath a --class-path= Main":  {ModeClass, "Main", ""},
		"-cp a -Djava.class.path=b Main":   {ModeClass, "Main", "b"},
		"-cp a -jar -ea app.jar x":         {ModeJar, "app.jar x", "app.jar"},
		"-p mods --module=app/p.Main -ea":  {ModeModule, "app/p.Main -ea", ""},
		"Hello.java x":                     {ModeSource, SourceLauncher + " Hello.java x", "."},
		"--source 17 script":               {ModeSource, SourceLauncher + " script", ""},
		"Absent.java":                      {ModeClass, "Absent.java", "."},
		"@flags dir @whole @flags":         {ModeClass, "Main @flags @flags", "dir"},
		"@@whole":                          {ModeClass, "@whole", "."},
		"--disable-@files -cp @flags Main": {ModeClass, "Main", "@flags"},
	} {
		o := mustParse(t, line, nil)
		equal(t, all(o.Mode, o.Properties["sun.java.command"], o.Properties[classPathProperty]), want)
		equal(t, all(append([]string{o.Main}, o.Args...)), all(strings.Fields(want[1].(string))))
	}
	equal(t, mustParse(t, "@flags . Main", nil).Properties["x"], "é 1")
}

func TestProperties(t *testing.T) {
	o := mustParse(t, "-Da=1 -Da=b=c -Dempty -Djdk.module.path=no -p mods --add-opens a/p=b --add-opens=a/q=b "+
		"--add-modules x,y -XX:MaxDirectMemorySize=1k -m app/Main", nil)
	equal(t, o.Properties, map[string]string{
		"a": "b=c", "empty": "", "jdk.module.path": "mods", "jdk.module.main": "app",
		"jdk.module.addopens.0": "a/p=b", "jdk.module.addopens.1": "a/q=b", "jdk.module.addmods.0": "x,y",
		"sun.nio.MaxDirectMemorySize": "1024",
		"java.class.path":             "", "sun.java.command": "app/Main", "sun.java.launcher": "SUN_STANDARD",
	})
	equal(t, len(o.Notices), 1)
}

func TestVMOptions(t *testing.T) {
	o := mustParse(t, "-Xmx40g -Xmx30G -Xms16m -Xmn0x400 -Xss512k -XX:MaxTenuringThreshold=0 -server -XX:+UseG1GC -Xshare:off M", nil)
	equal(t, []int64{o.MaxHeap, o.InitialHeap, o.NewSize, o.StackSize}, []int64{30 << 30, 16 << 20, 1024, 512 << 10})
	equal(t, all(o.MaxTenuringThreshold, o.Execution, o.Inline, len(o.Notices)), all(0, Mixed, true, 0))

	o = mustParse(t, "-Xint -Xcomp -Xbatch -XX:-Inline -XX:CompileThreshold=0 -XX:BackEdgeThreshold=2k -XX:CompileLimit=0 M", nil)
	equal(t, all(o.Execution, o.Batch, o.Inline, o.CompileThreshold, o.BackEdgeThreshold, o.CompileLimit), all(Compiled, true, false, 1, 2048, 0))

	o = mustParse(t, "-XX:Foo -XX:TieredStopAtLevel=0 -verbose:gc -XX:ProfileVM=mem -XX:+IgnoreUnrecognizedVMOptions M", nil)
	equal(t, all(o.Execution, o.ProfileVM), all(Interpreted, "mem"))
	equal(t, o.Logs, mustParse(t, "-Xlog:gc M", nil).Logs)
}

func TestActions(t *testing.T) {
	for line, want := range map[string][]any{
		"-version -bad": {PrintVersion, false, false}, "--version": {PrintVersion, false, true},
		"-showversion M": {Run, true, false}, "-?": {PrintHelp, false, false}, "--help": {PrintHelp, false, true},
	} {
		o := mustParse(t, line, nil)
		equal(t, all(o.Action, o.ShowVersion, o.ToStdout), want)
	}
}

func TestEnvironment(t *testing.T) {
	o := mustParse(t, "-Dx=3 Main", environment{
		"CLASSPATH": "dir", "JAVA_TOOL_OPTIONS": ` -Dx="1 '"a`, "JDK_JAVA_OPTIONS": "-p m", "_JAVA_OPTIONS": "-Dx=4",
	})
	equal(t, o.VMArgs, []string{"-Dx=1 'a", "--module-path=m", "-Dx=3", "-Dx=4"})
	equal(t, all(o.Properties["x"], o.Properties[classPathProperty]), all("4", "dir"))
	equal(t, o.Notices[0], "NOTE: Picked up JDK_JAVA_OPTIONS: -p m")

	for setting, want := range map[string]string{
		"JDK_JAVA_OPTIONS='":      "Error: Unmatched quote in environment variable JDK_JAVA_OPTIONS",
		"JDK_JAVA_OPTIONS=Main":   "Error: Cannot specify main class in environment variable JDK_JAVA_OPTIONS",
		"JDK_JAVA_OPTIONS=-jar":   "Error: Option -jar is not allowed in environment variable JDK_JAVA_OPTIONS",
		"JAVA_TOOL_OPTIONS='":     "Unmatched quote in JAVA_TOOL_OPTIONS",
		"JAVA_TOOL_OPTIONS=-cp .": "Unrecognized option: -cp",
	} {
		name, value, _ := strings.Cut(setting, "=")
		wantError(t, "Main", environment{name: value}, want)
	}
}

func wantError(t *testing.T, line string, env environment, want string) {
	t.Helper()
	if _, err := parse(line, env); err == nil || !strings.Contains("\n"+err.Error()+"\n", "\n"+want+"\n") {
		t.Errorf("%s: got %v, want the line %q", line, err, want)
	}
}

func TestErrors(t *testing.T) {
	inFolder(t)
	for line, want := range map[string]string{
		"-ea":                     "Usage: lungo [options] <mainclass> [args...]",
		"-cp -ea":                 "Error: -cp requires class path specification",
		"-jar":                    "Error: -jar requires jar file specification",
		"-jar no.jar":             "Error: Unable to access jarfile no.jar",
		"-jar cut.jar":            "Error: Invalid or corrupt jarfile cut.jar",
		"--module=":               "Error: --module= requires module name",
		"--add-opens":             "Error: --add-opens requires modules to be specified",
		"--source 17 -m x":        "Error: Option -m is not allowed with --source",
		"@absent":                 "Error: could not open `absent'",
		"@utf16":                  "Error: argument file `utf16' contains NUL bytes; save it as UTF-8",
		"-eafoo":                  "Unrecognized option: -eafoo",
		"-Xshare:foo":             "Error: Could not create the Java Virtual Machine.",
		"-XX:+Foo":                "Unrecognized VM option 'Foo'",
		"-XX:Inline=true":         "Missing +/- setting for VM option 'Inline=true'",
		"-XX:+CompileThreshold":   "Unexpected +/- setting in VM option 'CompileThreshold'",
		"-XX:CompileThreshold=x":  "Improperly specified VM option 'CompileThreshold=x'",
		"-XX:TieredStopAtLevel=7": "TieredStopAtLevel=7 is outside the allowed range [ 0 ... 4 ]",
		"-XX:ProfileVM=disk":      "ProfileVM must be cpu or mem",
		"-Xmx1gb":                 "Invalid maximum heap size: -Xmx1gb",
		"-Xmx99999999999t":        "Invalid maximum heap size: -Xmx99999999999t",
		"-Xmx1k":                  "Too small maximum heap",
		"-Xmx31g":                 "Too large maximum heap: lungo supports at most -Xmx30g",
		"-Xms2g -Xmx1g":           "Initial heap size set to a larger value than the maximum heap size",
		"-Xss1k":                  "The Java thread stack size specified is too small. Specify at least 136k",
		"-javaagent:a.jar":        "-javaagent:a.jar: lungo does not support agents",
		"--patch-module=x":        "Missing '=' in --patch-module specification",
	} {
		wantError(t, line, nil, want)
	}
}

func TestAssertions(t *testing.T) {
	a := mustParse(t, "-ea -da:a... -ea:a.b... -da:a.b.C -da:... -ea:D -da:E -enableassertions:E Main", nil).Assertions
	for class, want := range map[string]bool{
		"x/Y": true, "a/Y": false, "ab/Y": true, "a/x/Y": false, "a/b/c/Y": true, "a.b.C": false, "Y": false, "D": true, "E": true,
	} {
		equal(t, all(class, a.Enabled(class, false)), all(class, want))
	}
	equal(t, a.Enabled("java/lang/String", true), false)
}

func TestSplitFile(t *testing.T) {
	for text, want := range map[string][]string{
		"a\tb\r\n\r\n c\fd":          {"a", "b", "c", "d"},
		"a # b\rc\n#":                {"a", "c"},
		"a#b\nc":                     {"c"},
		`x"a b"'#"' "" c\d`:          {`xa b#"`, "", `c\d`},
		`"\t\\\q\""`:                 {"\t\\q\""},
		"\"a:\\\r\n   b\\\n  \\ c\"": {"a:b c"},
		"\"open \nnext":              {"open ", "next"},
	} {
		equal(t, splitFile(text), want)
	}
}

// TestDocumented keeps the help and docs/options.md in step.
func TestDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/options.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range new(parser).groups() {
		for _, o := range group {
			for name := range strings.FieldsSeq(o.names) {
				if o.help != "" && (!strings.Contains(string(page), name) || !strings.Contains(Help(), name)) {
					t.Errorf("%s is not documented", name)
				}
			}
		}
	}
}

func TestContainerOptions(t *testing.T) {
	o := mustParse(t, "-XX:MaxRAMPercentage=62.5 -XX:ActiveProcessorCount=3 -XX:+DisableExplicitGC -Xrs Main", nil)
	equal(t, all(o.MaxRAMPercentage, o.ActiveProcessorCount, o.DisableExplicitGC, o.ReduceSignals, len(o.Notices)), all(62.5, 3, true, true, 0))
	for _, value := range []string{"101", "-1", "NaN", "half"} {
		if _, err := parse("-XX:MaxRAMPercentage="+value+" Main", nil); err == nil {
			t.Errorf("%s is accepted as a percentage", value)
		}
	}
}
