// Building what the tests run: lungo and the Java classes. Whatever depends only
// on Java sources and the JDK is kept under build/tests, named by their content.

package tests

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// root is the repository, seen from the folder where go test runs this package.
const root = ".."

// need returns the result of a build step, or ends the test with its error.
func need[T any](t *testing.T, step func() (T, error)) T {
	t.Helper()
	result, err := step()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// lungoBinary returns the absolute path of the VM under test.
var lungoBinary = sync.OnceValues(func() (string, error) {
	if bin := os.Getenv("LUNGO_BIN"); bin != "" {
		if !filepath.IsAbs(bin) {
			bin = filepath.Join(root, bin)
		}
		return filepath.Abs(bin)
	}
	bin, err := filepath.Abs(filepath.Join(root, "build", "tests", architecture(), "lungo"))
	if err != nil {
		return "", err
	}
	env := []string{"CGO_ENABLED=0", "GOARCH=" + architecture()}
	if _, err := runTool(command{path: "go", args: []string{"build", "-o", bin, "./cmd/lungo"}, env: env}); err != nil {
		return "", err
	}
	return bin, dependOnRepository()
})

// dependOnRepository lists every source folder. go test reuses a pass until
// something that the test itself opened changes, and it cannot see what the
// compiler opens in a child process.
func dependOnRepository() error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "bin", "build"}, entry.Name()) {
			return fs.SkipDir
		}
		return err
	})
}

// A jdk is the JDK that lungo will find. Its java is the oracle.
type jdk struct {
	home    string
	version string // what java -version prints
}

func (j jdk) tool(name string, args ...string) command {
	return command{path: filepath.Join(j.home, "bin", name), args: args}
}

// javac compiles sources into dir, against the classes that are already there.
func (j jdk) javac(dir string, sources []string, flags ...string) error {
	common := []string{"-J-XX:TieredStopAtLevel=1", "--release", "17", "-encoding", "UTF-8", "-proc:none", "-cp", dir, "-d", dir}
	_, err := runTool(j.tool("javac", slices.Concat(common, flags, sources)...))
	return err
}

var installedJDK = sync.OnceValues(func() (jdk, error) {
	j := jdk{home: os.Getenv("JAVA_HOME")}
	if j.home == "" {
		java, err := exec.LookPath("java")
		if err == nil {
			java, err = filepath.EvalSymlinks(java)
		}
		if err != nil {
			return j, fmt.Errorf("no JDK (make test installs one): %w", err)
		}
		j.home = filepath.Dir(filepath.Dir(java))
	}
	out, err := runTool(j.tool("java", "-version"))
	j.version = out.Stderr
	return j, err
})

// sources returns the absolute paths of the files that match patterns, in order.
func sources(patterns ...string) ([]string, error) {
	var all []string
	for _, pattern := range patterns {
		files, err := filepath.Glob(pattern)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if file, err = filepath.Abs(file); err != nil {
				return nil, err
			}
			all = append(all, file)
		}
	}
	return all, nil
}

// cached returns the folder that fill makes from the files that match patterns.
// It calls fill only if it has not done so before with the same files and JDK.
func cached(name string, patterns []string, fill func(j jdk, dir string) error) (string, error) {
	j, err := installedJDK()
	if err != nil {
		return "", err
	}
	// The harness counts as an input, since it chooses the tools' flags.
	inputs, err := sources(slices.Concat(patterns, []string{"build_test.go", "programs_test.go"})...)
	if err != nil {
		return "", err
	}
	content := []byte(j.version)
	for _, input := range inputs {
		data, err := os.ReadFile(input)
		if err != nil {
			return "", err
		}
		content = fmt.Appendf(content, "%s %x\n", filepath.Base(input), sha256.Sum256(data))
	}
	dir, err := filepath.Abs(filepath.Join(root, "build", "tests", fmt.Sprintf("%s-%.6x", name, sha256.Sum256(content))))
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	return dir, publish(dir, func(draft string) error { return fill(j, draft) })
}

// publish makes dir appear complete or not at all, even if another test run is
// making it too.
func publish(dir string, fill func(draft string) error) (err error) {
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(draft)) }()
	if err := fill(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, dir); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// compiled returns a build step for the class path of the sources that match pattern. Other flags give another folder.
func compiled(name, pattern string, flags ...string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		return cached(name+strings.Join(flags, ""), []string{pattern}, func(j jdk, dir string) error {
			files, err := sources(pattern)
			if err != nil {
				return err
			}
			return j.javac(dir, files, flags...)
		})
	})
}

// inlineConcat has strings concatenated through StringBuilder. That keeps a program
// about one thing: otherwise each would depend on the whole of java.lang.invoke.
const inlineConcat = "-XDstringConcat=inline"

// The sources under programs/. Each file of javaSources outside support/ is a program.
const (
	javaSources    = "programs/*/*.java"
	supportSources = "programs/support/*.java"
	jasminSources  = "programs/*/*.j"
	otherSources   = "programs/*/other/*.java"   // for programs that need a second package
	changedSources = "programs/*/changed/*.java" // replace classes that programs were compiled against
)

// programClasses returns the class path of all programs.
var programClasses = sync.OnceValues(func() (string, error) {
	return cached("classes", []string{javaSources, jasminSources, otherSources, changedSources}, func(j jdk, dir string) error {
		if err := assemble(dir); err != nil {
			return err
		}
		programs, err := sources(javaSources, otherSources)
		if err != nil {
			return err
		}
		if err := j.javac(dir, programs, inlineConcat); err != nil {
			return err
		}
		again, err := sources("programs/indy/*.java", "programs/library/*.java", changedSources)
		if err != nil {
			return err
		}
		return j.javac(dir, again)
	})
})

// assemble puts the classes that are written in Jasmin into dir.
func assemble(dir string) error {
	files, err := sources(jasminSources)
	if err != nil {
		return err
	}
	out, err := runTool(command{path: "jasmin", args: append([]string{"-d", dir}, files...)})
	// Jasmin exits with 0 whatever happens, and prints only errors.
	if printed := strings.TrimSpace(out.Stdout + out.Stderr); err == nil && printed != "" {
		err = fmt.Errorf("jasmin: %s", printed)
	}
	return err
}
