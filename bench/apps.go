// Real applications: programs that drive libraries from Debian's packages, and print what those compute.

package bench

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// appFiles has a folder for each application: Main.java, what it reads, and the file jars,
// whose lines each give a jar and the Debian package that has it.
//
//go:embed apps
var appFiles embed.FS

// AppKind is the kind of every application.
const AppKind Kind = "app"

// An App is the name of an application.
type App string

// A Size says how much work an application does.
type Size string

// The sizes.
const (
	Small Size = "small" // little more than starting up
	Large Size = "large" // several seconds on HotSpot
)

// Apps lists every application, by name.
func Apps() (all []App) {
	folders, _ := appFiles.ReadDir("apps") // the folder is embedded
	for _, folder := range folders {
		all = append(all, App(folder.Name()))
	}
	return all
}

func (a App) files() fs.FS {
	files, _ := fs.Sub(appFiles, "apps/"+string(a)) // fails only on a malformed name
	return files
}

// jars returns the libraries that the application needs, or an error if one is not installed.
func (a App) jars() (jars []string, err error) {
	list, _ := fs.ReadFile(a.files(), "jars") // it may need only the JDK
	for line := range strings.Lines(string(list)) {
		jar, debianPackage, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !exists(jar) {
			return nil, fmt.Errorf("%s needs %s: install Debian's %s, or run make apps", a, jar, debianPackage)
		}
		jars = append(jars, jar)
	}
	return jars, nil
}

// Compile is like the package's [Compile], and returns the application's whole class path.
func (a App) Compile(ctx context.Context, jdk JDK) (classPath string, err error) {
	jars, err := a.jars()
	if err != nil {
		return "", err
	}
	libraries := strings.Join(slices.Concat(jars, []string{"."}), ":")
	classes, err := cachedClasses(ctx, jdk, a.files(), "*.java", "-proc:none", "-encoding", "UTF-8", "-cp", libraries)
	if err != nil {
		return "", fmt.Errorf("compiling %s: %w", a, err)
	}
	return strings.Join(append(jars, classes), ":"), nil
}

// Args returns the arguments that make java or lungo run the application, in a folder from [App.Unpack].
func (a App) Args(classPath string, size Size) []string {
	return []string{"-cp", classPath, "Main", ".", string(size)}
}

// Unpack makes dir a working folder for one run, with nothing in it but the application's own files.
func (a App) Unpack(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.CopyFS(dir, a.files())
}

func (p *Plan) compileApps(ctx context.Context) (err error) {
	p.classPaths = map[App]string{}
	for _, app := range p.Apps {
		if p.classPaths[app], err = app.Compile(ctx, p.Lungo.JDK); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) eachApp(measure Measure, tier Tier) (all []*Comparison) {
	size := Large
	if p.SmallApps || isSmall(measure, tier) {
		size = Small
	}
	for _, app := range p.Apps {
		all = append(all, &Comparison{Measure: measure, Tier: tier, Kind: AppKind, Name: string(app), Args: app.Args(p.classPaths[app], size)})
	}
	return all
}
