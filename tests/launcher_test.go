// Good and bad command lines, each run on java too.

package tests

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	manifest    = "META-INF/MANIFEST.MF"
	reportClass = "launcher/Report.class"
)

var launcherClasses = compiled("launcher", "testdata/launcher/*.java", inlineConcat)

// launcherFolder returns a folder of classes and jars, some intact and some not.
func launcherFolder(t *testing.T) string {
	classes := os.DirFS(need(t, launcherClasses))
	class := need(t, func() ([]byte, error) { return fs.ReadFile(classes, reportClass) })
	tooNew := bytes.Clone(class)
	tooNew[7] = 120 // the low byte of major_version
	app := jar(t, class, "Manifest-Version: 1.0\r\nMain-Class: launcher.Report\r\n\r\n")

	dir := filepath.Join(t.TempDir(), "mes données")
	err := errors.Join(os.CopyFS(filepath.Join(dir, "classes"), classes), os.CopyFS(dir, fstest.MapFS{
		"año nuevo/" + reportClass: {Data: class},
		"cut/" + reportClass:       {Data: class[:len(class)/2]},
		"empty/" + reportClass:     {},
		"new/" + reportClass:       {Data: tooNew},
		"app.jar":                  {Data: app},
		"año nuevo/my app.jar":     {Data: app},
		"cut.jar":                  {Data: app[:len(app)/2]},
		"text.jar":                 {Data: []byte("not an archive\n")},
		"empty.jar":                {},
		"bare.jar":                 {Data: jar(t, class, "")},
		"library.jar":              {Data: jar(t, class, "Manifest-Version: 1.0\n")},
		"script.jar":               {Data: append([]byte("#!/bin/sh\nexec java -jar \"$0\"\n"), app...)},
		"thin.jar":                 {Data: archive(t, fstest.MapFS{manifest: {Data: []byte("Main-Class: launcher.Report\nClass-Path: absent.jar a%C3%B1o%20nuevo/\n")}})},
		"releases.jar": {Data: archive(t, fstest.MapFS{
			manifest: {Data: []byte("Main-Class: launcher.Report\nMulti-Release: true\n")}, reportClass: {},
			"META-INF/versions/11/" + reportClass: {Data: class}, "META-INF/versions/99/" + reportClass: {},
		})},
		"opens.jar":   {Data: jar(t, class, "Main-Class: launcher.Report\nAdd-Opens: java.base/java.lang\n")},
		"lib/one.jar": {Data: app},
		"arguments":   {Data: []byte("# a comment\r\n-cp \"año nuevo\"\r\n\r\n-Dgreeting='a b' launcher.Report\r\n")},
		"wrong.jar":   {Data: jar(t, class, "Main-Class: launcher.Absent\n")},
	}))
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// jar returns an archive of the class, with a manifest unless there are no attributes.
func jar(t *testing.T, class []byte, attributes string) []byte {
	files := fstest.MapFS{reportClass: {Data: class}}
	if attributes != "" {
		files[manifest] = &fstest.MapFile{Data: []byte(attributes)}
	}
	return archive(t, files)
}

func archive(t *testing.T, files fs.FS) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	if err := errors.Join(w.AddFS(files), w.Close()); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// A launch is one command line's outcome on both VMs.
type launch struct {
	lungo     command
	got, want outcome
}

// launchBoth runs a command line, whose arguments are separated by "|", in dir.
func launchBoth(t *testing.T, dir, line string, env ...string) launch {
	args := strings.FieldsFunc(line, func(r rune) bool { return r == '|' })
	lungo := lungoCommand(t, args, env...)
	java := need(t, installedJDK).tool("java", args...)
	java.env = env
	return launch{lungo, lungo.mustRun(t, dir), java.mustRun(t, dir)}
}

// expectMessage checks for an exit code and a message. The wording is lungo's
// own, so pattern holds only what the message must mention.
func expectMessage(t *testing.T, lungo command, got outcome, exit int, stream, pattern string) {
	t.Helper()
	switch all := got.Stdout + got.Stderr; {
	case strings.Contains(all, "goroutine ") || strings.Contains(all, "panic:"):
		t.Errorf("\n%v\npanicked\n%s", lungo, got)
	case got.Exit != exit:
		t.Errorf("\n%v\nexit code %d, want %d\n%s", lungo, got.Exit, exit, got)
	case !regexp.MustCompile("(?is)" + pattern).MatchString(stream):
		t.Errorf("\n%v\nthe message does not match %q\n%s", lungo, pattern, got)
	}
}

func TestLauncherRuns(t *testing.T) {
	dir := launcherFolder(t)
	for _, c := range []struct {
		name, line string
		env        []string
	}{
		{name: "arguments", line: "-cp|classes|launcher.Report|one|two words|é€|-Xint|*"},
		{name: "slashes", line: "--class-path|classes|launcher/Report"},
		{name: "search", line: "-classpath|absent:text.jar:bare.jar:cut|launcher.Report"},
		{name: "CLASSPATH", line: "launcher.Report", env: []string{"CLASSPATH=classes"}},
		{name: "accented folder", line: "-cp|año nuevo|launcher.Report"},
		{name: "jar", line: "-cp|cut|-jar|app.jar|-version"},
		{name: "accented jar", line: "-jar|año nuevo/my app.jar"},
		{name: "properties", line: "-Dgreeting=first|-Dgreeting=¡a=b c!|-Dempty|-jar|app.jar"},
		{name: "sizes", line: "-Xms8m|-Xmx1G|-Xss2m|-XX:TieredStopAtLevel=1|-jar|app.jar"},
		{name: "ea", line: "-ea|-jar|app.jar"},
		{name: "ea package", line: "-ea:launcher...|-jar|app.jar"},
		{name: "ea other package", line: "-ea:other...|-jar|app.jar"},
		{name: "da class", line: "-ea|-da:launcher.Report|-jar|app.jar"},
		{name: "esa", line: "-esa|-jar|app.jar"},
		{name: "wildcard", line: "-cp|lib/*|launcher.Report"},
		{name: "argument file", line: "@arguments|@more"},
		{name: "variables", line: "-jar|app.jar", env: []string{"JDK_JAVA_OPTIONS=-Dgreeting='a b'", "JAVA_TOOL_OPTIONS=-Dempty=1 -ea"}},
		{name: "script before jar", line: "-jar|script.jar"},
		{name: "Class-Path", line: "-jar|thin.jar"},
		{name: "Multi-Release", line: "-jar|releases.jar"},
		{name: "Add-Opens", line: "-jar|opens.jar"},
		{name: "add-opens", line: "--add-opens|java.base/java.lang=ALL-UNNAMED|-jar|app.jar"},
		{name: "boot folder", line: "-Xshare:off|-Xbootclasspath/a:absent:text.jar|-Xbootclasspath/a:año nuevo|launcher.Report"},
		{name: "boot jar", line: "-Xshare:off|-Xbootclasspath/a:app.jar|launcher.Report"},
		{name: "patch", line: "-Xshare:off|--patch-module|java.base=app.jar|-m|java.base/launcher.Report"},
		{name: "dry run", line: "--dry-run|-cp|classes|launcher.FailsToInitialize"},
		{name: "list modules", line: "--list-modules|--limit-modules|java.sql"},
		{name: "describe module", line: "-d|java.logging"},
		{name: "validate modules", line: "--validate-modules"},
		{name: "time zone", line: "-jar|app.jar", env: []string{"TZ=Asia/Kolkata"}},
		{name: "POSIX time zone", line: "-jar|app.jar", env: []string{"TZ=NPT-5:45"}},
		{name: "POSIX rule", line: "-jar|app.jar", env: []string{"TZ=AAA3BBB,J1/0,J365/23"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			l := launchBoth(t, dir, c.line, c.env...)
			if l.want.Exit != 0 {
				t.Fatalf("java refuses this command line\n%s", l.want)
			}
			if report := compare(l.got, l.want, true); report != "" {
				t.Errorf("\n%v\n%s", l.lungo, report)
			}
		})
	}
}

func TestLauncherInforms(t *testing.T) {
	dir := launcherFolder(t)
	for _, c := range []struct{ line, pattern string }{
		{"-version", `^openjdk version "\d+[^"]*" [\d-]+\nOpenJDK Runtime Environment \(build \d\S+\) in /.+\nlungo 64-Bit VM \(build [\d.]+, mixed mode\)\n$`},
		{"--version", `^openjdk \d\S* [\d-]+\n`},
		{"-XshowSettings:properties|-version", `java\.home = .*version "`},
		{"-help", `usage.*-jar`},
		{"--help", `usage.*-jar`},
		{"-verbose:class|-jar|app.jar", `java\.lang\.Object.*launcher\.Report.*arguments`},
	} {
		t.Run(c.line, func(t *testing.T) {
			t.Parallel()
			l := launchBoth(t, dir, c.line)
			stream := l.got.Stdout
			if l.want.Stdout == "" {
				stream = l.got.Stderr
			}
			expectMessage(t, l.lungo, l.got, l.want.Exit, stream, c.pattern)
		})
	}
}

func TestLauncherRefuses(t *testing.T) {
	dir := launcherFolder(t)
	for _, c := range []struct{ name, line, cause string }{
		{"nothing to run", "", `usage`},
		{"missing main class", "-cp|classes|launcher.Absent", `main class launcher\.Absent`},
		{"missing accented class", "-cp|año nuevo|Señor", `main class Señor`},
		{"class in the wrong package", "-cp|classes/launcher|Report", `Report \(wrong name: launcher/Report\)`},
		{"no main method", "-cp|classes|launcher.NoMain", `main method.*launcher\.NoMain`},
		{"main returns int", "-cp|classes|launcher.ReturnsInt", `main method.*launcher\.ReturnsInt`},
		{"initializer throws", "-cp|classes|launcher.FailsToInitialize", `ExceptionInInitializerError.*not a number`},
		{"cut-off class file", "-cp|cut|launcher.Report", `ClassFormatError.*truncated`},
		{"empty class file", "-cp|empty|launcher.Report", `ClassFormatError.*truncated`},
		{"too-new class file", "-cp|new|launcher.Report", `UnsupportedClassVersionError.*120`},
		{"missing jar", "-jar|año viejo.jar", `año viejo\.jar`},
		{"cut-off jar", "-jar|cut.jar", `(invalid|corrupt).*cut\.jar`},
		{"text for a jar", "-jar|text.jar", `(invalid|corrupt).*text\.jar`},
		{"empty jar", "-jar|empty.jar", `(invalid|corrupt).*empty\.jar`},
		{"folder for a jar", "-jar|classes", `classes`},
		{"no manifest", "-jar|bare.jar", `(manifest|invalid).*bare\.jar`},
		{"no Main-Class", "-jar|library.jar", `manifest.*library\.jar`},
		{"absent Main-Class", "-jar|wrong.jar", `main class launcher\.Absent`},
		{"dry run of nothing", "--dry-run|-cp|classes|launcher.Absent", `main class launcher\.Absent`},
		{"unknown module", "--describe-module=absent", `absent not found`},
		{"cut-off boot class", "-Xbootclasspath/a:cut|launcher.Report", `ClassFormatError.*truncated`},
		{"-jar alone", "-jar", `-jar requires`},
		{"-cp alone", "-cp", `-cp requires`},
		{"bad flag", "--frobnicate|-jar|app.jar", `--frobnicate`},
		{"bad -XX flag", "-XX:+Frobnicate|-jar|app.jar", `Frobnicate`},
		{"bad -Xmx", "-Xmx12q|-jar|app.jar", `-Xmx12q`},
		{"tiny -Xmx", "-Xmx1k|-jar|app.jar", `heap`},
		{"-Xms above -Xmx", "-Xms64m|-Xmx32m|-jar|app.jar", `heap`},
		{"bad -Xss", "-Xssbig|-jar|app.jar", `-Xssbig`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			l := launchBoth(t, dir, c.line)
			if l.want.Exit == 0 {
				t.Fatal("java accepts this command line")
			}
			expectMessage(t, l.lungo, l.got, l.want.Exit, l.got.Stdout+l.got.Stderr, c.cause)
		})
	}
}

// TestLauncherWithoutJDK has no oracle, since java is part of its JDK.
func TestLauncherWithoutJDK(t *testing.T) {
	dir := launcherFolder(t)
	for _, c := range []struct{ name, home, cause string }{
		{"none to find", "", `JAVA_HOME`},
		{"missing JAVA_HOME", filepath.Join(dir, "absent"), `données/absent`},
		{"JAVA_HOME is no JDK", filepath.Join(dir, "classes"), `données/classes`},
	} {
		t.Run(c.name, func(t *testing.T) {
			lungo := lungoCommand(t, []string{"-jar", "app.jar"}, "JAVA_HOME="+c.home, "PATH="+dir)
			got := lungo.mustRun(t, dir)
			expectMessage(t, lungo, got, 1, got.Stderr, c.cause)
		})
	}
}
