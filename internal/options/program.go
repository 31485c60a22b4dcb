// What to run, and its class path.

package options

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func (p *parser) expectJar(string) error { return p.setMode(ModeJar) }

func (p *parser) setMode(mode Mode) error {
	if p.Mode == ModeSource {
		return launcherError("Option " + p.arg + " is not allowed with --source")
	}
	p.Mode = mode
	return nil
}

func (p *parser) expectSource(version string) error {
	p.Mode = ModeSource
	p.addProperty("jdk.internal.javac.source", version)
	return nil
}

func (p *parser) setMainModule(name string) error {
	if name == "" {
		return p.missing("module name")
	}
	if err := p.setMode(ModeModule); err != nil {
		return err
	}
	module, _, _ := strings.Cut(name, "/")
	p.addProperty("jdk.module.main", module)
	return p.setProgram(name)
}

// setProgram takes the argument that ends the options. All that follow belong to the program.
func (p *parser) setProgram(name string) error {
	p.Main, p.Args = name, p.queue.rest()
	if p.Mode == 0 {
		if !slices.ContainsFunc(p.vmArgs, isClassPath) {
			p.setClassPath(".")
		}
		if p.Mode = ModeClass; strings.HasSuffix(name, ".java") && exists(name) {
			p.Mode = ModeSource
		}
	}
	switch p.Mode {
	case ModeJar:
		if err := checkJar(name); err != nil {
			return err
		}
		p.addProperty(classPathProperty, name)
	case ModeSource:
		p.Main, p.Args = SourceLauncher, slices.Insert(p.Args, 0, name)
		p.vmArgs = append(p.vmArgs, "--add-modules=ALL-DEFAULT")
	}
	p.Properties["sun.java.command"] = strings.Join(append([]string{p.Main}, p.Args...), " ")
	return nil
}

// addProperty passes a property to the VM as an option, so that of it and a -D the later wins.
func (p *parser) addProperty(name, value string) { p.vmArgs = append(p.vmArgs, "-D"+name+"="+value) }

func isClassPath(vmArg string) bool { return strings.HasPrefix(vmArg, "-D"+classPathProperty+"=") }

func (p *parser) setClassPath(path string) { p.addProperty(classPathProperty, expandWildcards(path)) }

func expandWildcards(path string) string {
	var entries []string
	for entry := range strings.SplitSeq(path, ":") {
		entries = append(entries, expandWildcard(entry)...)
	}
	return strings.Join(entries, ":")
}

// expandWildcard turns "dir/*" into the jars in dir, sorted. An entry that matches none stays as it is.
func expandWildcard(entry string) (jars []string) {
	if dir, base := filepath.Split(entry); base == "*" && !exists(entry) {
		files, _ := os.ReadDir(dir + ".") // a class path may name folders that do not exist
		for _, file := range files {
			if ext := filepath.Ext(file.Name()); (ext == ".jar" || ext == ".JAR") && !strings.Contains(file.Name(), ":") {
				jars = append(jars, dir+file.Name())
			}
		}
	}
	if jars == nil {
		return []string{entry}
	}
	return jars
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// checkJar makes sure that the jar ends as a zip file does. Without it, the class library
// reports a missing or cut-off jar only as "an unexpected error".
func checkJar(path string) error {
	const endSignature, maxEndSize = "PK\x05\x06", 22 + 0xFFFF // the end record, and its comment
	file, err := os.Open(path)
	if err != nil {
		return launcherError("Unable to access jarfile " + path)
	}
	defer func() { _ = file.Close() }()       // nothing was written
	_, _ = file.Seek(-maxEndSize, io.SeekEnd) // fails for a shorter file, which is then read whole
	if tail, err := io.ReadAll(io.LimitReader(file, maxEndSize)); err != nil || !bytes.Contains(tail, []byte(endSignature)) {
		return launcherError("Invalid or corrupt jarfile " + path)
	}
	return nil
}
